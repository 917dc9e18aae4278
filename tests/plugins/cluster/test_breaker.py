import pytest

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import Breaker


def test_after_a_failure_one_caller_tries_and_the_others_are_refused_without_waiting():
    breaker = Breaker("Redis", 8)
    breaker.trip(OSError("no answer\nand a detail"))
    for _ in range(2):
        with pytest.raises(TimeoutError), breaker.probing():
            with pytest.raises(Unavailable, match=r"^Redis: no answer$"), breaker.probing():
                pass
            raise TimeoutError
    with breaker.probing():
        pass
    with breaker.probing(), breaker.probing():
        pass
