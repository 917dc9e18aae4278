"""How a sent meld is read, and what fits one on the table."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from oyunhane.plugins.kits.tiles.faces import (
    COLOURS,
    HIGHEST,
    JOKER,
    Face,
    Faces,
    Tile,
    Tiles,
    colour_of,
    face_of,
    number_of,
    tiles_of,
)
from oyunhane.plugins.kits.tiles.melds import is_group, is_pair, is_run

Kind = Literal["run", "group", "pair"]
End = Literal["start", "end"]


class Meld(Struct, frozen=True, array_like=True):
    """A run is kept ascending, so any plain tile in it fixes what its jokers stand for."""

    owner: int
    kind: Kind
    tiles: Tiles

    def points(self, faces: Faces) -> int:
        if self.kind == "pair":
            return 0
        index, face = _first_plain(self.tiles, faces)
        first, size = number_of(face) - index, len(self.tiles)
        return sum(range(first, first + size)) if self.kind == "run" else number_of(face) * size

    def gaps(self, faces: Faces, at: End) -> list[Face]:
        """The faces that fit at one end. A joker fits wherever some face does."""
        if self.kind == "pair":
            return []
        if self.kind == "run":
            index, face = _first_plain(self.tiles, faces)
            number = number_of(face) - index + (-1 if at == "start" else len(self.tiles))
            return [face_of(colour_of(face), number)] if 1 <= number <= HIGHEST else []
        if len(self.tiles) == len(COLOURS):
            return []
        return self._missing_colours(faces)

    def extended(self, tiles: Tiles, at: End, faces: Faces) -> "Meld | None":
        """The meld with these tiles, as written, at one end. None if they do not fit."""
        meld = self
        for tile in reversed(tiles) if at == "start" else tiles:
            gaps = meld.gaps(faces, at)
            if not gaps or faces[tile] not in (*gaps, JOKER):
                return None
            longer = (tile, *meld.tiles) if at == "start" else (*meld.tiles, tile)
            meld = Meld(self.owner, self.kind, longer)
        return meld

    def swapped(self, tile: Tile, faces: Faces) -> "tuple[Meld, Tile] | None":
        """The meld with this tile in place of a joker that stands for it, and that joker."""
        for index, joker in enumerate(self.tiles):
            if faces[joker] == JOKER and faces[tile] in self._stands_for(index, faces):
                tiles = (*self.tiles[:index], tile, *self.tiles[index + 1 :])
                return Meld(self.owner, self.kind, tiles), joker
        return None

    def _stands_for(self, index: int, faces: Faces) -> list[Face]:
        """The faces that can replace a joker. In a group of three its colour is still open."""
        if self.kind == "run":
            plain, face = _first_plain(self.tiles, faces)
            return [face_of(colour_of(face), number_of(face) + index - plain)]
        return self._missing_colours(faces) if len(self.tiles) == len(COLOURS) else []

    def _missing_colours(self, faces: Faces) -> list[Face]:
        _, face = _first_plain(self.tiles, faces)
        shown = [faces[tile] for tile in self.tiles]
        group = [face_of(colour, number_of(face)) for colour in COLOURS]
        return [member for member in group if member not in shown]


def read(owner: int, tiles: Tiles, faces: Faces) -> Meld | None:
    """The first reading that works, or None."""
    shown = [faces[tile] for tile in tiles]
    if is_pair(shown):
        return Meld(owner, "pair", tiles)
    group = Meld(owner, "group", tiles) if is_group(shown) else None
    if not is_run(shown, high_one=False):
        return group
    if _ascends(tiles, faces):
        run = Meld(owner, "run", tiles)
        return group if group and group.points(faces) > run.points(faces) else run
    if group:
        return group
    backwards = tiles[::-1]
    return Meld(owner, "run", backwards if _ascends(backwards, faces) else _sorted(tiles, faces))


def read_all(owner: int, sent: Iterable[Iterable[str]], faces: Faces) -> list[Meld]:
    """Those of the sent lists of tokens that are melds."""
    return [meld for tokens in sent if (meld := read(owner, tiles_of(tokens), faces))]


def opening_worth(melds: Iterable[Meld], faces: Faces) -> int:
    """The points of an opening with sets, or the number of pairs in one with pairs."""
    return sum(1 if meld.kind == "pair" else meld.points(faces) for meld in melds)


def penalised_faces(melds: Iterable[Meld], faces: Faces) -> set[Face]:
    """What it costs a penalty to discard: a joker, and whatever fits a meld on the table."""
    gaps = (meld.gaps(faces, "start") + meld.gaps(faces, "end") for meld in melds)
    return {JOKER}.union(*gaps)


def _first_plain(tiles: Sequence[Tile], faces: Faces) -> tuple[int, Face]:
    """The index and face of the first plain tile. A run or group always has one."""
    index = 0
    while faces[tiles[index]] == JOKER:
        index += 1
    return index, faces[tiles[index]]


def _ascends(tiles: Tiles, faces: Faces) -> bool:
    index, face = _first_plain(tiles, faces)
    first = number_of(face) - index
    return 1 <= first <= HIGHEST + 1 - len(tiles) and all(
        faces[tile] == JOKER or number_of(faces[tile]) == number
        for number, tile in enumerate(tiles, first)
    )


def _sorted(tiles: Tiles, faces: Faces) -> Tiles:
    """Jokers fill the gaps, then extend the run upward as far as 13, then downward."""
    plain = {number_of(faces[tile]): tile for tile in tiles if faces[tile] != JOKER}
    jokers = (tile for tile in tiles if faces[tile] == JOKER)
    first = min(*plain, HIGHEST + 1 - len(tiles))
    return tuple(plain[n] if n in plain else next(jokers) for n in range(first, first + len(tiles)))
