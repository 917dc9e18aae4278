"""The processes in which bots search, under a real server. These tests need Linux."""

import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import gevent.queue
import pytest

from oyunhane.plugins.bots.pool import ProcessPool
from tests.support.engines import FAULTS, scripted_engine
from tests.support.live import until


@pytest.fixture
def config():
    return {"tables": {"bot_delay_ms": 0}, "plugins": {"enabled": ["chess", "tavla"]}}


def against(room, level, game="tavla", slot="T01", **fields):
    """A table at which the bot is on turn, or has been."""
    table, person = room.table(slot), room.enter()
    table.open(person, game, "slow", **fields).ok()
    person.put(f"{table.path}/bots/3", {"level": level}).ok()
    if table.legal(person)["actions"]:
        table.move()
    return table


def await_the_bot(table):
    until(lambda: table.legal(table.players[1])["actions"])


def play_until(table, condition):
    """A roll can pass with no search, and on a busy machine a search can come too late."""

    def attempt():
        if not (answer := condition()) and table.legal(table.players[1])["actions"]:
            table.move()
        return answer

    return until(attempt)


def pool_of(live):
    (worker,) = live.workers
    return [int(pid) for pid in Path(f"/proc/{worker}/task/{worker}/children").read_text().split()]


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_match_is_searched_in_one_low_priority_process_that_is_replaced_when_lost(
    make_live, config
):
    live = make_live(config, env={"OYUNHANE_MAIL_PASSWORD": "hunter2"})
    assert pool_of(live) == []
    table = against(live.room(), "hard", options={"points": 3})
    [first] = play_until(table, lambda: pool_of(live))
    await_the_bot(table)
    assert os.getpriority(os.PRIO_PROCESS, first) == 19
    assert b"hunter2" not in Path(f"/proc/{first}/environ").read_bytes()
    os.kill(first, signal.SIGKILL)
    until(lambda: not is_running(first))
    play_until(table, lambda: set(pool_of(live)) - {first})
    await_the_bot(table)
    assert len(pool_of(live)) == 1
    assert " ERROR " not in live.log


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_the_pool_and_a_hanging_engine_go_when_the_server_does(make_live, config, tmp_path, ending):
    engine = scripted_engine(tmp_path, FAULTS["tavla"]["thinks for ever"])
    live = make_live({**config, "bots": {"engines": {"tavla": engine}}})
    table, started = against(live.room(), "master"), tmp_path / "engine.pid"
    engines = play_until(table, lambda: started.exists() and started.read_text().split())
    pids = [*engines, *pool_of(live)]
    os.kill(live.process.pid, ending)
    until(lambda: not any(map(is_running, pids)))


def test_a_process_that_dies_in_a_search_takes_its_engine_along_and_costs_one_move(
    make_live, config, tmp_path
):
    engine = scripted_engine(tmp_path, "kill -9 $PPID; exec sleep 60")
    live = make_live({**config, "bots": {"engines": {"chess": engine}}})
    table = against(live.room(), "master", "chess")
    play_until(table, lambda: "process was lost" in live.log)
    await_the_bot(table)
    until(lambda: not is_running((tmp_path / "engine.pid").read_text().split()[0]))


def test_work_that_can_wait_goes_behind_searches_that_were_asked_for_later():
    clock = SimpleNamespace(now=lambda: 0, call_at=lambda at, work: work())
    pool, answers = ProcessPool(1, clock), gevent.queue.Queue()
    for piece in (1, 2):
        pool.ask_behind(partial(dict, piece=piece), answers.put)
    gevent.sleep()  # The first piece is now in the process.
    assert pool.ask(SimpleNamespace(make=partial(dict, search=1)), 1, answers.put)
    try:
        assert [answers.get() for _ in range(3)] == [{"piece": 1}, {"search": 1}, {"piece": 2}]
    finally:
        pool._idle.pop()._kill()


def test_with_no_processes_a_hard_bot_still_moves(make_live, config):
    live = make_live({**config, "bots": {"processes": 0}})
    table = against(live.room(), "hard")
    play_until(table, lambda: "pool is full" in live.log)
    await_the_bot(table)
    assert pool_of(live) == []
