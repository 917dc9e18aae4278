"""Who plays with whom. Partners sit opposite each other."""

from oyunhane.plugins.kits.tiles.hand import POSITIONS

SIDES = ((1, 3), (2, 4))


def side_of(position: int, partners: bool) -> tuple[int, ...]:
    return SIDES[(position - 1) % 2] if partners else (position,)


def opponents_of(position: int, partners: bool) -> tuple[int, ...]:
    return tuple(other for other in POSITIONS if other not in side_of(position, partners))
