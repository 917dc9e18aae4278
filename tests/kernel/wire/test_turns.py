"""The order in which waiting work runs. Work takes time only on a clock that the test moves."""

from contextlib import ExitStack

import gevent.socket
import pytest
from gevent.event import Event

from oyunhane.kernel import ApiError
from oyunhane.kernel.wire import turns as module
from oyunhane.kernel.wire.loop import LoopClock
from oyunhane.kernel.wire.turns import MAX_CROWD_RUNNING, SLICE_SECONDS, Turns


class Loop:
    def __init__(self):
        self.now, self.ran, self.turns = 1.0, [], Turns()

    def work(self, name, seconds=SLICE_SECONDS, steps=1, **how):
        """The caller is the name's first letter."""

        def run():
            with self.turns.turn(name[0], **{"crowd": False, "refusable": False, **how}):
                for _ in range(steps):
                    self.turns.pause()
                    self.now += seconds
                    self.ran.append(name)

        return gevent.spawn(run)

    def finish(self, *works):
        gevent.joinall(works, timeout=10, raise_error=True)
        return " ".join(self.ran)


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    monkeypatch.setattr(module, "monotonic", lambda: loop.now)
    return loop


def test_one_callers_queue_takes_turns_with_the_others(loop):
    works = map(loop.work, ["a1", "a2", "a3", "b1", "b2", "c1"])
    assert loop.finish(*works) == "a1 b1 c1 a2 b2 a3"


def test_long_work_lets_others_in_and_ends_before_its_callers_next_begins(loop):
    works = loop.work("a1", steps=3), loop.work("a2"), loop.work("b1")
    assert loop.finish(*works) == "a1 b1 a1 a1 a2"


def test_a_whole_crowd_gets_no_more_turns_than_everybody_else(loop):
    crowd = [loop.work(name, crowd=True) for name in "pqrs"]
    assert loop.finish(*crowd, loop.work("a1"), loop.work("a2")) == "a1 p a2 q r s"


def test_a_socket_that_is_ready_is_read_after_one_slice_of_a_long_queue(loop):
    ours, theirs = gevent.socket.socketpair()

    def send():
        with loop.turns.turn("a", crowd=False, refusable=False):
            theirs.send(b"move")

    with ours, theirs:
        reader = gevent.spawn(lambda: loop.ran.append(ours.recv(4).decode()))
        works = gevent.spawn(send), *map(loop.work, ["a1", "a2", "a3"])
        assert loop.finish(reader, *works) == "a1 move a2 a3"


def test_only_a_few_of_a_crowd_wait_for_storage_at_once(loop):
    answered = Event()

    def arrive():
        with loop.turns.turn("p", crowd=True, refusable=False):
            loop.ran.append("p")
            answered.wait()

    crowd = [gevent.spawn(arrive) for _ in range(10)]
    loop.finish(loop.work("a1"), loop.work("a2", steps=9))
    assert loop.ran.count("p") == MAX_CROWD_RUNNING
    answered.set()
    assert loop.finish(*crowd).count("p") == 10


def test_a_newcomer_is_refused_while_the_crowd_waits_over_five_seconds(loop):
    crowd = [loop.work("p", seconds=2, crowd=True) for _ in range(6)]
    crowd[3].join()
    with pytest.raises(ApiError) as refused, loop.turns.turn("q", crowd=True, refusable=True):
        pass
    assert (refused.value.status, refused.value.headers) == (503, {"Retry-After": "5"})
    loop.finish(*crowd)
    assert loop.finish(loop.work("q", crowd=True, refusable=True)).endswith("p q")


def test_work_waits_for_the_rest_of_its_pass():
    clock, order = LoopClock(), []

    def serve(sock):
        sock.recv(1)
        order.append("read")
        clock.loop.wait_for_pass()
        order.append("write")

    with ExitStack() as stack:
        pairs = [list(map(stack.enter_context, gevent.socket.socketpair())) for _ in range(3)]
        servers = [gevent.spawn(serve, ours) for ours, _ in pairs]
        gevent.sleep(0)
        for _, theirs in pairs:
            theirs.send(b"x")
        gevent.joinall(servers, timeout=10, raise_error=True)
    assert order == ["read"] * 3 + ["write"] * 3
