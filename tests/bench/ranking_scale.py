"""Leaderboards, a rebuild and a change of season with a million rated chess players.

    nice .venv/bin/python -m tests.bench.ranking_scale [PLAYERS]

The first table is wall time, against real gunicorn over loopback, and needs a quiet machine. The
second is CPU time, with the app in this process. The page cache is off.
Each made-up player has one game, which qualifies here, and a rating from a mature population.
"""

import gc
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, time
from unittest.mock import patch

from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.testing.clock import FakeClock
from oyunhane.plugins.ranking import rebuild
from oyunhane.plugins.ranking.boards import band_of
from oyunhane.plugins.ranking.models import locked
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.skill import Skill
from tests.plugins.ranking.harness import ADULT, RESIGN, ranking, summary
from tests.support.live import COMMAND, LiveServer
from tests.support.world import World

CONFIG = ranking(season_games=1, page_cache_seconds=0, pairing_games=10_000)
BOARD = "/table-games/leaderboards/chess"
OWN = "/users/@me/table-game-ratings"
LOST_SHARE = 0.02
USER = '{"id":"%s","username":"u","discriminator":"0001","created_at":0,"date_of_birth":"%s"}'


def fill(store, players, known):
    """`known` has the accounts that exist already, and their mu."""
    rng, periods = Random(1), Periods.at(round(time() * 1000))
    season, week = periods.season.number, periods.week.number
    began = max(periods.season.starts_at, periods.week.starts_at)
    made = [str(10**18 + number) for number in range(players - len(known))]
    mus = {user_id: rng.gauss(25, 8) for user_id in made} | known
    rows = [
        (
            id_,
            str(10**18 + n // 2),
            str(n // 1000),
            began + (periods.now - began) * (n & ~1) // players,
        )
        for n, id_ in enumerate(mus)
    ]
    scores = {user_id: Skill(mu, 3.0).score for user_id, mu in mus.items()}
    bands = Counter(band_of("chess", season, score) for score in scores.values())

    def insert(table, width, values):
        store.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * width)})", values)

    store.execute("PRAGMA cache_size = -1000000")
    insert(
        "users (id, names, data)",
        3,
        ((id_, "u", USER % (id_, ADULT)) for id_ in made),
    )
    insert("finished_games", 5, ((game, 1, 0, at, "{}") for _, game, _, at in rows[::2]))
    entries = (
        (game, id_, "chess", 1, guild, at, "draw", None, *Skill(), mus[id_], 3.0, None)
        for id_, game, guild, at in rows
    )
    insert("ranking_ledger", 13, entries)
    insert("ranking_listings", 5, ((id_, 1, None, season, 1) for id_ in mus))
    insert("ranking_ratings", 6, ((id_, "chess", scores[id_], 0, 0, 1) for id_ in mus))
    standings = ((id_, "chess", season, scores[id_], at, 1, 1) for id_, _, _, at in rows)
    insert("ranking_standings", 7, standings)
    insert("ranking_weeks", 7, ((id_, guild, week, 1, 0, 1, 1) for id_, _, guild, _ in rows))
    insert("ranking_bands", 4, ((*band, count) for band, count in bands.items()))
    store.commit()
    store.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def lose_some(path, players):
    """Take away all that was derived for some players, so that the rebuild has to write."""
    first_kept = str(10**18 + round(players * LOST_SHARE))
    with closing(sqlite3.connect(path)) as store:
        for table in ("listings", "ratings", "standings", "weeks"):
            store.execute(f"DELETE FROM ranking_{table} WHERE user_id < ?", [first_kept])
        store.commit()
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def timed(clock, work):
    began = clock()
    work()
    return 1000 * (clock() - began)


def heading(unit):
    print(f"\n| {unit} | Samples | Median | 99th percentile | Longest |\n|---|---|---|---|---|")


def report(what, times):
    times = sorted(times)
    figures = median(times), times[len(times) * 99 // 100], times[-1]
    print(f"| {what} | {len(times):,} | {' | '.join(f'{ms:.1f}' for ms in figures)} |", flush=True)


def measure_reads(clock, bottom, middle):
    for what, person, path in [
        ("First page, with `total`", bottom, BOARD),
        ("Page at offset 950", bottom, f"{BOARD}?offset=950"),
        ("Own rank, in the most crowded band", middle, OWN),
        ("Own rank, in last place", bottom, OWN),
    ]:
        person.get(path).ok()
        report(what, [timed(clock, partial(person.get, path)) for _ in range(200)])


def moves(room, people, going):
    """Short ranked games, so that the server rates all the while. Returns each move's time."""
    times, rng = [], Random(2)
    while going():
        table = room.play("chess", people, ranked=True)
        for _ in range(20):
            if table.result():
                break
            mover = table.mover()
            legal = table.legal(mover)
            move = rng.choice(legal["actions"]), legal["version"]
            times.append(timed(perf_counter, partial(table.act, mover, *move)))
            assert table.summary()["version"] > legal["version"]
        table.act(people[0], RESIGN)
        for person in people:
            person.socket.catch_up()
            for kept in (person.socket.frames, person.socket.heard, person.heard):
                kept.clear()
    return times


def measure_serving(live, players):
    room = live.room()
    bottom, middle, *people = (room.member(date_of_birth=ADULT) for _ in range(4))
    live.kill()
    path = live.folder / "data" / FILE_NAME
    with closing(sqlite3.connect(path)) as store:
        fill(store, players, {bottom.id: -30.0, middle.id: 25.0001})
    live.start()
    assert bottom.get(BOARD).ok()["total"] == summary(bottom)["rank"] == players
    heading("Wall time, ms")
    measure_reads(perf_counter, bottom, middle)

    lose_some(path, players)
    for person in people:
        live.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
        person.come_back(room)
    until = time() + 20
    report("Move, with no rebuild", moves(room, people, lambda: time() < until))
    began, command = time(), [COMMAND, "ranking", "rebuild", "--config", live.config_file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        report("Move, during a rebuild", moves(room, people, lambda: process.poll() is None))
        outcome = f"{process.stdout.readlines()[-1].strip()}, in {time() - began:.0f} s"
    assert bottom.get(BOARD).ok()["total"] == summary(bottom)["rank"] == players + len(people)
    assert "ERROR" not in live.log and "WARNING" not in live.log, live.log
    print(f"\n{outcome}")
    return bottom, middle


def measure_in_process(world, players, bottom, middle):
    bottom.server = middle.server = world
    gc.freeze()  # As the server does.
    heading("CPU time, ms")
    measure_reads(process_time, bottom, middle)

    held = []

    @contextmanager
    def timed_lock(database):
        began = process_time()
        with locked(database):
            yield
        held.append(1000 * (process_time() - began))

    lose_some(world.folder / "data" / FILE_NAME, players)
    work = rebuild.Rebuild(world.host, world.plugins.settings["ranking"], lambda: None)
    with patch.object(rebuild, "locked", timed_lock):
        list(islice(work.correct_players(), ceil(players * LOST_SHARE / rebuild.PLAYERS_PER_READ)))
        work.correct_bands()
    report("One transaction of a rebuild", held)

    now = world.clock.now()
    world.clock.skip((Periods.at(now).season.ends_at - now) / 1000 - 30)
    seconds = [timed(process_time, partial(world.advance, 1)) for _ in range(60)]
    report("All jobs of one second, as a season turns", seconds)
    totals = [bottom.get(f"{BOARD}?season={s}").ok()["total"] for s in ("current", "previous")]
    assert totals == [0, players + 2]


def main(players=1_000_000):
    with TemporaryDirectory() as folder:
        live = LiveServer(Path(folder), CONFIG)
        try:
            people = measure_serving(live, players)
        finally:
            live.kill()
        world = World(live.folder, CONFIG, clock=FakeClock(round(time() * 1000)))
        measure_in_process(world, players, *people)
        world.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
