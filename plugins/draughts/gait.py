"""How one kind of piece moves, worked out for every square in advance."""

from collections.abc import Mapping, Sequence

from oyunhane.plugins.draughts.board import Direction, Path, mask_of, ray

# The squares of a ray, and for each way of filling them the piece that can be jumped (0 for none)
# with the lane behind it. One look-up then replaces a walk along the ray.
Sight = tuple[int, Mapping[int, tuple[int, int]]]
# A square to stop on as one byte, its bit, and the rays along which a capture may go on from there.
Stop = tuple[bytes, int, tuple[Sight, ...]]


class Gait:
    """A man of one colour, or a king.

    A lane is the run of squares where a piece may stop after jumping a given square in a given
    direction. Lanes 0 to 63 are the single squares where a capture begins.
    """

    def __init__(
        self, steps: Sequence[Direction], jumps: Sequence[Direction], *, flies: bool
    ) -> None:
        self._reach = reach = 7 if flies else 1
        self._jumps = jumps
        self.slides = tuple(
            tuple(ray(square, direction)[:reach] for direction in steps) for square in range(64)
        )
        self.leaps = tuple(
            {direction: ray(square, direction)[: reach + 1] for direction in jumps}
            for square in range(64)
        )
        self.targets = tuple(
            sum(mask_of(line[:-1]) for line in leaps.values()) for leaps in self.leaps
        )
        self.lanes = self._lanes()

    def _lanes(self) -> tuple[tuple[Stop, ...], ...]:
        sights = [
            {way: self._sight(line, way) for way, line in leaps.items() if len(line) > 1}
            for leaps in self.leaps
        ]

        def stop(square: int, *barred: Direction) -> Stop:
            onward = tuple(sight for way, sight in sights[square].items() if way not in barred)
            return bytes([square]), 1 << square, onward

        lanes: list[tuple[Stop, ...]] = [(stop(square),) for square in range(64)]
        for way in self._jumps:
            back = (-way[0], -way[1])
            for jumped in range(64):
                line = ray(jumped, way)[: self._reach]
                # Going straight on takes the same piece from any stop, so only the first tries.
                first = [stop(square, back) for square in line[:1]]
                lanes.append((*first, *(stop(square, back, way) for square in line[1:])))
        return tuple(lanes)

    def _sight(self, line: Path, way: Direction) -> Sight:
        lanes_from = 64 * (1 + self._jumps.index(way))
        jumps = {0: (0, 0)}
        behind = 0
        for square in reversed(line):
            bit = 1 << square
            for filled in list(jumps):
                open_behind = behind and not filled & behind
                jumps[filled | bit] = (bit, lanes_from + square) if open_behind else (0, 0)
            behind = bit
        return mask_of(line), jumps
