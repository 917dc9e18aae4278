"""What finished games cost on disk, how fast they open, and whether packing stalls a table.

    bin/bench history [--games 40] [--cluster] [KIND ...]

The games are played through the API on SQLite, ten at a time, with every plugin enabled. Each move
is the game's cheap bot's. Chess is resigned after 80 moves, since that bot drags a game out and a
longer game is cheaper by the move. The size is the growth of the store's used pages, so it has the
indexes, the records, the plugins' rows and the unfilled ends of pages. Openings are CPU time.
`--cluster` gives only the sizes, on PostgreSQL after a VACUUM FULL.
"""

import argparse
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.tables.history import PACK_SECONDS, History
from tests.bench.crowds.bystanders import playing
from tests.bench.harness import row, verdict
from tests.support.cluster import SharedWorld, running_backends
from tests.support.games import play_out, used_bytes
from tests.support.live import LiveServer, until
from tests.support.world import World, every_plugin

MAX_BYTES, MAX_STALL_MS, AT_ONCE, OLD_MOVES = 100, 50, 10, 200_000
# The game, its options, and the number of moves after which it is resigned.
KINDS = {
    "chess": ("chess", {}, 80),
    "dama": ("dama", {}, None),
    "dama_normal": ("dama_normal", {}, None),
    "tavla": ("tavla", {}, None),
    "okey": ("okey", {}, None),
    "okey101": ("okey101", {}, None),
    "callbreak": ("callbreak", {}, None),
    "tavla-match": ("tavla", {"points": 5}, None),
    "okey-match": ("okey", {"points": 20}, None),
    "okey101-match": ("okey101", {"hands": 11}, None),
}


def play(world, name, games, used_bytes=used_bytes):
    """The players of the first table, the number of moves, and how much the store grew."""
    kind, options, most = KINDS[name]
    rooms, rng = [world.room() for _ in range(AT_ONCE)], Random(0)
    seats = len(world.host.games[kind].positions)
    people = [[room.enter() for _ in range(seats)] for room in rooms]
    terms = {"speed": "slow", **({"options": options} if options else {})}

    def play_once():
        tables = [room.play(kind, own, **terms) for room, own in zip(rooms, people, strict=True)]
        moves = play_out(world, tables, rng, most)
        for table in tables:
            for person in table.players.values():
                table.leave(person)
                person.socket.frames.clear()
        return moves

    play_once()  # What is kept once for each table, player or pair is no cost of a game.
    world.advance(60)
    before = used_bytes(world)
    moves = sum(play_once() for _ in range(max(1, games // AT_ONCE // (4 if options else 1))))
    world.advance(60)
    return people[0], moves, used_bytes(world) - before


def opening_ms(person):
    """The first page of the person's latest replay."""
    [latest] = person.get("/users/@me/table-game-replays?limit=1").ok()["replays"]
    path, headers = f"/v1/table-games/replays/{latest['id']}", {"Authorization": person.credential}
    times = []
    for _ in range(100):
        began = time.process_time()
        person.server.request("GET", path, None, headers)
        times.append(time.process_time() - began)
    return median(times) * 1e3


def measure(folder, name, games):
    """The same games are played twice, since rows that are packed late leave no gaps behind."""
    with World(folder / "packed", every_plugin()) as world:
        _, moves, packed = play(world, name, games)
    with patch.object(History, "pack"), World(folder / "rows", every_plugin()) as world:
        (person, *_), few, rows = play(world, name, AT_ONCE)
        before = opening_ms(person)
    shutil.copytree(folder / "rows", folder / "old")
    with World(folder / "rows", every_plugin(), clock=world.clock) as person.server:
        person.server.advance(60)
        after = opening_ms(person)
    sizes = f"{rows / few:,.0f}", f"{packed / moves:.0f}"
    row(name, f"{moves:,}", *sizes, f"{before:.2f}", f"{after:.2f}")
    return packed / moves


def vacuumed_bytes(world):
    world.store.postgres.run("VACUUM FULL")
    sql = f"""SELECT SUM(pg_total_relation_size(relid)) FROM pg_stat_user_tables
        WHERE schemaname = '{world.store.schema}'"""
    return int(world.store.postgres.run(sql)[0][0])


def measure_cluster(folder, kinds, games):
    row("Game", "Moves", "Bytes a move, packed")
    row(*["---"] * 3)
    with running_backends() as backends:
        for name in kinds:
            with (
                backends.store() as store,
                SharedWorld(store, folder / name, every_plugin()) as world,
            ):
                _, moves, grown = play(world, name, games, vacuumed_bytes)
            row(name, f"{moves:,}", f"{grown / moves:.0f}")


def open_store(folder):
    return closing(sqlite3.connect(folder / "data" / FILE_NAME, isolation_level=None))


def add_backlog(folder):
    """Copies of the store's games stand for those from before packing. Returns their moves."""
    with open_store(folder) as store:
        moves = copies = 0
        while moves < OLD_MOVES:
            copies += 1
            moves += store.execute(
                """INSERT INTO history SELECT ? || game_id, number, at, position, action, view,
                events FROM history WHERE game_id > '1'""",
                [f"{copies:05}"],
            ).rowcount
        store.execute(
            """INSERT INTO finished_games SELECT DISTINCT game_id, 0, 1, 0, '{}' FROM history
            WHERE game_id < '1'"""
        )
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return moves


def longest_step_ms(folder):
    """The most CPU time between two of packing's pauses."""
    with World(folder, every_plugin()) as world:
        world.host.database.pragma("wal_autocheckpoint", 0)  # A real server's thread does this.
        times = [time.thread_time()]
        with patch.object(world.clock, "pause", lambda: times.append(time.thread_time())):
            world.app.archive.history.pack()
    return max(later - earlier for earlier, later in pairwise(times)) * 1e3


def stall(folder):
    """The CPU time that a real server takes to pack it all, and the longest wait for a move."""
    with open_store(folder) as store:
        server = LiveServer(folder)
        is_done = "SELECT COALESCE(MIN(game_id), '9') > '1' FROM history"

        def spent():
            return int(Path(f"/proc/{server.workers[0]}/schedstat").read_text().split()[0]) / 1e9

        try:
            time.sleep(PACK_SECONDS - 5)
            with playing(server) as longest:
                began = spent()
                until(lambda: store.execute(is_done).fetchone()[0], 120)
                return spent() - began, longest
        finally:
            server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    kinds = options.kinds or list(KINDS)
    with TemporaryDirectory() as folder:
        if options.cluster:
            measure_cluster(Path(folder), kinds, options.games)
            return
        row("Game", "Moves", "Bytes a move in rows", "Packed", "Opening from rows, ms", "Packed")
        row(*["---"] * 6)
        sizes = [measure(Path(folder) / name, name, options.games) for name in kinds]
        moves = add_backlog(old := Path(folder) / kinds[-1] / "old")
        step = longest_step_ms(shutil.copytree(old, old.with_name("copy")))
        seconds, [longest] = stall(old)
    print(f"At most {MAX_BYTES} bytes a move: {verdict(max(sizes) <= MAX_BYTES)}.")
    print(f"Packing {moves:,} stored moves of {kinds[-1]} took {seconds:.1f} s of CPU time.")
    print(f"Its longest step without a pause took {step:.1f} ms of CPU time.")
    print(f"The longest wait at another table meanwhile was {longest:.0f} ms.")
    print(f"At most {MAX_STALL_MS} ms: {verdict(longest <= MAX_STALL_MS)}.")


if __name__ == "__main__":
    main()
