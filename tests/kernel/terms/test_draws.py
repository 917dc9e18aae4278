import pytest

from tests.kernel.tables.readings import CONFLICT, told, violation
from tests.kernel.tables.toys import ADD

OFFER, ACCEPT, DECLINE = ({"type": f"{verb}_draw"} for verb in ("offer", "accept", "decline"))
AGREED = {"kind": "draw", "reason": "agreement"}
WRONG_PHASE = violation("wrong_phase")


@pytest.fixture
def table(room):
    return room.play("duel", draw_offers=True)


@pytest.mark.parametrize("answer", [ACCEPT, OFFER])
@pytest.mark.parametrize("position", [1, 3])
def test_an_offer_on_or_off_turn_is_accepted_or_crossed(table, position, answer):
    version = table.summary()["version"]
    offered = table.act(table.players[position], OFFER).ok()["summary"]
    assert (offered["draw_offer"], offered["version"]) == (position, version + 1)
    ended = table.act(table.players[4 - position], answer, version).ok()["summary"]
    assert (ended["result"], ended.get("draw_offer")) == (AGREED, None)


def test_an_offer_stands_until_the_other_side_moves(table):
    table.act(table.players[1], OFFER).ok()
    assert table.move()["summary"]["draw_offer"] == 1
    assert "draw_offer" not in table.move()["summary"]
    assert table.act(table.players[3], ACCEPT).refusal == WRONG_PHASE


def test_a_version_that_differs_only_by_offers_and_declines_is_accepted(table):
    first, second = table.players.values()
    version = table.summary()["version"]
    table.act(second, OFFER).ok()
    declined = table.act(first, DECLINE, version).ok()["summary"]
    assert (declined["version"], declined.get("draw_offer")) == (version + 2, None)
    for wrong in (version - 1, version + 3):
        assert table.act(first, ADD, wrong).refusal == CONFLICT
    table.act(first, ADD, version).ok()
    assert table.act(second, ADD, version + 2).refusal == CONFLICT
    assert told(table) == [("draw_offered", 3), ("draw_declined", 1), ("added", 1)]


@pytest.mark.parametrize("answer", [ACCEPT, DECLINE])
def test_nobody_answers_no_offer_or_their_own(table, answer):
    assert table.act(table.players[1], answer).refusal == WRONG_PHASE
    table.act(table.players[1], OFFER).ok()
    assert table.act(table.players[1], answer).refusal == WRONG_PHASE


def test_the_next_offer_needs_five_more_moves_of_ones_own(table):
    table.act(table.players[1], OFFER).ok()
    for _ in range(9):
        assert table.act(table.players[1], OFFER).refusal == WRONG_PHASE
        table.move()
    table.act(table.players[1], OFFER).ok()


def test_an_offer_leaves_the_clock_running(world, table):
    before = table.view()["game_view"]
    world.advance(5)
    assert table.act(table.players[1], OFFER).ok()["game_view"] == before


def test_a_bot_declines(room):
    table = room.table()
    table.open(room.owner, "duel", draw_offers=True).ok()
    room.owner.put(f"{table.path}/bots/3").ok()
    view = table.act(room.owner, OFFER).ok()
    assert "draw_offer" not in view["summary"]
    assert [event["key"] for event in view["events"]] == ["draw_offered", "draw_declined"]
