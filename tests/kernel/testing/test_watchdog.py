"""`check_game` stops a game that loops for ever, and says where."""

import bdb
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat

import pytest
from click.testing import CliRunner

from oyunhane.kernel.testing import CheckFailed, check_game, watchdog
from oyunhane.plugins.authoring.cli import check_game_command
from tests.kernel.cli.installing import install_fixture  # noqa: F401
from tests.kernel.testing.games import Shed, Shedding

SPINNING = """
from tests.kernel.testing.games import Shedding

class Spinning(Shedding):
    kind = "spinning"

    def result(self, state):
        while True: pass

@hookimpl
def games():
    return [Spinning]
"""


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(watchdog, "TICK_SECONDS", 0.005)
    monkeypatch.setattr(watchdog, "MAX_CALL_SECONDS", 0.1)


def spin(*_):
    for _ in count():
        pass


def stopped(**members):
    with pytest.raises(CheckFailed) as caught:
        check_game(type("Variant", (Shedding,), members), games=2, seed=7)
    return caught.value


@pytest.mark.parametrize(
    "method",
    ["__init__", "start", "turn", "apply", "result", "view", "actions", "bot", "expire", "redeal"],
)
def test_a_loop_in_any_method_is_stopped_with_its_line_and_a_script(method):
    def looping(*_):
        spin()

    failed = stopped(**{method: looping})
    here, line = re.escape(__file__), looping.__code__.co_firstlineno + 1
    assert re.fullmatch(
        rf"looping\(\) did not return in 0.1 seconds, and was stopped in "
        rf"spin\(\) \({here}:\d+\), called from looping\(\) \({here}:{line}\)",
        failed.problem,
    )
    assert "table = Sandbox(Variant, seed=7)" in failed.script


def swallow_everything(*_):
    while True:
        try:  # noqa: SIM105
            [].pop()
        except:  # noqa: E722
            pass


def swallow_and_return(self, state):
    try:
        spin()
    except:  # noqa: E722
        return Shedding.result(self, state)


def sleep(*_):
    time.sleep(600)


def backtrack(*_):
    re.match("(a+)+b", "a" * 80)


@pytest.mark.parametrize("result", [swallow_everything, swallow_and_return, sleep, backtrack])
def test_a_call_that_is_hard_to_interrupt_is_stopped(result):
    assert stopped(result=result).problem.startswith(f"{result.__name__}() did not return")


def test_an_endless_list_of_actions_is_stopped():
    failed = stopped(actions=lambda self, view: repeat(Shed(1)))
    assert failed.problem == "actions() lists more than 1,000,000 actions"


def test_many_short_calls_are_not_taken_for_a_loop():
    class Slow(Shedding):
        def start(self, rng):
            time.sleep(0.02)
            return super().start(rng)

    assert check_game(Slow, games=5).games == 5


def test_time_at_a_breakpoint_does_not_count():
    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            time.sleep(0.2)
            self.set_continue()

    class Debugged(Shedding):
        def start(self, rng):
            Debugger().set_trace()
            return super().start(rng)

    assert check_game(Debugged, games=1).games == 1


def test_the_callers_own_alarm_is_put_back():
    def own(*_):
        pass

    handler, timer = signal.signal(signal.SIGALRM, own), signal.setitimer(signal.ITIMER_REAL, 600)
    try:
        stopped(result=spin)
        assert signal.getsignal(signal.SIGALRM) is own
        assert 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= 600
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def test_a_game_can_still_be_checked_in_a_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(check_game, Shedding, 1).result().games == 1


@pytest.mark.parametrize(
    ("source", "where"), [(SPINNING, "result"), ("while True: pass", "<module>")]
)
def test_the_command_prints_where_and_exits_with_1(install, source, where):
    install("spinning", source)
    done = CliRunner().invoke(check_game_command, ["spinning"], catch_exceptions=False)
    assert done.exit_code == 1
    assert re.search(rf"stopped in {where}\(\) \(\S+spinning_plugin.py:\d+\)", done.output)
