import gc
import sys
import weakref

import pytest

from oyunhane.kernel.wire.garbage import GROWTH, GarbageCollector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    yield GarbageCollector()
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown(collector):
    held = Ring()
    old, young = weakref.ref(held), weakref.ref(Ring())
    collector.collect_young()
    assert young() is None

    del held
    collector.collect_young()
    collector.collect_if_grown(0)
    assert old() is not None

    ballast = [object() for _ in range(int(sys.getallocatedblocks() * (GROWTH - 0.9)))]
    collector.collect_if_grown(connections=len(ballast) // 100)
    assert old() is not None
    collector.collect_if_grown(0)
    assert old() is None
    del ballast
