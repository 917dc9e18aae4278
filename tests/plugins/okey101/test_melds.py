import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import INDICATOR, melds, refusal, tiles
from tests.plugins.okey101.positions import after_opening, meld, on_table
from tests.support.vectors import vectors


def opening_with(indicator, sent, needed):
    """The table after one meld is sent as a whole opening, which needs these points."""
    spare = next(t for t in ("t0", "t1", "t13") if t != indicator and t not in sent)
    table = Sandbox(
        Okey101,
        arrange={"indicator": indicator, "rack": [*sent, spare]},
        settings={"opening_points": needed, "opening_pairs": 1},
    )
    table.act(1, {"type": "meld", "open": [sent]})
    return table


def assert_reads(indicator, sent, kind, points, stored):
    table = opening_with(indicator, sent, points or 1)
    assert table.view(None)["melds"] == [{"id": 0, "owner": 1, "kind": kind, "tiles": stored}]
    if kind != "pair":
        with pytest.raises(RuleViolation, match="open_too_low"):
            opening_with(indicator, sent, points + 1)


@pytest.mark.parametrize("case", vectors("okey101_meld"), ids=lambda case: case["id"])
def test_meld_vectors(case):
    if case["valid"]:
        assert_reads(*(case[key] for key in ("indicator", "tiles", "kind", "points", "stored")))
    else:
        with pytest.raises(RuleViolation, match="invalid_meld"):
            opening_with(case["indicator"], case["tiles"], 1)


@pytest.mark.parametrize(
    ("sent", "kind", "points", "stored"),
    [
        ("R9 R10 J", "run", 30, "R9 R10 J"),
        ("J R9 R10", "run", 27, "J R9 R10"),
        ("R9 R8 J", "run", 24, "J R8 R9"),
        ("R12 R13 J", "run", 36, "J R12 R13"),
        ("R5 J J'", "run", 18, "R5 J J'"),
        ("J R5 J'", "run", 15, "J R5 J'"),
        ("J J' R5", "group", 15, "J J' R5"),
        ("R13 J J'", "group", 39, "R13 J J'"),
        ("R2 R1 J", "run", 6, "R1 R2 J"),
        ("R11 R12 J J'", "run", 46, "J R11 R12 J'"),
    ],
)
def test_jokers_take_the_first_reading_that_works(sent, kind, points, stored):
    assert_reads(INDICATOR, tiles(sent), kind, points, tiles(stored))


@pytest.mark.parametrize(
    ("laid", "added", "at"),
    [
        ("R5 R6 R7", "R3 R4", "start"),
        ("R5 R6 R7", "R8 J", "end"),
        ("R5 R6 J", "R8", "end"),
        ("Y10 Y11 J", "Y9", "start"),
        ("Y10 Y11 J", "Y13", "end"),
        ("B3 B4 B5'", "F", "end"),
        ("Y9 B9 K9", "R9", "start"),
        ("Y9 B9 K9", "J", "end"),
        ("Y9 J K9", "B9", "end"),
        ("Y9 J K9", "R9", "end"),
    ],
)
def test_tiles_join_a_meld_as_written(laid, added, at):
    table = after_opening(f"{added} K1", laid=laid)
    table.act(1, meld("", (0, added, at)))
    assert on_table(table) == melds(f"{added} {laid}" if at == "start" else f"{laid} {added}")
    assert table.view(None)["melds"][0]["owner"] == 2


@pytest.mark.parametrize(
    ("laid", "added", "at"),
    [
        ("R5 R6 R7", "R4 R3", "start"),
        ("R5 R6 R7", "R8", "start"),
        ("R5 R6 R7", "K8", "end"),
        ("R5 R6 R7", "F", "end"),
        ("R5 R6 J", "R7", "end"),
        ("Y10 Y11 J", "Y8", "start"),
        ("R11 R12 R13", "R1", "end"),
        ("R11 R12 R13", "J", "end"),
        ("R1 R2 R3", "J", "start"),
        ("R5 J J'", "K5", "end"),
        ("Y9 B9 K9", "K9'", "end"),
        ("Y9 B9 K9", "R9 J", "end"),
        ("Y9 B9 K9 J", "R9", "end"),
        ("Y9 Y9'", "J", "end"),
    ],
)
def test_tiles_that_do_not_fit_cannot_be_added(laid, added, at):
    table = after_opening(f"{added} K1", laid=laid)
    assert refusal(table, meld("", (0, added, at))) == "cannot_add"


def test_additions_see_the_new_melds_and_the_additions_before_them():
    table = after_opening("R8 R9 K1 K2 K3 K4 Y13", laid="R5 R6 R7")
    assert refusal(table, meld("", (0, "R9", "end"), (0, "R8", "end"))) == "cannot_add"
    table.act(1, meld("K1 K2 K3", (0, "R8", "end"), (1, "K4", "end"), (0, "R9", "end")))
    assert on_table(table) == melds("R5 R6 R7 R8 R9 | K1 K2 K3 K4")
