"""Collecting garbage without stalling a crowded server."""

import gc
import sys

NEVER = 2**30
YOUNG_OBJECTS = 20_000  # Python's 700 would be passed by every group of moves.
GROWTH = 1.25
BLOCKS_PER_CONNECTION = 250  # A player at a table, with the account and the session, has fewer.


class GarbageCollector:
    """Python's own schedule suits a heap that grows, and a move frees as much as it makes.

    So young objects pile up uncounted until one pass over them takes 100 ms, while each that lives
    to be old counts as growth and brings on a full pass, which takes 400 ms with 10,000 sockets.
    """

    def __init__(self) -> None:
        gc.freeze()  # Loaded code would otherwise lengthen every full pass.
        gc.set_threshold(YOUNG_OBJECTS, NEVER, NEVER)
        self._blocks, self._connections = sys.getallocatedblocks(), 0

    def collect_young(self) -> None:
        gc.collect(1)

    def collect_if_grown(self, connections: int) -> None:
        """Growth that new connections explain is no sign of garbage."""
        blocks = sys.getallocatedblocks()
        explained = max(0, connections - self._connections) * BLOCKS_PER_CONNECTION
        if blocks > self._blocks * GROWTH + explained:
            gc.collect()
            self._blocks, self._connections = sys.getallocatedblocks(), connections
        elif blocks < self._blocks:
            self._blocks, self._connections = blocks, connections
