"""The levels of the bots of Classic Okey."""

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from tests.plugins.kits.tiles.notation import INDICATOR, discard, draw, tiles

ELEVEN = "K1 K2 K3 K4 K9 K10 K11 K12 Y8 B8 R8"


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["okey"]}}


def holding(rack, offered=None, options=None, **more):
    written = {"indicator": INDICATOR, "rack": tiles(rack), **more}
    if offered:
        written |= {"drawn": False, "discards": [[], [], [], tiles(offered)]}
    return Sandbox(Okey, arrange=written, options=options)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_each_level_shows_the_indicator_takes_the_winning_tile_and_finishes(level):
    table = holding("K1 K2 K3 K4 K9 K10 K11 K12 B3 B4 B5' R3 R4 Y13", "J", {"points": 20})
    assert table.play_bot(1, level=level) == {"type": "show_indicator"}
    assert table.play_bot(1, level=level) == draw("discard")
    assert table.play_bot(1, level=level)["type"] == "finish"


def test_easy_overlooks_a_discard_that_only_lengthens_a_set():
    rack = "K1 K2 K3 K9 K10 K11 Y8 B8 R8 R3 R4 R5 Y13 B1"
    assert holding(rack, "K4").play_bot(1, level="easy") == draw()
    assert holding(rack, "K4").play_bot(1) == draw("discard")


def test_easy_waits_for_tiles_that_are_gone():
    rack, gone = f"{ELEVEN} R4 Y1 Y2 R6", [[], tiles("Y3 Y3' Y13 Y13'"), [], []]
    assert holding(rack, discards=gone).play_bot(1, level="easy") == discard("R4")


def test_hard_is_played_as_normal():
    hard, normal = Sandbox(Okey, 3), Sandbox(Okey, 3)
    for _ in range(12):
        assert hard.play_bot(hard.turn[0], level="hard") == normal.play_bot(normal.turn[0])


def test_hard_is_not_offered_but_can_be_seated_and_plays_on_after_a_restart(world, room):
    [okey] = room.owner.get("/table-games/games").ok()["games"]
    assert okey["bot_levels"] == ["easy", "normal"]
    table = room.table()
    table.open(room.owner, "okey").ok()
    for position in (2, 3, 4):
        room.owner.put(f"{table.path}/bots/{position}", {"level": "hard"}).ok()
    world.restart()
    room.owner.come_back(room)
    while table.view()["game_view"]["turn"] == 1:
        table.move()
    version = table.summary()["version"]
    world.advance(2)
    assert table.summary()["version"] > version
