"""The browser files of two-player boards, for their `Game.board`."""

from oyunhane.plugins.kits.static_files import static_files

_GRID_ONLY = tuple(path for path in static_files(__file__) if path.name.startswith("grid"))

TABLETOP_FILES = tuple(path for path in static_files(__file__) if path not in _GRID_ONLY)
GRID_FILES = (*TABLETOP_FILES, *_GRID_ONLY)
