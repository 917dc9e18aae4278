"""A running game that its plugin cannot read waits, untouched, for one that can."""

import pytest
from msgspec import Struct

from oyunhane.kernel import BankClock, Game, GameSettings, Turn
from oyunhane.kernel.cli.nodes import check
from oyunhane.kernel.config import Config
from tests.kernel.tables.readings import canceled, column, seconds_left, updates
from tests.kernel.tables.test_upgrades import Recount
from tests.kernel.tables.toys import ADD, Add, Count
from tests.plugins.cluster.nodes import FakeCluster, enter

UNAVAILABLE = (503, "SERVICE_UNAVAILABLE")


class FailsToUpgrade(Recount):
    def upgrade(self, stored, state_format):
        raise KeyError("a secret of the state")


class Renamed(Struct, frozen=True):
    sum: int = 0


class RenamesAField(Count, Game[Renamed, Add]):
    pass


class Worded(Struct, frozen=True):
    total: str = ""


class ChangesAType(Count, Game[Worded, Add]):
    pass


class Target(GameSettings, frozen=True):
    target: int = 100


class RenamesASetting(Count):
    settings_type = Target


UNREADABLE = {
    "an upgrade that raises": (Count, FailsToUpgrade, "`upgrade` raised KeyError"),
    "an older version": (Recount, Count, "install the newer version"),
    "a renamed field": (Count, RenamesAField, "`state.total`; raise `state_format`"),
    "a changed type": (Count, ChangesAType, "does not fit"),
    "a renamed setting": (Count, RenamesASetting, "`settings.goal`"),
}


@pytest.fixture
def switch_to(install_plugin):
    def restart(world, game, down=0):
        install_plugin("count", games=lambda: [game])
        world.restart(down)

    return restart


@pytest.fixture
def held(world_with, switch_to):
    """A game that was 5 seconds into its second turn."""
    world = world_with(Count)
    table = world.room().play("count")
    table.move()
    world.advance(5)
    switch_to(world, FailsToUpgrade)
    return table


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_game_is_held_and_goes_on_once_it_can_be_read(world_with, switch_to, case):
    working, broken, _ = UNREADABLE[case]
    world = world_with(working)
    room = world.room()
    table = room.play("count")
    before = table.move()["game_view"]
    switch_to(world, broken, down=50)
    world.advance(900)
    view = table.view()
    assert (view["summary"]["status"], view["summary"]["held"]) == ("playing", True)
    assert view["game_view"] is None

    switch_to(world, working, down=50)
    view = table.view()
    assert "held" not in view["summary"]
    assert view["game_view"] | {"deadline_at": None} == before | {"deadline_at": None}
    assert table.mover() is table.players[3]


def test_clocks_and_graces_stand_still_through_any_number_of_restarts(held, switch_to):
    world = held.room.server
    for _ in range(2):
        world.advance(200)
        switch_to(world, FailsToUpgrade, down=2 * 86_400)
    world.advance(200)
    switch_to(world, Count)
    assert (seconds_left(held), column(held, "timeouts")) == (15 + 10, [0, 0])
    held.players[1].come_back(held.room)
    world.advance(24)
    held.players[3].come_back(held.room)
    assert held.act(held.players[3], ADD).ok()["game_view"]["total"] == 2


def test_a_bank_is_not_charged_while_its_game_is_held(world_with, switch_to):
    class Banked(Count):
        clock = BankClock(60, 60, 60)

    world = world_with(Banked)
    table = world.room().play("count")
    world.advance(25)
    switch_to(world, FailsToUpgrade)
    world.advance(500)
    switch_to(world, Banked)
    assert seconds_left(table) == 35 + 10


def test_actions_get_503_and_coming_and_going_changes_nothing(held):
    mover, version = held.players[3], held.summary()["version"]
    mover.come_back(held.room)
    assert held.legal(mover)["actions"] == []
    assert held.act(mover, ADD).refusal == held.act(mover, {"type": "tick"}).refusal == UNAVAILABLE
    mover.leave_voice()
    held.room.server.advance(120)
    assert held.summary()["version"] == version


def test_leaving_ends_a_held_table_with_no_loser(held):
    first, third = held.players.values()
    third.come_back(held.room)
    held.leave(first).ok()
    assert updates(third)[-1]["summary"]["result"] == canceled("abandoned")
    assert "held" not in held.summary()
    held.open(third, "chess").ok(201)


def test_a_lobby_has_no_state_to_misread(world_with, switch_to):
    world = world_with(Recount)
    room = world.room()
    table = room.table()
    table.open(room.owner, "count").ok()
    switch_to(world, Count)
    room.owner.come_back(room)
    assert table.join(room.enter(), 3).ok()["game_view"]["total"] == 0


def test_a_field_that_is_renamed_deep_in_the_state_is_found(world_with, switch_to):
    def game_with(field):
        part = type("Part", (Struct,), {"__annotations__": {field: int}, field: 7}, frozen=True)

        class State(Struct, frozen=True):
            parts: dict[str, tuple[part, ...]]

        class Nested(Count, Game[State, Add]):
            def start(self, rng):
                return State({"first": (part(),)})

            def turn(self, state):
                return Turn(0, (1,))

            def result(self, state):
                return None

            def view(self, state, viewer):
                return {}

        return Nested

    world = world_with(game_with("old"))
    table = world.room().play("count")
    switch_to(world, game_with("new"))
    assert table.summary()["held"]


def test_a_new_field_with_a_default_holds_nothing(world_with, switch_to):
    class Longer(Struct, frozen=True):
        extra: int = 1
        total: int = 0

    class Grown(Count, Game[Longer, Add]):
        pass

    world = world_with(Count)
    table = world.room().play("count")
    table.move()
    switch_to(world, Grown)
    assert table.view()["game_view"]["total"] == 1


@pytest.mark.embedded
@pytest.mark.parametrize("case", UNREADABLE)
def test_check_names_the_game_the_count_and_what_to_do(world_with, install_plugin, case):
    working, broken, advice = UNREADABLE[case]
    world = world_with(working)
    room = world.room()
    for slot in ("T01", "T02"):
        room.play("count", slot=slot).move()
    install_plugin("count", games=lambda: [broken])
    lines = check(Config(world.folder / "oyunhane.toml", world.config, {}))
    (line,) = [line for line in lines if "held" in line]
    assert line.startswith("count cannot read 2 of its running tables")
    assert advice in line and "secret" not in line


@pytest.fixture
def cluster(make_store, tmp_path):
    cluster = FakeCluster(make_store(), tmp_path)
    yield cluster
    cluster.kill()


@pytest.fixture
def add(cluster, install_plugin):
    """Start a node with this version of the game."""

    def add(game):
        install_plugin("count", games=lambda: [game])
        return cluster.add({"plugins": {"enabled": ["count"]}})

    return add


def test_deleting_an_account_on_a_node_that_cannot_read_its_game_harms_no_view(cluster, add):
    old = add(Count)
    room = cluster.room()
    table = room.play("count", [enter(old, room), enter(old, room)], speed="slow")
    first, third = table.players.values()
    first.leave_voice()
    first.server = add(FailsToUpgrade)
    refused = first.post("/users/@me/delete", {})
    assert table.view(third)["game_view"]["total"] == 0
    assert refused.refusal == UNAVAILABLE
    first.server = old
    first.post("/users/@me/delete", {}).ok()


def test_a_cluster_holds_a_game_only_while_no_node_can_read_it(cluster, add):
    old = add(Count)
    room = cluster.room()
    table = room.play("count", [enter(old, room), enter(old, room)], speed="slow")
    broken = add(FailsToUpgrade)
    cluster.advance(61)
    assert "held" not in table.move()["summary"]

    cluster.lose(old)
    for person in table.players.values():
        person.server = broken
    cluster.advance(200)
    assert table.summary()["held"]
    mended = add(Count)
    for person in table.players.values():
        person.server = mended
        person.come_back(room)
    assert seconds_left(table) >= 100
    assert table.move()["game_view"]["total"] == 2
