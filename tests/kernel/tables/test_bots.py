"""When bots move, what they see, and how hard they think."""

import pytest

from tests.kernel.tables.readings import canceled, column, forfeit
from tests.kernel.tables.toys import Add, Chorus, Count


def against_a_bot(room, slot="T01"):
    """The bot is on turn."""
    table, person = room.table(slot), room.enter()
    table.open(person, "count", "slow").ok()
    person.put(f"{table.path}/bots/3").ok()
    table.move()
    return table


def total(table):
    return table.view()["game_view"]["total"]


def test_a_bot_moves_after_the_configured_delay(world_with):
    world = world_with(Count, {"tables": {"bot_delay_ms": 1500}})
    table = against_a_bot(world.room())
    world.advance(1.499)
    assert total(table) == 1
    world.advance(0.001)
    assert total(table) == 2


def test_a_bot_is_shown_its_own_view_and_the_games_budget(world_with):
    shown = []

    class Observed(Count):
        bot_budget = 77

        def view(self, state, viewer):
            return {"for": viewer.position}

        def bot(self, view, rng, budget):
            shown.append((view, budget))
            return Add()

    world = world_with(Observed)
    against_a_bot(world.room())
    world.advance(1)
    assert shown == [({"for": 3}, 77)]


@pytest.mark.parametrize("by_restart", [False, True])
def test_bots_pause_while_no_human_is_connected(world_with, by_restart):
    world = world_with(Count)
    table = against_a_bot(world.room())
    person = table.players[1]
    world.restart() if by_restart else person.leave_voice()
    world.advance(20)
    assert total(table) == 1
    person.come_back(table.room)
    world.advance(1)
    assert total(table) == 2


def test_bots_alone_keep_no_game_going(world_with):
    world = world_with(Count)
    table = against_a_bot(world.room())
    table.players[1].leave_voice()
    world.advance(30)
    assert table.result() == canceled("abandoned")


def test_bots_play_on_for_one_human_while_another_is_away(world_with):
    world = world_with(Chorus)
    room = world.room()
    table, away = room.table(), room.enter()
    table.open(room.owner, "chorus", "slow").ok()
    table.join(away, 4).ok()
    for position in (2, 3):
        room.owner.put(f"{table.path}/bots/{position}").ok()
    away.leave_voice()
    version = table.summary()["version"]
    world.advance(2)
    assert table.summary()["version"] == version + 2
    assert column(table, "connected") == [True, True, True, False]
    world.advance(28)
    assert table.result() == forfeit(4, "disconnect")


def test_bots_that_crowd_the_loop_fall_back_to_their_cheapest_move(world_with):
    budgets = []

    class Ponderous(Count):
        def bot(self, view, rng, budget):
            budgets.append(budget)
            world.clock.skip(0.1 if budget else 0)
            return Add()

    world = world_with(Ponderous)
    room = world.room()
    tables = [against_a_bot(room, slot) for slot in ("T01", "T02", "T03")]
    world.advance(1)
    assert [total(table) for table in tables] == [2, 2, 2]
    assert budgets == [1000, 0, 0]
    tables[2].move()
    world.advance(1)
    assert budgets[3:] == [1000]
