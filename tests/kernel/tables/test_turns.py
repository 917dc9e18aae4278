"""Turns that no bundled table game has: shared, uncounted, and of their own length."""

from oyunhane.kernel import BankClock, Turn
from tests.kernel.tables.readings import CONFLICT, column, seconds_left, violation
from tests.kernel.tables.toys import ADD, Chorus, Count


class BankedChorus(Chorus):
    clock = BankClock(fast=5, normal=20, slow=100)


def sing(table, *positions, version=None):
    for position in positions:
        table.act(table.players[position], ADD, version).ok()


def test_all_who_share_a_turn_may_act_on_the_version_that_began_it(world_with):
    table = world_with(Chorus).room().play("chorus")
    began = table.summary()["version"]
    sing(table, 3, 1, 4, 2, version=began)
    assert table.view()["game_view"]["round"] == 1
    assert table.summary()["version"] == began + 4


def test_a_version_from_outside_the_shared_turn_is_stale(world_with):
    table = world_with(Chorus).room().play("chorus")
    sing(table, 1, 2, 3, 4)
    began = table.summary()["version"]
    sing(table, 1)
    for version in (began - 1, began + 2):
        assert table.act(table.players[2], ADD, version).refusal == CONFLICT


def test_nobody_acts_twice_in_a_shared_turn(world_with):
    table = world_with(Chorus).room().play("chorus")
    began = table.summary()["version"]
    sing(table, 1)
    assert table.act(table.players[1], ADD, began).refusal == violation("not_your_turn")


def test_a_shared_turn_has_one_deadline_which_only_the_late_miss(world_with):
    world = world_with(Chorus)
    table = world.room().play("chorus")
    world.advance(8)
    sing(table, 1, 4)
    assert seconds_left(table) == 12
    world.advance(12)
    assert table.view()["game_view"]["round"] == 1
    assert column(table, "timeouts") == [0, 1, 1, 0]


def test_a_shared_turn_is_a_completed_turn_for_each_of_its_players(world_with):
    records = []
    world = world_with(Chorus, game_finished=lambda record: records.append(record))
    sing(world.room().play("chorus"), *[1, 2, 3, 4] * 3)
    assert [player.turns for player in records[0].players] == [3, 3, 3, 3]


def test_each_bank_pays_for_its_own_part_of_a_shared_turn(world_with):
    world = world_with(BankedChorus)
    table = world.room().play("chorus")
    for position in (1, 2, 3, 4):
        world.advance(2)
        sing(table, position)
    banks = table.view()["game_view"]["clocks_ms"]
    assert banks == {"1": 18_000, "2": 16_000, "3": 14_000, "4": 12_000}


def test_nobody_loses_a_shared_turn_on_anothers_bank(world_with):
    world = world_with(BankedChorus)
    table = world.room().play("chorus")
    sing(table, 1, 2, 3)
    world.advance(15)
    sing(table, 4, 4)
    world.advance(19)
    assert table.result() is None


def test_a_turn_can_set_its_own_length(world_with):
    class Hurried(Count):
        def turn(self, state):
            return Turn(state.total, (1,), seconds=2.5 if state.total else None)

    table = world_with(Hurried).room().play("count")
    assert seconds_left(table) == 20
    table.move()
    assert seconds_left(table) == 2.5


def test_an_uncounted_turn_neither_raises_nor_resets_timeouts(world_with):
    class Passing(Count):
        def turn(self, state):
            return Turn(state.total, (1,), counts=state.total not in (1, 2))

    world = world_with(Passing)
    table = world.room().play("count", speed="fast")
    world.advance(10)
    assert column(table, "timeouts") == [1, 0]
    table.move()
    assert column(table, "timeouts") == [1, 0]
    table.move()
    assert column(table, "timeouts") == [0, 0]
