from importlib import import_module
from random import Random

import pytest

from oyunhane.kernel import BankClock, RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from tests.kernel.tables.able_toys import READY, Lap, Relay
from tests.kernel.tables.toys import ADD
from tests.plugins.kits.cards.manual import install_whist

FIRST_ROW = {
    "points": {"1": -2, "2": 0, "3": -2, "4": -2},
    "result": {"kind": "win", "winners": [2], "reason": "goal"},
}


def match(game=Relay, arrange=None, **options):
    return Sandbox(game, arrange=arrange, options={"goal": 2, "hands": 3, **options})


def finish_hand(table):
    while len(table.turn) == 1:
        table.act(table.turn[0], ADD)


def play_match(table):
    while not table.result:
        table.play_bot(table.turn[0])
    return table.result


def refusal(table, position, action):
    with pytest.raises(RuleViolation) as raised:
        table.act(position, action)
    return raised.value.reason


def keys(table):
    return [event["key"] for event in table.events]


def test_a_table_that_is_no_match_shows_nothing_of_the_kit():
    table = match(hands=1)
    assert "match" not in table.view(1)
    assert refusal(table, 1, READY) == "unsupported_action"
    assert play_match(table) == {"kind": "win", "winners": [2], "reason": "goal"}


def test_the_view_is_the_hands_with_one_more_field():
    view = match().view(None)
    totals = dict.fromkeys("1234", 20)
    assert view.pop("match") == {"hand": 1, "between": False, "totals": totals, "sheet": []}
    assert view == match(hands=1, loud=True).view(None)


def test_between_hands_everyone_is_on_turn_and_sees_how_the_hand_ended():
    table = match()
    finish_hand(table)
    view = table.view(3)
    assert (view["total"], view["turn"], table.turn) == (2, None, (1, 2, 3, 4))
    assert view["deadline_at"] == "2026-01-01T00:00:15.000Z"
    assert view["match"] == {
        "hand": 1,
        "between": True,
        "totals": {"1": 18, "2": 20, "3": 18, "4": 18},
        "sheet": [FIRST_ROW],
        "waiting": [1, 2, 3, 4],
    }
    assert table.actions(3) == [READY]
    assert refusal(table, 3, ADD) == "wrong_phase"


def test_the_next_hand_comes_when_all_are_ready_and_the_start_passes_on():
    table = match(arrange={"starter": 4})
    assert refusal(table, 4, READY) == "wrong_phase"
    finish_hand(table)
    for position in (2, 4, 3):
        table.act(position, READY)
    assert refusal(table, 2, READY) == "not_your_turn"
    table.act(1, READY)
    assert (table.view(1)["match"]["hand"], table.turn) == (2, (1,))
    assert keys(table) == ["ready", "hand_started", "starts"]


def test_the_next_hand_comes_after_15_seconds_which_is_no_timeout():
    table = match()
    for hand in (2, 3):
        finish_hand(table)
        table.advance(14)
        assert table.view(1)["match"]["between"]
        table.advance(1)
        assert (table.view(1)["match"]["hand"], keys(table)) == (hand, ["hand_started", "starts"])


@pytest.mark.parametrize("ready", [False, True])
def test_timeouts_carry_across_hands_unless_the_player_sends_ready(ready):
    table = match()
    table.act(1, ADD)
    table.advance(20)
    assert keys(table) == ["timeout", "added", "hand_ended"]
    if ready:
        table.act(2, READY)
    table.advance(15 + 20)
    assert table.result == (
        None if ready else {"kind": "forfeit", "loser": 2, "reason": "timeouts"}
    )


def test_the_best_totals_share_the_win():
    table = match()
    scores = {"1": 14, "2": 16, "3": 16, "4": 16}
    result = play_match(table)
    assert result == {"kind": "win", "winners": [2, 3, 4], "reason": "match", "scores": scores}
    sheet = table.view(1)["match"]
    assert (sheet["hand"], sheet["between"], len(sheet["sheet"])) == (3, False, 3)


def test_the_lowest_total_can_win():
    class Golf(Relay):
        lowest_total_wins = True

    assert play_match(match(Golf))["winners"] == [1]


def test_partners_win_and_lose_together():
    assert play_match(match(partners=True))["winners"] == [2, 4]
    left, resigned = match(partners=True), match(partners=True)
    left.forfeit(3)
    resigned.act(4, {"type": "resign"})
    assert left.result == {"kind": "forfeit", "loser": 3, "losers": [1, 3], "reason": "leave"}
    assert resigned.result == {"kind": "win", "winners": [1, 3], "reason": "resign"}


def test_a_turn_that_the_game_plays_with_no_action_can_end_a_hand():
    class Silent(Relay):
        def expire(self, state, rng):
            return Lap(state.starter, 2)

    table = match(Silent)
    table.advance(20)
    assert (keys(table), table.view(1)["match"]["sheet"]) == (
        ["timeout", "hand_ended"],
        [FIRST_ROW],
    )


def test_bank_clocks_stand_still_between_hands():
    class Banked(Relay):
        clock = BankClock(10, 10, 10)

    table = match(Banked)
    finish_hand(table)
    table.advance(5)
    table.act(2, READY)
    table.advance(10 + 9)
    assert (table.result, table.turn) == (None, (2,))
    table.advance(1)
    assert table.result["reason"] == "timeout"


def test_a_new_state_format_upgrades_the_hand_inside_a_match():
    class Renamed(Relay):
        def upgrade(self, stored, state_format):
            return {"starter": stored["first"]}

        def is_match(self):
            return True

    stored = {"hand": {"first": 3}, "number": 2}
    assert Renamed().for_table().upgrade(stored, 1) == {"hand": {"starter": 3}, "number": 2}


def test_the_manuals_match_passes_the_check_with_no_leak(tmp_path, monkeypatch):
    install_whist(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    class TwoHands(import_module("oyunhane_whist.matches").Whist):
        def default_options(self, chosen):
            return {"hands": 2}

    assert check_game(TwoHands, games=2).warning is None
    assert sum(play_match(Sandbox(TwoHands))["scores"].values()) == 2 * 5
    assert TwoHands().next_hand(None, 3, Random(0)).seat == 2
