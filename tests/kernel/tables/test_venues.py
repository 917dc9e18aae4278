"""A plugin's venue gets the engine's storage, timers and recovery."""

import pytest
from msgspec import Struct

from oyunhane.kernel import ApiError, Result, RuleViolation, Venue
from tests.kernel.tables.toys import Add, Count


class Porch(Struct, frozen=True):
    bells: int = 0


class Garden(Venue):
    """A bot takes over from whoever runs out of time."""

    name = "garden"
    venue_data_type = Porch
    bot_delay_ms = 100

    def __init__(self):
        self.delivered = []

    def on_deadline(self, step, name, due_at):
        step.set_venue_data(Porch(step.table.venue_data.bells + 1))

    def on_timeout(self, step, player):
        step.mark(player.position, automatic=True)

    def deliver(self, update):
        self.delivered.append(update)

    def versions(self):
        return [update.snapshot.table.version for update in self.delivered]


@pytest.fixture
def garden():
    return Garden()


@pytest.fixture
def world(world_with, garden):
    return world_with(Count, venues=lambda: [garden])


def sit_down(world, location="east", first="ayse", second="can"):
    def begin(step):
        step.seat(1, first)
        step.seat(3, second)
        step.start()

    return world.host.tables.open("garden", location, "count", "normal", begin, venue_data=Porch())


def read(world):
    return world.host.tables.get("garden", "east").table


def change(world, handler):
    return world.host.tables.change("garden", "east", handler)


def test_its_struct_and_deadlines_are_stored_and_repaid_with_the_game(world):
    sit_down(world)
    change(world, lambda step: step.schedule("bell", step.now + 5000))
    world.restart(100)
    world.advance(14.999)
    assert read(world).venue_data == Porch(0)
    world.advance(0.001)
    assert (read(world).venue_data, read(world).deadlines) == (Porch(1), {})


def test_it_decides_what_a_timeout_means(world):
    sit_down(world)
    world.advance(20)
    change(world, lambda step: step.act(3, Add()))
    world.advance(0.1)
    assert (read(world).state.total, read(world).result) == (3, None)


def test_it_hears_each_commit_in_order_and_nothing_of_a_handler_that_raises(world, garden):
    def regret(step):
        step.act(3, Add())
        step.seat(1, "deniz")

    sit_down(world)
    change(world, lambda step: step.act(1, Add()))
    change(world, lambda step: None)
    with pytest.raises(ApiError, match="taken"):
        change(world, regret)
    assert (garden.versions(), read(world).state.total) == ([0, 1], 1)


def test_a_player_has_one_table_in_each_venue(world, room):
    room.table().open(room.owner).ok()
    sit_down(world, first=room.owner.id)
    with pytest.raises(ApiError, match="another table"):
        sit_down(world, "west", "deniz", room.owner.id)
    assert world.host.tables.get("garden", "west") is None
    assert world.host.tables.location_of("garden", "deniz") is None


def test_one_step_can_end_a_game_and_start_the_next(world):
    def rematch(step):
        step.end(Result.forfeit(1, "leave"))
        step.start()

    first = sit_down(world).table
    second = change(world, rematch).table
    assert (second.status, second.version) == ("playing", 1)
    assert world.host.archive.get(first.play.id).ended_by == 1
    assert len(world.host.archive.frames(second.play.id, 0, 9)) == 1


def test_closing_a_table_frees_its_place_and_its_players(world, garden):
    sit_down(world)
    assert change(world, lambda step: step.close()) is None
    last = garden.delivered[-1]
    assert (last.closed, last.departed) == (True, ("ayse", "can"))
    assert sit_down(world).table.version == 0


def test_a_fault_in_delivery_fails_no_change(world, garden, caplog):
    garden.deliver = lambda update: 1 / 0
    sit_down(world)
    assert read(world).status == "playing"
    assert "ZeroDivisionError" in caplog.text


def test_a_step_takes_an_action_as_a_client_would_send_it(world):
    sit_down(world)
    change(world, lambda step: step.act(1, {"type": "add"}))
    assert read(world).state.total == 1


@pytest.mark.parametrize(
    ("action", "refusal", "cause"),
    [
        ({}, ApiError, "action.type"),
        ({"type": ["move"]}, ApiError, "action.type"),
        ({"type": "move"}, ApiError, "missing required field"),
        ({"type": "move", "from": 7, "to": "e4"}, ApiError, "action.from"),
        ({"type": "move", "from": object(), "to": "e4"}, ApiError, "action.from"),
        ({"type": "move", "from": "e2", "to": "e5"}, RuleViolation, "illegal_move"),
        ({"type": "dance"}, RuleViolation, "unsupported_action"),
    ],
)
def test_a_wrong_action_is_refused_and_is_not_the_fault_of_the_game(
    world_with, garden, caplog, action, refusal, cause
):
    def begin(step):
        step.seat(1, "ayse")
        step.seat(3, "can")
        step.start()

    blamed = []
    world = world_with(
        Count, venues=lambda: [garden], plugin_failed=lambda name: blamed.append(name)
    )
    before = world.host.tables.open("garden", "east", "chess", "normal", begin, venue_data=Porch())
    with pytest.raises(refusal, match=cause):
        change(world, lambda step: step.act(before.table.on_turn[0], action))
    assert (read(world).version, blamed) == (before.table.version, [])
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
