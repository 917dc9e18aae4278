"""What the list of halls costs, and how quickly a long queue is matched.

    bin/bench lobby

One real server runs on SQLite. First 200 games of chess stand in its halls, and requests for the
list alternate with those for one table. Their cost is the worker's CPU time. Then 1,000 accounts
wait, each with a socket and on terms of its own, and newcomers ask for the terms of one of them.
The time is from sending that request until the one who waited has `MATCH_FOUND`. Last, 1,000 ask
for the same terms, 32 at a time, and the time is from the last answer until the last have a match.
The run fails if it misses a target.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.plugins.lobby.club import LOBBY, Club, sit, wait
from tests.support.live import LiveServer

TABLES, WAITING, NEWCOMERS, AT_ONCE = 200, 1_000, 50, 32
ROUNDS, REQUESTS = 9, 100
MAX_LIST_MS, MAX_MATCH_MS = 2, 1_000


def cpu_ms(server, request, times):
    def used():
        return int(Path(f"/proc/{server.workers[0]}/schedstat").read_text().split()[0]) / 1e6

    before = used()
    for _ in range(times):
        request()
    return (used() - before) / times


def keep_alive(people):
    for person in people:
        person.socket.send({"op": 1, "d": None})


def measure_list(server):
    club, people = Club(server), []
    for number in range(TABLES):
        people += club.waiting(2, speed="slow")
        table = [sit(person) for person in people[-2:]][-1]
        if number % 20 == 0:
            keep_alive(people)
    assert sum(len(hall["tables"]) for hall in club.listed()) == TABLES
    player, hall = people[-1], club.hall()
    visitor = hall.admit(club.visitor())

    def unmodified(caller, path):
        headers = {"If-None-Match": caller.get(path).headers["etag"]}
        return lambda: caller.get(path, headers)

    def after_a_change():
        visitor.leave_voice()
        visitor.join_voice(hall)
        visitor.socket.catch_up()
        return cpu_ms(server, lambda: server.stranger.get("/lobby"), 1)

    def one_round():
        keep_alive(people)
        return {
            "list": cpu_ms(server, lambda: server.stranger.get("/lobby"), REQUESTS),
            "list 304": cpu_ms(server, unmodified(server.stranger, "/lobby"), REQUESTS),
            "table 304": cpu_ms(server, unmodified(player, table.path), REQUESTS),
            "list, built again": after_a_change(),
        }

    rounds = [one_round() for _ in range(ROUNDS)]
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


def measure_queue(server):
    def terms(number):
        return {"minutes": 1 + number % 180, "increment": number // 180}

    club, people, times = Club(server), [], []
    for number in range(WAITING + NEWCOMERS):
        people += club.waiting(**terms(number))
        if number % 200 == 0:
            keep_alive(people)
    keep_alive(people)
    for number in range(NEWCOMERS):
        newcomer, began = club.visitor(), perf_counter()
        wait(newcomer, **terms(number)).ok()
        people[number].socket.event("MATCH_FOUND")
        times.append((perf_counter() - began) * 1000)
    # No request announces that bots are due, so this one waits for the matcher's own round.
    alone, began = club.waiting(bots_after=2, speed="fast")[0], perf_counter()
    alone.socket.event("MATCH_FOUND")
    late = (perf_counter() - began - 2) * 1000
    return {"match, median": median(times), "match, slowest": max(times), "bots, late by": late}


def measure_rush(server):
    club, people = Club(server), []
    for number in range(WAITING):
        people.append(club.visitor())
        if number % 200 == 0:
            keep_alive(people)
    keep_alive(people)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(lambda person: wait(person).ok(), people))
    began = perf_counter()
    for person in people[-AT_ONCE:]:
        person.socket.event("MATCH_FOUND")
    late = (perf_counter() - began) * 1000
    for person in people[:-AT_ONCE]:
        person.socket.event("MATCH_FOUND")
    return {"rush, last match": late}


def main():
    figures = {}
    for measure in (measure_list, measure_queue, measure_rush):
        with TemporaryDirectory() as folder:
            server = LiveServer(Path(folder), LOBBY)
            try:
                figures |= measure(server)
            finally:
                server.kill()
    for name, ms in figures.items():
        print(f"{name:20}{ms:8.3f} ms")
    assert figures["list"] < MAX_LIST_MS and figures["list 304"] <= figures["table 304"]
    assert max(figures.values()) < MAX_MATCH_MS


if __name__ == "__main__":
    main()
