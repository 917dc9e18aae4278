import pytest

from oyunhane.kernel import ApiError, RuleViolation, StartError
from oyunhane.kernel.testing import Sandbox
from tests.kernel.testing.games import Shedding


def shed(card):
    return {"type": "shed", "card": card}


@pytest.fixture
def table():
    return Sandbox(Shedding, arrange={"first": [2, 4], "second": [6, 7]})


def test_a_game_is_played_to_its_result_in_json(table):
    assert (table.actions(1), table.actions(3)) == ([shed(2), shed(4)], [])
    for position, card in ((1, 2), (3, 6), (1, 4), (3, 7)):
        assert table.result is None
        table.act(position, shed(card))
    assert table.view(None) == {"game": "shedding", "hand": None, "pile": [2, 6, 4, 7]}
    assert table.result == {"kind": "win", "winners": [3], "reason": "last_card"}
    assert table.turn == ()


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [(1, shed(6), "not_in_hand"), (3, shed(6), "not_your_turn"), (1, {"type": "x"}, "unsupported")],
)
def test_a_refusal_gives_its_reason(table, position, action, reason):
    with pytest.raises(RuleViolation, match=reason):
        table.act(position, action)


def test_a_malformed_action_names_the_field(table):
    with pytest.raises(ApiError, match=r"action\.card"):
        table.act(1, shed("two"))


def test_the_seed_decides_the_deal():
    first, again, other = (Sandbox(Shedding, seed).view(1) for seed in (1, 1, 2))
    assert first == again != other


def test_advancing_settles_each_deadline_in_turn(table):
    table.advance(19.999)
    assert table.turn == (1,)
    table.advance(40.001)
    assert len(table.view(None)["pile"]) == 2
    assert table.result == {"kind": "forfeit", "loser": 1, "reason": "timeouts"}


def test_a_forfeit_ends_the_game(table):
    table.forfeit(3)
    assert table.result == {"kind": "forfeit", "loser": 3, "reason": "leave"}


def test_an_unknown_kind_is_named():
    with pytest.raises(StartError, match="'nothing'"):
        Sandbox("nothing")
