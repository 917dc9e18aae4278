"""Collecting garbage without stalling a crowded server."""

import gc
import sys

NEVER = 2**30
YOUNG_OBJECTS = 20_000  # Python's 700 would be passed by every group of moves.
GROWTH = 1.25


class GarbageCollector:
    """Python's own schedule suits a heap that grows, and a move frees as much as it makes.

    So young objects pile up uncounted until one pass over them takes 100 ms, while each that lives
    to be old counts as growth and brings on a full pass, which takes 400 ms with 10,000 sockets.
    """

    def __init__(self) -> None:
        gc.freeze()  # Loaded code would otherwise lengthen every full pass.
        gc.set_threshold(YOUNG_OBJECTS, NEVER, NEVER)
        self._blocks = sys.getallocatedblocks()

    def collect_young(self) -> None:
        gc.collect(1)

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._blocks * GROWTH:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
