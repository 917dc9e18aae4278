import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane_duel.rules import Rules


@pytest.fixture
def table():
    return Sandbox(Rules, arrange={"first": [2, 7, 9], "second": [3, 8, 15]})


def test_the_higher_card_takes_the_trick_and_leads(table):
    table.act(1, {"type": "play", "card": 7})
    table.act(3, {"type": "play", "card": 15})
    assert table.view(None)["tricks"] == {"1": 0, "3": 1}
    assert table.turn == (3,)


def test_only_its_owner_sees_a_hand(table):
    assert table.view(1)["hand"] == [2, 7, 9]
    assert table.view(None)["hand"] is None


def test_a_card_must_come_from_the_hand(table):
    with pytest.raises(RuleViolation, match="card_not_in_hand"):
        table.act(1, {"type": "play", "card": 15})


def test_the_bot_takes_a_trick_cheaply(table):
    table.act(1, {"type": "play", "card": 7})
    assert table.play_bot(3) == {"type": "play", "card": 8}


def test_a_turn_that_runs_out_is_played_by_the_bot(table):
    table.advance(20)
    assert table.view(3)["led"] == 2


def test_nobody_is_on_turn_after_a_forfeit(table):
    table.forfeit(1)
    assert table.view(3)["turn"] is None


def test_the_hand_size_is_a_setting():
    assert len(Sandbox(Rules, seed=1, settings={"hand_size": 7}).view(1)["hand"]) == 7


def test_the_game_keeps_the_contract_and_leaks_nothing():
    assert check_game(Rules).warning is None
