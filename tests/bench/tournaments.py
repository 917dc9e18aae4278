"""How quickly a large round is called, what its standings cost, and every format played by bots.

    bin/bench tournaments [swiss] [rotation] [bots]

One real server runs on SQLite, and every entrant has a socket. The organiser sets the first round's
results, and the time is from sending the last until everyone has their next call. Meanwhile two
people play chess at another table, from another process. The CPU time that the worker and its
children used is given too, which is the figure to read on a busy machine.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter, sleep

from tests.bench.crowds.bystanders import playing
from tests.bench.lobby import cpu_ms, keep_alive
from tests.plugins.tournaments.evening import CALL, CHESS, CONFIG, OKEY, PAIRS, Evening, make
from tests.simulation.pace import less_idle_work
from tests.support.installing import EXAMPLES
from tests.support.live import LiveServer, until
from tests.support.plugins import advertise
from tests.support.world import World

WATCHERS, POLL_SECONDS, MOVES = 500, 3, 300
GAMES = ["chess", "dama", "dama_normal", "tavla", "okey", "okey101", "callbreak", "liars_dice"]
FORMATS = {
    "knockout": {},
    "round_robin": {},
    "swiss": {"rounds": 2},
    "rotation": {"rounds": 2},
    "arena": {"minutes": 1},
}


class Meter:
    def __init__(self, server):
        self._folder = Path(f"/proc/{server.workers[0]}")

    def read(self):
        """Milliseconds of the wall clock, of the worker, and of its finished children."""
        ticks = sum(map(int, (self._folder / "stat").read_text().split()[15:17]))
        worker = int((self._folder / "schedstat").read_text().split()[0]) / 1e6
        return perf_counter() * 1000, worker, 1000 * ticks / os.sysconf("SC_CLK_TCK")

    def span(self, work):
        before = self.read()
        work()
        return [after - earlier for earlier, after in zip(before, self.read(), strict=True)]


class OtherTable:
    def __init__(self, room, meter):
        self.room, self._meter, self._rng = room, meter, Random(1)
        self.players = [room.enter(), room.enter()]
        self.table = room.play("chess", self.players, speed="slow")

    def move(self):
        """The spans of the move's requests, of which the move itself is the last."""
        spans, found = [], []
        for person in self.players:
            spans.append(self._meter.span(lambda p=person: found.append(self.table.legal(p))))
            if actions := found[-1]["actions"]:
                move = person, self._rng.choice(actions), found[-1]["version"]
                return [*spans, self._meter.span(lambda m=move: self.table.act(*m).ok())]
        self.table = self.room.play("chess", self.players, speed="slow")
        return self.move()


@contextmanager
def meanwhile(work):
    """Repeats `work` in a thread, and collects its answers."""
    done, answers = Event(), []

    def repeat():
        while not done.is_set():
            answers.append(work())

    with ThreadPoolExecutor(1) as pool:
        repeating = pool.submit(repeat)
        try:
            yield answers
        finally:
            done.set()
        repeating.result()


def measure(server, format_, table, entrants):
    room, meter = server.room(), Meter(server)
    server.admin.put(f"/admin/users/{room.owner.id}/role", {"role": "admin"}).ok()
    terms = {"format": format_, "table": table, "break_seconds": 0, "call_seconds": 3600}
    evening = Evening(room, guild_id=None, public=True, **terms)
    for number in range(entrants):
        evening.enter(server.person(f"entrant{number}"))
        if number % 100 == 0:
            keep_alive(evening.people.values())
    other = OtherTable(server.room(), meter)
    everyone = [*evening.people.values(), *other.players]

    def await_calls():
        for person in evening.people.values():
            person.socket.event(CALL)

    keep_alive(everyone)
    evening.start()
    await_calls()
    until(lambda: all("slot" in pairing for pairing in evening.unfinished()))
    *pairings, last = evening.unfinished()
    rng = Random(1)

    def finish(pairing):
        places = range(1, len(pairing["user_ids"]) + 1)
        evening.set_result(pairing, *rng.sample(places, len(places))).ok()

    with meanwhile(lambda: keep_alive(everyone) or sleep(10)):
        if format_ == "rotation":
            measure_reading(server, evening, other)
            measure_crowd(server, evening, other, lambda: finish(pairings.pop()))
        for pairing in pairings:
            finish(pairing)
    keep_alive(everyone)
    with playing(server) as stall:
        wall, worker, children = meter.span(lambda: finish(last) or await_calls())
        until(lambda: all("slot" in pairing for pairing in evening.unfinished()))
    print(f"{format_} of {entrants}, result to last call: {wall:.0f} ms")
    print(f"  CPU: worker {worker:.0f} ms, children {children:.0f} ms")
    print(f"  longest stall: {stall[0]:.0f} ms")


def measure_reading(server, evening, other):
    def unmodified(caller, path):
        headers = {"If-None-Match": caller.get(path).headers["etag"]}
        return lambda: caller.get(path, headers).ok(304)

    owner, player = evening.organiser, other.players[0]
    requests = {
        "standings": lambda: owner.get(evening.path),
        "their 304": unmodified(owner, evening.path),
        "a table's 304": unmodified(player, other.table.path),
    }
    for name, request in requests.items():
        print(f"{name}: CPU {cpu_ms(server, request, 200):.3f} ms")


def measure_crowd(server, evening, other, finish_a_table):
    """Each watcher asks as the page does, while a result comes in every two seconds."""
    tags, turns, began = {}, count(), perf_counter()

    def watch():
        turn = next(turns)
        sleep(max(0, began + turn * POLL_SECONDS / WATCHERS - perf_counter()))
        answer = server.stranger.get(f"{evening.path}/public", tags.get(turn % WATCHERS))
        tags[turn % WATCHERS] = {"If-None-Match": answer.headers["etag"]}

    def p99(name):
        with meanwhile(lambda: finish_a_table() or sleep(2)):
            spans = [sleep(0.02) or other.move()[-1] for _ in range(MOVES)]
        wall, worker, _ = (quantiles(each, n=100)[-1] for each in zip(*spans, strict=True))
        print(f"a move's p99 {name}: {wall:.1f} ms, CPU {worker:.1f} ms")

    with meanwhile(watch) as polls:
        p99(f"with {WATCHERS} watching")
    print(f"  they asked {len(polls) / (perf_counter() - began):.0f} times a second")
    p99("with nobody watching")


def play_with_bots(world, table, format_):
    """People sit down and leave their moves to the bot. False if the format does not fit."""
    room, host = world.room(), world.host
    made = make(room, format=format_, table=table, break_seconds=0, **FORMATS[format_])
    if made.status == 400:
        return False
    event = made.ok()
    people = {2: 3}.get(event["sides"], 6) * (2 if event["partners"] else 1)
    evening = Evening(room, people, event["id"]).start()

    def hand_over(step):
        for player in step.table.humans:
            step.mark(player.position, automatic=True)

    while (event := evening.read())["status"] != "finished":
        for person in evening.people.values():
            for call in person.socket.events(CALL):
                evening.answer(person, call)
                if (seated := host.voice.table_of(person.id)).status == "playing":
                    host.tables.change(seated.venue, seated.location, hand_over)
            person.socket.frames.clear()
        world.advance(20)
    assert event["winners"] and not any(
        s.get("absent") for p in event["pairings"] for s in p["sides"]
    )
    return True


def play_everything(folder):
    advertise(folder, "liars_dice", "oyunhane_liars_dice")
    sys.path += [str(folder), str(EXAMPLES / "liars_dice")]
    config = {"plugins": {"enabled": GAMES, "tournaments": {}}, "tables": {"bot_delay_ms": 100}}
    tables = [{"game": game, "speed": "slow"} for game in GAMES]
    tables += [PAIRS, {"game": "liars_dice", "speed": "slow", "players": 3}]
    with less_idle_work(), World(folder, config) as world:
        for table in tables:
            played = [format_ for format_ in FORMATS if play_with_bots(world, table, format_)]
            print(table, *played, flush=True)


def main():
    sizes = {"swiss": (CHESS, 256), "rotation": (OKEY, 1024)}
    for part in sys.argv[1:] or [*sizes, "bots"]:
        with TemporaryDirectory() as folder:
            if part == "bots":
                play_everything(Path(folder))
                continue
            server = LiveServer(Path(folder), CONFIG)
            try:
                measure(server, part, *sizes[part])
            finally:
                server.kill()


if __name__ == "__main__":
    main()
