"""Tables that outlive a change of config or of code."""

import pytest
from msgspec import Struct

from oyunhane.kernel import Game, Turn
from tests.kernel.tables.readings import canceled, seconds_left
from tests.kernel.tables.toys import Add, Count


class Score(Struct, frozen=True):
    points: int


class Recount(Count, Game[Score, Add]):
    """Format 2 renamed the total, and format 3 counts in tens."""

    state_format = 3

    def upgrade(self, stored, state_format):
        return {"points": stored["total"] if state_format == 1 else stored["points"] * 10}

    def start(self, rng):
        return Score(0)

    def turn(self, state):
        return Turn(state.points // 10, (self.positions[state.points // 10 % 2],))

    def apply(self, state, position, action, rng):
        return Score(state.points + 10)

    def result(self, state):
        return None

    def view(self, state, viewer):
        return {"points": state.points}


@pytest.mark.embedded
def test_a_game_that_is_no_longer_enabled_ends_as_disabled_with_no_view(world, room):
    playing, lobby = room.play("chess"), room.table("T02")
    lobby.open(room.owner, "chess").ok()
    world.restart(config={"plugins": {"enabled": ["okey"]}})
    for table in (playing, lobby):
        assert (table.result(), table.view()["game_view"]) == (canceled("disabled"), None)
    first = playing.players[1]
    first.come_back(room)
    assert playing.legal(first)["actions"] == []
    assert playing.act(first, {"type": "resign"}).refusal[2] == "game_over"
    assert playing.open(first, "chess").fault == "game"
    playing.open(first, "okey").ok(201)


def test_a_table_keeps_the_settings_that_it_was_opened_with(world_with):
    world = world_with(Count, {"plugins": {"count": {"goal": 2, "normal": 7}}})
    room = world.room()
    old, lobby = room.play("count"), room.table("T02")
    lobby.open(room.owner, "count").ok()
    world.restart(config={"plugins": {"count": {"goal": 3, "normal": 50}}})
    lobby.join(room.enter(), 3).ok()
    new = room.play("count", slot="T03")
    for table in (old, lobby, new):
        table.move()
    assert [seconds_left(table) for table in (old, lobby, new)] == [7, 7, 50]
    ended = [table.move()["summary"]["status"] == "ended" for table in (old, lobby, new)]
    assert ended == [True, True, False]


def test_a_stored_state_is_upgraded_once_through_each_format(world_with, install_plugin):
    world = world_with(Count)
    table = world.room().play("count")
    table.move()
    install_plugin("count", games=lambda: [Recount])
    world.restart()
    assert table.view()["game_view"] == {"points": 10}
    assert table.mover() is table.players[3]
    table.move()
    world.restart()
    assert table.view()["game_view"] == {"points": 20}
