from weakref import WeakSet

from oyunhane.kernel.store.embedded import MemoryScratch
from oyunhane.kernel.testing.clock import FakeClock


class Value:
    pass


def test_expired_values_are_freed_a_few_at_a_time_and_a_renewed_one_stays():
    clock, held = FakeClock(), WeakSet()
    scratch = MemoryScratch(clock)

    def spend():
        scratch.spend(clock.now(), [("bucket", 1, 1000)])

    for number in range(1000):
        scratch.put(str(number), Value(), 1000)
        held.add(scratch.get(str(number), Value))
    clock.advance(120)
    spend()
    assert 500 < len(held) < 1000
    scratch.put("0", "renewed", 1000)
    for _ in range(20):
        spend()
    assert (len(held), scratch.get("0", str)) == (0, "renewed")
