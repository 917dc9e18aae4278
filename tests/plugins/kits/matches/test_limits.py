"""No match runs for ever, whatever its game says."""

import pytest

from oyunhane.kernel import Result
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.kits.matches import match
from tests.kernel.tables.able_toys import READY, Relay

DRAWN = {"kind": "draw", "reason": "match"}


def endless(won):
    """A match that its game never ends, of one-move hands. Those not in `won` are drawn."""

    class Endless(Relay):
        def result(self, state):
            if not state.total:
                return None
            return Result.win(1, reason="goal") if state.starter in won else Result.draw("even")

        def hand_points(self, state):
            return {1: 1} if state.starter in won else {}

        def next_hand(self, previous, starter, rng):
            return super().next_hand(previous, previous.starter + 1, rng)

        def is_match_over(self, totals, hands):
            return False

    table = Sandbox(Endless, options={"hands": 2})
    while not table.result and table.view(None)["match"]["hand"] <= 101:
        table.play_bot(table.turn[0])
    return table.result, len(table.view(None)["match"]["sheet"])


def won_with(total):
    scores = {"1": total, "2": 20, "3": 20, "4": 20}
    return {"kind": "win", "winners": [1], "reason": "match", "scores": scores}


def test_ten_drawn_hands_with_equal_totals_are_a_draw():
    assert endless(won=()) == (DRAWN, 10)


def test_a_won_hand_restarts_the_count_and_the_totals_then_decide():
    assert endless(won=[10]) == (won_with(21), 20)


def test_the_hundredth_hand_is_the_last():
    assert endless(won=range(5, 200, 5)) == (won_with(40), 100)


def test_equal_totals_at_a_matchs_own_end_still_share_the_win():
    table = Sandbox(Relay, options={"goal": 1, "hands": 4})
    while not table.result:
        table.play_bot(table.turn[0])
    assert table.result["winners"] == [1, 2, 3, 4]


def exhaust_pile(table):
    """Everyone draws from the pile and throws a tile, to the end of the hand."""

    def plain(actions):
        return next(each for each in actions if each["type"] in ("draw", "discard"))

    while True:
        view = table.move(plain)
        if view["summary"]["result"] or view["game_view"]["match"]["between"]:
            return view


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["okey"]}}


def test_an_okey_match_ends_after_ten_empty_piles():
    table = Sandbox("okey", options={"points": 20})
    while not table.result and table.view(None)["match"]["hand"] <= 10:
        position = table.turn[0]
        plain = (a for a in table.actions(position) if a["type"] in ("draw", "discard", "ready"))
        table.act(position, next(plain))
    assert (table.result, len(table.view(None)["match"]["sheet"])) == (DRAWN, 10)


@pytest.mark.parametrize("limit", ["MAX_HANDS", "MAX_DRAWN_IN_A_ROW"])
@pytest.mark.parametrize("then", ["ready", "wait", "play"])
def test_a_stored_match_past_a_limit_gets_no_more_deals(world, room, monkeypatch, limit, then):
    table = room.play("okey", options={"points": 20})
    exhaust_pile(table)
    if then == "play":
        world.advance(15)
    monkeypatch.setattr(match, limit, 1)
    world.restart()
    for person in table.players.values():
        person.come_back(room)
    if then == "play":
        exhaust_pile(table)
    elif then == "wait":
        world.advance(25)
    else:
        for person in table.players.values():
            table.act(person, READY).ok()
    view = table.view()
    assert view["summary"]["result"] == DRAWN
    assert view["game_view"]["match"]["hand"] == (2 if then == "play" else 1)
    assert "hand_started" not in [event["key"] for event in view["events"]]
