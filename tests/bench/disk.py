"""The longest wait for a move at one table, while others write much or the store is copied.

    bin/bench disk

One real server runs on SQLite. strace holds each of its flushes for 10 ms, as a cheap disk would.
"""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.club import store_of
from tests.bench.crowds.bystanders import playing
from tests.bench.harness import row, verdict
from tests.plugins.lobby.club import LOBBY, Club, wait
from tests.support.live import COMMAND, LiveServer

AT_ONCE, RUNS, MAX_STALL_MS = 20, 5, 50
SLOW_DISK = [
    *("strace", "-f", "--seccomp-bpf", "-o", "/dev/null", "-e", "trace=fsync,fdatasync"),
    *("-e", "inject=fsync,fdatasync:delay_exit=10ms"),
]


@contextmanager
def serving(*prefix):
    with TemporaryDirectory() as folder:
        config = {**LOBBY, "tables": {"bot_delay_ms": 300}}
        server = LiveServer(Path(folder), config, command=[*prefix, COMMAND])
        try:
            yield server
        finally:
            server.kill()


def quiet(server):
    return lambda: time.sleep(1)


def queue(server):
    club = Club(server)
    people = [club.visitor() for _ in range(AT_ONCE)]

    def load():
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(lambda person: wait(person).ok(204), people))
        for person in people:
            person.socket.event("MATCH_FOUND")

    return load


def bots(server):
    """Everyone moves at once, so that the bots of all the tables fall due together."""
    tables = []
    for _ in range(AT_ONCE):
        room = server.room()
        tables.append(room.table())
        tables[-1].open(room.owner, "okey", speed="slow").ok(201)
        for position in (2, 3, 4):
            room.owner.put(f"{tables[-1].path}/bots/{position}").ok()

    def take_turn(table):
        while legal := table.legal(table.room.owner)["actions"]:
            table.act(table.room.owner, legal[0]).ok()

    def load():
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(take_turn, tables))
        time.sleep(2)
        for table in tables:
            table.room.owner.socket.close()

    return load


def backup(mebibytes):
    def prepare(server):
        with store_of(server) as file:
            file.execute("CREATE TABLE IF NOT EXISTS ballast (data BLOB)")
            (made,) = file.execute("SELECT COUNT(*) FROM ballast").fetchone()
            for _ in range(mebibytes * 64 - made):
                file.execute("INSERT INTO ballast VALUES (randomblob(16000))")
        time.sleep(0 if made else 5)  # The server copies all that into the database.
        target = server.folder / "copy.sqlite3"
        target.unlink(missing_ok=True)
        os.sync()
        command = [COMMAND, "backup", "--config", server.config_file, target]
        return lambda: subprocess.run(command, check=True, capture_output=True)

    return prepare


LOADS = (
    ("Nothing else, with a flush of 10 ms", quiet, SLOW_DISK),
    (f"{AT_ONCE} people queue, with a flush of 10 ms", queue, SLOW_DISK),
    (f"{AT_ONCE} tables of bots play, with a flush of 10 ms", bots, SLOW_DISK),
    ("`backup` of 100 MiB", backup(100), ()),
    ("`backup` of 1 GiB", backup(1024), ()),
)


def stall_of(server, prepare):
    load = prepare(server)
    with playing(server) as stall:
        load()
    return stall[0]


def main():
    row("Meanwhile", f"Longest wait: median of {RUNS}", "Worst", "Target", "Verdict")
    row(*["---"] * 5)
    for name, prepare, prefix in LOADS:
        with serving(*prefix) as server:
            stalls = [stall_of(server, prepare) for _ in range(RUNS)]
        usual = median(stalls)
        cells = f"{usual:.0f} ms", f"{max(stalls):.0f} ms", f"{MAX_STALL_MS} ms"
        row(name, *cells, verdict(usual <= MAX_STALL_MS))


if __name__ == "__main__":
    main()
