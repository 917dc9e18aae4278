import gevent
import pytest

from oyunhane.kernel import Unavailable
from oyunhane.plugins.cluster.breaker import Breaker


def test_after_a_failure_one_caller_tries_and_the_others_are_refused_without_waiting():
    breaker = Breaker("PostgreSQL", 8)
    breaker.trip(OSError("no answer\nand a detail"))
    for _ in range(2):
        with pytest.raises(TimeoutError), breaker.probing():
            with pytest.raises(Unavailable, match=r"^PostgreSQL: no answer$"), breaker.probing():
                pass
            raise TimeoutError
    with breaker.probing():
        pass
    with breaker.probing(), breaker.probing():
        pass


def test_a_free_slot_goes_to_whoever_has_waited_longest():
    breaker, served = Breaker("PostgreSQL", 1), []

    def use(name):
        breaker.acquire()
        served.append(name)
        breaker.release()

    breaker.acquire()
    waiter = gevent.spawn(use, "waiter")
    gevent.sleep()
    breaker.release()
    use("newcomer")
    waiter.join()
    assert served == ["waiter", "newcomer"]
