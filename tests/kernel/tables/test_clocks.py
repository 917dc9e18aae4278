"""Turn clocks, banks, timeouts and ticks."""

import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    E4,
    E5,
    TICK,
    column,
    forfeit,
    milliseconds,
    position_of,
    seconds_left,
    sides,
    turn_order,
    updates,
    violation,
)

DRAW = {"type": "draw", "from": "pile"}


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["okey", "chess", "tavla"], "chess": {"fast": 10}}}


def test_a_turn_that_runs_out_is_played_at_that_moment(world, room):
    table = room.play("okey", speed="fast")
    first, (late, following, *_) = table.players[1], turn_order(table)
    updates(first)
    world.advance(14.999)
    assert updates(first) == []
    world.advance(0.001)
    (view,) = updates(first)
    assert view["game_view"]["turn"] == following
    assert len(view["game_view"]["discards"][late - 1]) == 1
    assert column(table, "timeouts") == [int(position == late) for position in (1, 2, 3, 4)]
    assert seconds_left(table) == 15


def test_a_draw_and_its_discard_share_one_deadline(world, room):
    table = room.play("okey", speed="fast")
    table.move(lambda actions: actions[-1])
    world.advance(6)
    table.act(table.mover(), DRAW).ok()
    assert seconds_left(table) == 9


@pytest.mark.parametrize(("game", "seconds"), [("okey", 5 * 15), ("tavla", 3 * 20)])
def test_two_timeouts_in_a_row_forfeit(world, room, game, seconds):
    table = room.play(game, speed="fast")
    first = table.view()["game_view"]["turn"]
    world.advance(seconds - 0.001)
    assert table.result() is None
    world.advance(0.001)
    assert table.result() == forfeit(first, "timeouts")
    view = table.view()["game_view"]
    assert (view["turn"], view["deadline_at"]) == (None, None)


def test_only_a_move_of_ones_own_resets_timeouts(world, room):
    table = room.play("okey", speed="fast")
    first = table.mover()
    world.advance(4 * 15)
    table.act(first, TICK).ok()
    assert table.act(first, {"type": "discard", "tile": "t0"}).status == 400
    assert column(table, "timeouts") == [1, 1, 1, 1]
    table.act(first, DRAW).ok()
    assert column(table, "timeouts") == [int(p is not first) for p in table.players.values()]
    world.advance(15)
    assert (table.result(), column(table, "timeouts")) == (None, [1, 1, 1, 1])


def test_a_bank_pays_for_its_own_turns_with_no_increment(world, room):
    table = room.play("chess")
    white, black = sides(table)
    world.advance(7)
    assert table.view()["game_view"]["clocks_ms"] == {"white": 600_000, "black": 600_000}
    table.act(white, E4).ok()
    world.advance(2.5)
    view = table.act(black, E5).ok()["game_view"]
    assert view["clocks_ms"] == {"white": 593_000, "black": 597_500}
    assert milliseconds(view["turn_started_at"]) == world.clock.now()


def test_an_empty_bank_loses_on_time(world, room):
    table = room.play("chess", speed="fast")
    white, black = sides(table)
    world.advance(4)
    table.act(white, E4).ok()
    table.act(black, E5).ok()
    world.advance(6)
    view = updates(white)[-1]
    winner = position_of(table, black)
    assert view["summary"]["result"] == {"kind": "win", "winners": [winner], "reason": "timeout"}
    assert view["game_view"]["clocks_ms"] == {"white": 0, "black": 10_000}
    assert view["game_view"]["turn_started_at"] is None
    assert column(table, "timeouts") == [0, 0]


@pytest.mark.parametrize("tick_first", [False, True])
@pytest.mark.parametrize("late_ms", [-1, 0, 1])
def test_a_move_or_the_flag_wins_the_race_never_both(world, room, late_ms, tick_first):
    table = room.play("chess", speed="fast")
    white, black = sides(table)
    updates(black)
    world.advance(9.95)
    world.clock.skip(0.05 + late_ms / 1000)
    if tick_first:
        table.act(black, TICK, 1).ok()
    moved = table.act(white, E4, 1)
    table.act(black, TICK, 1).ok()

    (view,) = updates(black)
    if late_ms < 0:
        assert (moved.status, view["summary"]["result"]) == (200, None)
        assert view["game_view"]["clocks_ms"]["white"] == 1
    else:
        assert moved.refusal == (CONFLICT if tick_first else violation("game_over"))
        assert view["summary"]["result"]["reason"] == "timeout"
        assert view["game_view"]["last_move"] is None


@pytest.mark.parametrize(
    ("actor", "behind", "refusal"),
    [(0, 0, violation("not_your_turn")), (1, 0, CONFLICT), (0, 1, CONFLICT)],
)
def test_what_is_due_is_written_and_the_action_refused(world, room, actor, behind, refusal):
    table = room.play("okey", speed="fast")
    order = turn_order(table)
    person, version = table.players[order[actor]], table.summary()["version"]
    updates(person)
    world.advance(14.95)
    world.clock.skip(0.05)
    assert table.act(person, DRAW, version - behind).refusal == refusal
    (view,) = updates(person)
    assert (view["summary"]["version"], view["game_view"]["turn"]) == (version + 1, order[1])
    assert view["game_view"]["phase"] == "draw"


def test_a_tick_settles_what_is_due_whatever_its_version(world, room):
    table = room.play("okey", speed="fast")
    following = turn_order(table)[1]
    world.advance(14.95)
    world.clock.skip(0.05)
    assert table.act(table.players[4], TICK, 999).ok()["game_view"]["turn"] == following


def test_a_tick_with_nothing_due_changes_nothing_at_any_status(room):
    table, owner = room.table(), room.owner
    table.open(owner).ok()
    for go_on in (lambda: table.join(room.enter(), 3), lambda: table.leave(owner), table.view):
        before = table.view()
        updates(owner)
        assert owner.post(f"{table.path}/actions", {"action": TICK}).ok(200) == before
        assert updates(owner) == []
        go_on()
