"""The browser files that the boards of two-player games share, for their `Game.board`."""

from pathlib import Path

_STATIC = Path(__file__).with_name("static")

TABLETOP = tuple(
    _STATIC / name
    for name in ("tabletop_words.js", "sides.js", "handling.js", "disc.js", "tabletop.css")
)
GRID = (*TABLETOP, _STATIC / "grid.js", _STATIC / "grid_play.js", _STATIC / "grid.css")
