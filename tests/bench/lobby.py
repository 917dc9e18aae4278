"""What a quick match and the list of halls cost, and how quickly a long queue is matched.

    bin/bench lobby [match]

A match is the two requests to wait for chess, up to `MATCH_FOUND`, with the server in this process.
Its statements and CPU time are counted among 100 members and then 1,000, each of whom has a room
with a finished table. `match` stops there.

Then one real server runs on SQLite. First 200 games of chess stand in its halls, and requests for
the list alternate with those for one table. Their cost is the worker's CPU time. Then 1,000
accounts wait, each with a socket and on terms of its own, and newcomers ask for the terms of one
of them. The time is from sending that request until the one who waited has `MATCH_FOUND`. Last,
1,000 ask for the same terms, 32 at a time, and the time is from the last answer until the last
have a match. The run fails if it misses a target.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from tests.plugins.lobby.club import LOBBY, Club, sit, wait
from tests.support.live import LiveServer
from tests.support.world import World

TABLES, WAITING, NEWCOMERS, AT_ONCE = 200, 1_000, 50, 32
ROUNDS, REQUESTS = 9, 100
MEMBERS, MATCHES = (100, 1_000), 40
MAX_LIST_MS, MAX_MATCH_MS = 2, 1_000


def cpu_ms(server, request, times):
    def used():
        return int(Path(f"/proc/{server.workers[0]}/schedstat").read_text().split()[0]) / 1e6

    before = used()
    for _ in range(times):
        request()
    return (used() - before) / times


def add_member(club, hall):
    room = club.server.room()
    room.owner.put(f"/lobby/halls/{hall.channel}/members/@me").ok()
    room.table().open(room.owner, "chess").ok()
    room.table().leave(room.owner).ok()
    room.owner.socket.close()


def cost_of_match(world, people):
    """Its statements, and its CPU time in milliseconds. The game is then played and given up."""
    statements, connection = [], world.host.database.connection()
    connection.set_trace_callback(statements.append)
    began = process_time()
    for person in people:
        wait(person).ok()
    ms = (process_time() - began) * 1000
    connection.set_trace_callback(None)
    [sit(person) for person in people][-1].leave(people[0]).ok()
    for person in people:
        person.socket.close()
    return len(statements), ms


def print_match_costs(world):
    club, members = Club(world), 0
    hall = club.hall()
    for size in MEMBERS:
        for _ in range(size - members):
            add_member(club, hall)
        members = size
        for who in ("members of the halls", "newcomers"):
            costs = []
            for _ in range(MATCHES):
                people = club.visitor(), club.visitor()
                for person in people if who != "newcomers" else ():
                    person.put(f"/lobby/halls/{hall.channel}/members/@me").ok()
                costs.append(cost_of_match(world, people))
            statements, ms = map(median, zip(*costs, strict=True))
            print(f"match of two {who}, among {size:,}: {statements:.0f} statements, {ms:.2f} ms")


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
    with TemporaryDirectory() as folder, World(Path(folder), LOBBY) as world:
        print_match_costs(world)
    if sys.argv[1:] == ["match"]:
        return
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
