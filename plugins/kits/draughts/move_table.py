"""How one kind of piece moves, worked out for every square in advance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from oyunhane.plugins.kits.draughts.board import Direction, Path, mask_of, ray

# A ray's squares, and a mapping from the occupied ones to the piece that can be jumped (0 for none)
# and the landing behind it. One look-up then replaces a walk along the ray.
JumpLookup = tuple[int, Mapping[int, tuple[int, int]]]
# A square to stop on as one byte, its bit, and the rays along which a capture may go on from there.
Stop = tuple[bytes, int, tuple[JumpLookup, ...]]


class MoveTable:
    """The steps and jumps of a man of one colour, or of a king.

    A landing is the run of squares where a piece may stop after jumping a given square in a given
    direction. Landings 0 to 63 are the single squares where a capture begins.
    """

    def __init__(
        self, steps: Sequence[Direction], jumps: Sequence[Direction], *, long_range: bool
    ) -> None:
        self._reach = reach = 7 if long_range else 1
        self._jumps = jumps
        self.step_rays = tuple(
            tuple(ray(square, direction)[:reach] for direction in steps) for square in range(64)
        )
        self.jump_rays = tuple(
            {direction: ray(square, direction)[: reach + 1] for direction in jumps}
            for square in range(64)
        )
        self.targets = tuple(
            sum(mask_of(line[:-1]) for line in jump_rays.values()) for jump_rays in self.jump_rays
        )
        self.landings = self._landings()
        self.short_jumps = self._short_jumps()

    def _short_jumps(self) -> list[tuple[int, int]]:
        """Each direction as a distance in bits, with the squares that a jump along it can leave."""
        starts = defaultdict(list)
        for square, rays in enumerate(self.jump_rays):
            for line in rays.values():
                if len(line) > 1:
                    starts[line[0] - square].append(square)
        return [(step, mask_of(squares)) for step, squares in starts.items()]

    def _landings(self) -> tuple[tuple[Stop, ...], ...]:
        lookups = [
            {
                direction: self._jump_lookup(line, direction)
                for direction, line in jump_rays.items()
                if len(line) > 1
            }
            for jump_rays in self.jump_rays
        ]

        def stop(square: int, *excluded: Direction) -> Stop:
            onward = tuple(
                lookup for direction, lookup in lookups[square].items() if direction not in excluded
            )
            return bytes([square]), 1 << square, onward

        landings: list[tuple[Stop, ...]] = [(stop(square),) for square in range(64)]
        for direction in self._jumps:
            back = (-direction[0], -direction[1])
            for jumped in range(64):
                line = ray(jumped, direction)[: self._reach]
                # Going straight on takes the same piece from every stop, so try it from the first.
                first = [stop(square, back) for square in line[:1]]
                landings.append((*first, *(stop(square, back, direction) for square in line[1:])))
        return tuple(landings)

    def _jump_lookup(self, line: Path, direction: Direction) -> JumpLookup:
        first_landing = 64 * (1 + self._jumps.index(direction))
        jumps = {0: (0, 0)}
        behind = 0
        for square in reversed(line):
            bit = 1 << square
            for filled in list(jumps):
                open_behind = behind and not filled & behind
                jumps[filled | bit] = (bit, first_landing + square) if open_behind else (0, 0)
            behind = bit
        return mask_of(line), jumps
