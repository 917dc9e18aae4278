"""A real server whose process or disk fails."""

import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from subprocess import PIPE, Popen

import pytest

from tests.bench.crash_loads import Chat, Queue, Takebacks
from tests.bench.crashes import CONFIG, PACKING_AT_ONCE, club_loads, crash, table_loads
from tests.support.live import COMMAND, needed, until
from tests.support.world import World


def test_a_kill_under_load_loses_nothing_that_was_acknowledged(make_live):
    live = make_live(CONFIG, command=PACKING_AT_ONCE)
    counts, lost = crash(live, live, Random(1))
    assert all(counts.values()) and not lost


def test_the_checks_after_a_kill_notice_a_store_that_has_gone_back(tmp_path):
    with World(tmp_path, CONFIG) as world, closing(sqlite3.connect(":memory:")) as earlier:
        room = world.room()
        loads = [*table_loads(room, Random(1)), *club_loads(room), Queue(world)]
        world.storage.database.connection().backup(earlier)
        for load in loads * 3:
            load.step()
        world.restart()
        assert all(load.is_whole_on(world) for load in loads)
        earlier.backup(world.storage.database.connection())
        world.restart()
        assert not any(load.is_whole_on(world) for load in loads)


def test_a_full_disk_gives_503_and_no_damage(live):
    table = live.room().play("chess", speed="slow")
    before, mover = table.move(), table.mover()
    legal, (worker,) = table.legal(mover), live.workers
    store = live.folder / "data" / "oyunhane.sqlite3"

    resource.prlimit(worker, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = table.act(mover, legal["actions"][0], legal["version"])
    assert refused.refusal == (503, "SERVICE_UNAVAILABLE")
    assert live.stranger.post("/auth/register", {"username": "late"}).status == 503
    assert mover.post("/auth/logout").status == 503
    assert mover.post("/users/@me/delete").status == 503
    assert table.view()["game_view"]["fen"] == before["game_view"]["fen"]
    until(lambda: live.request("GET", "/healthz").status == 503)

    resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    until(lambda: live.request("GET", "/healthz").status == 200)
    after = table.move()
    live.restart()
    assert (
        table.view()["game_view"]["fen"] == after["game_view"]["fen"] != before["game_view"]["fen"]
    )
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.embedded
def test_the_log_is_flushed_while_a_reader_holds_the_checkpoint_back(make_live, tmp_path):
    calls = tmp_path / "system calls"
    tracing = "-f -y --seccomp-bpf -e trace=fsync,fdatasync -o"
    command = [needed("strace"), *tracing.split(), calls, COMMAND]
    live = make_live({"server": {"synchronous": "normal"}}, command=command)

    def flushes():
        return calls.read_text().count("oyunhane.sqlite3-wal>")

    with closing(sqlite3.connect(live.folder / "data" / "oyunhane.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM schema_versions").fetchall()
        before = flushes()
        live.person()
        # One checkpoint can still flush, for the commits that came before the reader.
        until(lambda: flushes() >= before + 3, seconds=15)


@pytest.mark.embedded
def test_nothing_is_sent_between_a_commit_and_its_flush(make_live, tmp_path):
    calls = tmp_path / "system calls"
    tracing = "-ff -y --seccomp-bpf -e trace=fsync,fdatasync,pwrite64,sendto -o"
    live = make_live(CONFIG, command=[needed("strace"), *tracing.split(), calls, COMMAND])
    room = live.room()
    loads = [*table_loads(room, Random(1)), Chat(room), Queue(live)]
    with ThreadPoolExecutor(len(loads)) as pool:
        list(pool.map(lambda load: [load.step() for _ in range(5)], loads))
    live.person().get("/users/@me/export", {"Connection": "close"}).ok()

    threads = (path.read_text() for path in tmp_path.glob("system calls.*"))
    (trace,) = (text for text in threads if "200 OK" in text)
    steps = "".join(
        {"p": "w", "f": "F", "s": "s"}[line[0]]
        for line in trace.splitlines()
        if line.startswith("sendto") or "oyunhane.sqlite3-wal>" in line
    )
    assert steps.count("wFs") > 20 and "ws" not in steps


@pytest.mark.embedded
def test_a_flush_that_fails_is_told_to_nobody_and_the_worker_starts_again(make_live, tmp_path):
    live = make_live()
    person, (worker,) = live.person(), live.workers
    failing = "-e trace=fdatasync -e inject=fdatasync:error=EIO -p"
    with Popen([needed("strace"), *failing.split(), str(worker)], stderr=PIPE) as tracer:
        assert b"attached" in tracer.stderr.readline()
        with suppress(ConnectionError):  # A heartbeat may be first, and the next worker answers.
            person.patch("/users/@me", {"global_name": "Ayşe"}).ok()
            assert worker not in live.workers
        tracer.communicate()
    assert "the disk failed to flush" in live.log
    assert person.get("/users/@me").status == 200


def test_takebacks_last_through_a_restart_at_each_of_their_steps(tmp_path):
    with World(tmp_path, CONFIG) as world:
        load = Takebacks(world.room(), Random(1), over_socket=False)
        for _ in range(22):
            load.step()
            world.restart()
            assert load.is_whole_on(world)
            for person in load.table.players.values():
                person.come_back(load.table.room)
            load.view = load.table.view()
