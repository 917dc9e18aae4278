"""Tiles, their tokens, and the face that each shows under an indicator."""

from collections.abc import Iterable
from typing import Annotated

from oyunhane.kernel import matching

Tile = int
Tiles = tuple[Tile, ...]
Token = Annotated[str, matching("t(?:[1-9]?[0-9]|10[0-5])")]

# Faces count up by number, then by colour. `Faces` holds the face of every tile, by tile.
Face = int
Faces = tuple[Face, ...]

TILES = range(106)
NUMBERED = range(104)
COLOURS = range(4)
HIGHEST = 13
JOKER = 52

TOKENS = tuple(f"t{tile}" for tile in TILES)


def face_of(colour: int, number: int) -> Face:
    """The number after 13 is 1."""
    return (number - 1) % HIGHEST * 4 + colour


def colour_of(face: Face) -> int:
    return face % 4


def number_of(face: Face) -> int:
    return face // 4 + 1


def faces_under(indicator: Tile) -> Faces:
    """The two jokers show `JOKER`, and the false jokers show the face printed on those."""
    return _FACES[indicator % 52]


def twin_of(tile: Tile) -> Tile:
    """The other copy of a numbered tile."""
    return (tile + len(NUMBERED) // 2) % len(NUMBERED)


def tiles_of(tokens: Iterable[str]) -> Tiles:
    return tuple([int(token[1:]) for token in tokens])


def tokens_of(tiles: Iterable[Tile]) -> tuple[str, ...]:
    return tuple([TOKENS[tile] for tile in tiles])


def without(tiles: Tiles, gone: Iterable[Tile]) -> Tiles:
    unwanted = set(gone)
    return tuple([tile for tile in tiles if tile not in unwanted])


def _faces(indicator: Tile) -> Faces:
    wild = face_of(indicator // 13, indicator % 13 + 2)
    printed = [face_of(tile % 52 // 13, tile % 13 + 1) for tile in NUMBERED]
    return (*(JOKER if face == wild else face for face in printed), wild, wild)


_FACES = tuple(_faces(indicator) for indicator in range(52))
