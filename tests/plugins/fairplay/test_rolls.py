"""Counting rolls, and what chance expects of them."""

from collections import Counter
from math import comb

import pytest

from oyunhane.kernel import Event, StartError
from oyunhane.plugins.fairplay import rolls
from oyunhane.plugins.tavla import game as tavla
from oyunhane.plugins.tavla import state
from tests.kernel.tables.able_toys import Relay

RESIGN = {"type": "resign"}


def site(world):
    return world.stranger.get("/table-games/rolls").ok()


def own(person):
    return person.get("/users/@me/table-game-rolls").ok()["rolls"]


def counted(found):
    """The number of rolls, of each face and of doubles."""
    [each] = found
    return each["rolls"], [face["times"] for face in each["faces"]], each["alike"]["times"]


def tallied(thrown):
    faces = Counter(face for dice in thrown for face in dice)
    return len(thrown), [faces[face] for face in range(1, 7)], sum(a == b for a, b in thrown)


def play(room, moves=4):
    table = room.play("tavla")
    for _ in range(moves):
        table.move()
    table.act(table.players[1], RESIGN).ok()
    return table


def test_every_roll_that_a_turn_had_is_counted_once_when_its_game_ends(world, monkeypatch):
    """Each turn ends in `switch_side`, whether it was played, passed or ran out."""
    monkeypatch.setattr(rolls, "FRAMES_PER_READ", 7)
    thrown, switch_side = {}, state.switch_side

    def watched(before, rng):
        after = switch_side(before, rng)
        thrown[before.number] = before.mover, before.dice
        return after

    for module in (state, tavla):
        monkeypatch.setattr(module, "switch_side", watched)
    table = world.room().play("tavla")
    world.advance(40)
    while not table.move()["summary"]["result"]:
        assert site(world)["site"] == []
    world.restart()

    assert counted(site(world)["site"]) == tallied([dice for _, dice in thrown.values()])
    for position, person in table.players.items():
        theirs = [dice for mover, dice in thrown.values() if mover == position]
        assert counted(own(person)) == tallied(theirs)
    assert site(world)["bots"] == [] == own(world.person("stranger"))


def test_games_add_up_and_the_bots_have_counts_of_their_own(world):
    room = world.room()
    play(room)
    before = counted(site(world)["site"])[0]
    table = room.table("T02")
    table.open(room.owner, "tavla").ok()
    room.owner.put(f"{table.path}/bots/3").ok()
    for _ in range(3):
        world.advance(1)
        table.move()
    table.act(room.owner, RESIGN).ok()
    found = site(world)
    mine, bots = counted(own(room.owner))[0], counted(found["bots"])[0]
    assert mine >= 3 <= bots and counted(found["site"])[0] == before + mine + bots


def test_loaded_dice_fall_outside_the_range(world, monkeypatch):
    monkeypatch.setattr(state, "roll", lambda rng: (1, 1))
    play(world.room(), moves=12)
    [found] = site(world)["site"]
    assert found["alike"]["times"] > found["alike"]["high"]
    assert found["faces"][0]["times"] > found["faces"][0]["high"]
    assert found["alike"]["expected"] == round(found["rolls"] / 6, 1)


@pytest.mark.parametrize("chance", [1 / 2, 1 / 6, 1 / 36])
@pytest.mark.parametrize("tries", [1, 2, 5, 30, 200, 900])
def test_fair_dice_stay_in_the_range_99_times_in_100(tries, chance):
    found = rolls.tally(0, tries, chance)
    inside = range(found.low, found.high + 1)
    assert sum(comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in inside) >= 0.99
    assert found.high - found.low <= 8 * (tries * chance * (1 - chance)) ** 0.5 + 6


def test_a_third_partys_game_is_counted_by_its_own_events(make_world, install_plugin):
    class Throwing(Relay):
        def action_events(self, before, position, action, after):
            yield Event("threw", position, {"dice": [4, 4, 4]})
            yield Event("threw", None, {"dice": [2]})
            yield Event("moved", position, {"dice": [1, 1, 1]})
            for no_roll in ([5], [], "12", None, [[1]], [True]):
                yield Event("threw", position, {"dice": no_roll})

    install_plugin("thrower", games=lambda: [Throwing], roll_events=lambda: {"relay": {"threw": 4}})
    world = make_world({"plugins": {"enabled": ["thrower", "fairplay"]}})
    table = world.room().play("relay")
    table.move()
    table.act(table.players[1], RESIGN).ok()
    single, triple = site(world)["site"]
    assert (single["dice"], single["rolls"], single["alike"]) == (1, 1, None)
    assert counted([triple]) == (1, [0, 0, 0, 3], 1)
    assert own(table.players[1]) == [triple]


def test_a_die_that_cannot_exist_stops_the_start(make_world, install_plugin):
    install_plugin("thrower", games=lambda: [Relay], roll_events=lambda: {"relay": {"threw": 0}})
    with pytest.raises(StartError, match="roll_events of thrower: a die has 2 to 100 sides"):
        make_world({"plugins": {"enabled": ["thrower", "fairplay"]}})


def test_an_account_takes_its_rolls_along_and_the_sites_stay(world):
    table = play(world.room())
    gone, before = table.players[1], site(world)
    exported = world.admin.get(f"/admin/users/{gone.id}/export").ok()["plugins"]["fairplay"]
    assert exported["rolls"] == own(gone) != []
    gone.post("/users/@me/delete").ok()
    owners = world.host.database.execute_sql("SELECT DISTINCT owner FROM fairplay_faces")
    assert {owner for (owner,) in owners} == {"site", table.players[3].id}
    assert site(world) == before
    assert world.stranger.get("/users/@me/table-game-rolls").status == 401
