"""Pairs, groups and runs, judged with their tiles in any order."""

from collections.abc import Sequence

from oyunhane.plugins.kits.tiles.faces import (
    COLOURS,
    HIGHEST,
    JOKER,
    Face,
    Faces,
    Tile,
    Tiles,
    colour_of,
    number_of,
)


def is_pair(meld: Sequence[Face]) -> bool:
    return len(meld) == 2 and (meld[0] == meld[1] or JOKER in meld)


def is_group(meld: Sequence[Face]) -> bool:
    plain = [face for face in meld if face != JOKER]
    return (
        3 <= len(meld) <= len(COLOURS)
        and len(set(map(number_of, plain))) == 1
        and len(set(plain)) == len(plain)
    )


def is_run(meld: Sequence[Face], *, high_one: bool) -> bool:
    """With `high_one`, a 1 may follow 13 and end the run."""
    plain = [face for face in meld if face != JOKER]
    if not 3 <= len(meld) <= HIGHEST or len(set(map(colour_of, plain))) != 1:
        return False
    low = set(map(number_of, plain))
    high = {HIGHEST + 1 if number == 1 and high_one else number for number in low}
    return len(low) == len(plain) and any(max(read) - min(read) < len(meld) for read in (low, high))


def pairs_in(rack: Tiles, faces: Faces) -> list[Tiles]:
    """As many pairs as the rack makes, twins first. Jokers go to the highest single tiles."""
    pairs: list[Tiles] = []
    singles: dict[Face, Tile] = {}
    jokers = [tile for tile in rack if faces[tile] == JOKER]
    for tile in rack:
        if faces[tile] in singles:
            pairs.append((singles.pop(faces[tile]), tile))
        elif faces[tile] != JOKER:
            singles[faces[tile]] = tile
    partners = [singles[face] for face in sorted(singles, reverse=True)]
    if len(jokers) == 2 and not partners:
        return [*pairs, tuple(jokers)]
    return [*pairs, *zip(partners, jokers, strict=False)]
