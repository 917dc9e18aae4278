"""Tables and actions of 101, written in the readable tile notation."""

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import INDICATOR, melds, tile, tiles

WORTH_101 = "Y11 Y12 Y13 | K11 K12 K13 | Y5 K5 R5 | R2' R3' R4' R5'"
WORTH_100 = "Y11 Y12 Y13 | K11 K12 K13 | Y6 K6 R6 | R1' R2' R3' R4'"
FIVE_PAIRS = "Y1 Y1' | B2 B2' | K7 K7' | B9 B9' | B12 B12'"
# Twenty-one tiles, worth 51.
LOW_HAND = "Y1 Y2 Y3 | Y1' Y2' Y3' | B1 B2 B3 | K1 K2 K3 | K1' K2' K3' | R1 R2 R3 | Y5 K5 R5"


def holding(
    rack, *, laid="", opened="none " * 4, offered=None, settings=None, options=None, **more
):
    """Position 1 is on turn, and has yet to draw if a tile is `offered`. 2 owns what is `laid`."""
    written = {
        "indicator": INDICATOR,
        "rack": tiles(rack),
        "melds": [{"owner": 2, "tiles": meld} for meld in melds(laid)],
        "opened": opened.split(),
        **more,
    }
    if offered:
        written |= {"drawn": False, "discards": [[], [], [], tiles(offered)]}
    return Sandbox(Okey101, arrange=written, settings=settings, options=options)


def after_opening(rack, opened="sets sets none none", **more):
    return holding(rack, opened=opened, **more)


def meld(new="", *additions):
    """An addition is `(meld_id, "R8 J", "end")`."""
    add = [{"meld_id": meld_id, "tiles": tiles(text), "at": at} for meld_id, text, at in additions]
    return {"type": "meld", "open": melds(new), "add": add}


def take(new="", *additions):
    return meld(new, *additions) | {"type": "take_discard"}


def swap(meld_id, name):
    return {"type": "swap", "meld_id": meld_id, "tile": tile(name)}


def on_table(table):
    return [laid["tiles"] for laid in table.view(None)["melds"]]
