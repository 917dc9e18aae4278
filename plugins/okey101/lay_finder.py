"""What a player on turn could lay, worked out from their view."""

from collections.abc import Iterator
from copy import copy
from itertools import chain
from math import inf
from typing import NamedTuple, Self, TypeVar, get_args

from oyunhane.plugins.kits.tiles.faces import (
    JOKER,
    TOKENS,
    Face,
    Tile,
    Tiles,
    number_of,
    tokens_of,
    without,
)
from oyunhane.plugins.kits.tiles.melds import pairs_in
from oyunhane.plugins.kits.tiles.search import Search, shapes_by_face
from oyunhane.plugins.okey101.melds import End, Meld
from oyunhane.plugins.okey101.state import RACK_SIZE, Settings
from oyunhane.plugins.okey101.wire import (
    MAX_LIST_LENGTH,
    Addition,
    Laying,
    Okey101View,
    OpeningMinimum,
    Swap,
)

LayingT = TypeVar("LayingT", bound=Laying)

BY_POINTS = shapes_by_face(sum, high_one=False)
BY_TILES = shapes_by_face(len, high_one=False)
ENDS: tuple[End, ...] = get_args(End)


class Extension(NamedTuple):
    meld_id: int
    tiles: Tiles
    at: End


class LayChoice(NamedTuple):
    """One legal action's new melds and additions."""

    melds: list[Tiles]
    extensions: list[Extension]

    @property
    def tiles(self) -> list[Tile]:
        return list(chain(*self.melds, *(extension.tiles for extension in self.extensions)))

    def action(self, kind: type[LayingT]) -> LayingT:
        add = tuple(
            Addition(extension.meld_id, tokens_of(extension.tiles), extension.at)
            for extension in self.extensions
        )
        return kind(tuple(map(tokens_of, self.melds)), add)


class LayFinder:
    """With no budget, this finds an opening, an addition or a take whenever there is one."""

    def __init__(self, view: Okey101View, settings: Settings, budget: float = inf) -> None:
        assert view.turn
        self.view = view
        self.minimum = OpeningMinimum(settings.opening_points, settings.opening_pairs)
        if view.opening_minimum:
            self.minimum = view.opening_minimum[view.turn - 1]
        self.faces, self.rack, self.table = view.faces, view.held, view.laid
        self.opened = view.opened[view.turn - 1]
        self.search = Search(self.faces, BY_POINTS, budget * 3 / 4)
        self._going_out = Search(self.faces, BY_TILES, budget / 4)
        self._may_add = self.opened != "none" and (
            settings.add_on_opening_turn or not view.just_opened
        )

    @property
    def cut_short(self) -> bool:
        """Whether the budget ran out, so that something may have been missed."""
        return self.search.spent or self._going_out.spent

    def lays(self) -> list[LayChoice]:
        """The openings, sets first. After one, the ways to lay as much as possible."""
        rack = self.rack
        if self.opened == "none":
            return list(self._openings(rack, None))
        melds = self._sets(rack, None) or self._pairs(rack, None)
        extensions = self._extensions(rack)
        choices = [LayChoice(melds, self._extensions(without(rack, chain(*melds))))]
        if melds and extensions:
            rest = without(rack, LayChoice([], extensions).tiles)
            choices.append(LayChoice(self._sets(rest, None) or self._pairs(rest, None), extensions))
        plain = tuple(tile for tile in rack if self.faces[tile] != JOKER)
        if melds and plain != rack and self.opened == "sets":
            # The jokers may free more tiles on the table than in new melds.
            melds = self.search.cover(plain).melds
            choices.append(LayChoice(melds, self._extensions(without(rack, chain(*melds)))))
        return [choice for choice in choices if choice.tiles]

    def single_additions(self) -> list[LayChoice]:
        """Each tile, at each end of a meld where it fits."""
        if not self._may_add or len(self.rack) == 1:
            return []
        return [
            LayChoice([], [Extension(meld_id, (tile,), at)])
            for meld_id, at, gaps in self._gaps(self.table)
            for tile in self.rack
            if self.faces[tile] in gaps or self.faces[tile] == JOKER
        ]

    def swaps(self) -> Iterator[tuple[Swap, Self]]:
        """Each swap for a laid joker, with a finder for what could be laid after it."""
        if self.opened == "none" or self.view.just_opened:
            return
        for meld_id, meld in enumerate(self.table):
            for tile in self.rack if JOKER in map(self.faces.__getitem__, meld.tiles) else ():
                if swapped := meld.swapped(tile, self.faces):
                    after = copy(self)
                    after.table = list(self.table)
                    after.table[meld_id], joker = swapped
                    after.rack = (*without(self.rack, [tile]), joker)
                    yield Swap(meld_id, TOKENS[tile]), after

    def takes(self) -> list[LayChoice]:
        """The ways to use the discard on offer."""
        taken = self.view.offered
        rack = (*self.rack, taken)
        if self.opened == "none":
            return list(self._openings(rack, taken))
        choices = [LayChoice(melds(rack, taken), []) for melds in (self._sets, self._pairs)]
        choices += [LayChoice([], [extension]) for extension in self._extensions_reaching(taken)]
        return [choice for choice in choices if 0 < len(choice.tiles) < len(rack)]

    def _openings(self, rack: Tiles, using: Tile | None) -> Iterator[LayChoice]:
        needed, full = self.minimum.points, len(rack) > RACK_SIZE
        plan = self.search.plan(rack, using, enough=0 if full else needed)
        numbers = [number_of(self.faces[tile]) for tile in rack if self.faces[tile] != JOKER]
        if len(plan.tiles) == RACK_SIZE:
            yield LayChoice(plan.melds, [])
        elif (
            full
            # No split can lay the whole rack unless the best one is worth nearly all of it.
            and plan.worth >= sum(numbers) - max(numbers)
            and (whole := self._going_out.plan(rack, using)).worth == RACK_SIZE
        ):
            yield LayChoice(whole.melds, [])
        elif plan.worth >= needed:
            yield LayChoice(plan.melds, [])
        pairs = self._pairs(rack, using)
        if len(pairs) >= self.minimum.pairs:
            yield LayChoice(pairs, [])

    def _sets(self, rack: Tiles, using: Tile | None) -> list[Tiles]:
        return [] if self.opened == "pairs" else self.search.plan(rack, using).melds

    def _pairs(self, rack: Tiles, using: Tile | None) -> list[Tiles]:
        if self.opened == "sets" and "pairs" not in self.view.opened:
            return []
        if using is None:
            return pairs_in(rack, self.faces)[: (len(rack) - 1) // 2]
        others, face = without(rack, [using]), self.faces[using]
        partners = [t for t in others if face == JOKER or self.faces[t] in (face, JOKER)]
        choices = [
            [(partner, using), *self._pairs(without(others, [partner]), None)]
            for partner in sorted(partners, key=self.faces.__getitem__)
            if len(others) > 1
        ]
        return max(choices, key=len, default=[])

    def _gaps(self, table: list[Meld]) -> Iterator[tuple[int, End, list[Face]]]:
        for meld_id, meld in enumerate(table):
            for at in ENDS if meld.kind == "run" else ENDS[1:]:
                if gaps := meld.gaps(self.faces, at):
                    yield meld_id, at, gaps

    def _extensions(self, rack: Tiles) -> list[Extension]:
        """Add tile after tile, keeping one to discard. A joker goes only when nothing else will."""
        table, extensions = list(self.table), list[Extension]()
        while self._may_add and len(rack) > 1 and len(extensions) < MAX_LIST_LENGTH:
            extension = self._next_extension(table, rack)
            if extension is None:
                break
            longer = table[extension.meld_id].extended(extension.tiles, extension.at, self.faces)
            assert longer
            table[extension.meld_id], rack = longer, without(rack, extension.tiles)
            extensions.append(extension)
        return extensions

    def _next_extension(self, table: list[Meld], rack: Tiles) -> Extension | None:
        held = {self.faces[tile]: tile for tile in rack}
        ends = list(self._gaps(table))
        plain = [Extension(i, (held[f],), at) for i, at, gaps in ends for f in gaps if f in held]
        if plain or JOKER not in held:
            # A run first, since it can then take the next tile too.
            return max(
                plain, key=lambda extension: table[extension.meld_id].kind == "run", default=None
            )

        def frees_a_tile(extension: Extension) -> bool:
            longer = table[extension.meld_id].extended(extension.tiles, extension.at, self.faces)
            return bool(longer and held.keys() & longer.gaps(self.faces, extension.at))

        wild = [Extension(meld_id, (held[JOKER],), at) for meld_id, at, _ in ends]
        return max(wild, key=frees_a_tile, default=None)

    def _extensions_reaching(self, taken: Tile) -> Iterator[Extension]:
        """Add the taken tile, after whichever of the rack's own lead up to it."""
        for meld_id, at, gaps in self._gaps(self.table):
            meld, between = self.table[meld_id], list[Tile]()
            while gaps and self.faces[taken] not in (*gaps, JOKER):
                fit = [t for t in without(self.rack, between) if self.faces[t] in (*gaps, JOKER)]
                if not fit:
                    break
                between.append(min(fit, key=self.faces.__getitem__))
                meld = meld.extended((between[-1],), at, self.faces) or meld
                gaps = meld.gaps(self.faces, at)
            if meld.extended((taken,), at, self.faces):
                tiles = (*between, taken)
                yield Extension(meld_id, tiles[::-1] if at == "start" else tiles, at)
