"""What both okey games share: tiles, the turn of drawing and discarding, and the meld search."""

from oyunhane.plugins.kits.static_files import static_files

TILE_FILES = static_files(__file__)
