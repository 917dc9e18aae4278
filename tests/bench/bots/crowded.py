"""What many tables of hard bots cost a table of people. Linux only.

    .venv/bin/python -m tests.bench.bots.crowded [--tables 200] [--seconds 30]

Each table has a hard bot and a client that answers it at random, at most every two seconds.
Meanwhile another process times the moves of two people at chess, from request to reply.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.support.live import LiveServer

GAMES = ["chess", "dama", "dama_normal", "tavla"]
HEARTBEAT = {"op": 1, "d": None}
ROUND_SECONDS = 2
PROBE_PAUSE_SECONDS = 0.02


class Client(LiveServer):
    """A server that another process has started."""

    def __init__(self, port):
        self.port, self._sockets = port, []


def time_moves(port, seconds):
    """The median and the 99th percentile in milliseconds, and how many moves were made."""
    room, rng, took = Client(port).room(), Random(0), []
    people = [room.owner, room.enter()]
    table, until = room.play("chess", people), time.monotonic() + seconds
    while time.monotonic() < until:
        if table.result():
            table = room.play("chess", people)
        person = table.mover()
        legal = table.legal(person)
        time.sleep(PROBE_PAUSE_SECONDS)
        began = time.perf_counter()
        table.act(person, rng.choice(legal["actions"]), legal["version"]).ok()
        took.append(1000 * (time.perf_counter() - began))
    percentiles = quantiles(took, n=100)
    return f"median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, of {len(took)} moves"


def make_rooms(server, count):
    """This takes long enough for the first people to need heartbeats."""
    rooms = []
    for number in range(count):
        rooms.append(server.room())
        for room in rooms[number % 20 :: 20]:
            room.owner.socket.send(HEARTBEAT)
    return rooms


def open_with_bot(room, game):
    table = room.table()
    table.open(room.owner, game, "slow").ok()
    room.owner.put(f"{table.path}/bots/3", {"level": "hard"}).ok()
    return table


def answer_bots(tables, rng):
    """One round of all the tables. Returns how many bots had moved."""
    began, moves = time.monotonic(), 0
    for number, table in enumerate(tables):
        time.sleep(max(0, began + ROUND_SECONDS * number / len(tables) - time.monotonic()))
        person = table.room.owner
        legal = table.legal(person)
        if legal["actions"]:
            moves += 1
            view = table.act(person, rng.choice(legal["actions"]), legal["version"]).ok()
            summary = view["summary"]
        else:
            summary = table.summary()
        if summary["result"]:
            open_with_bot(table.room, summary["game"])
        if rng.random() < 0.5:
            person.socket.send(HEARTBEAT)
    return moves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    options, rng = parser.parse_args(), Random(0)
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as other:
        server = LiveServer(Path(folder), {"plugins": {"enabled": GAMES}})
        try:
            print("no bots:", other.submit(time_moves, server.port, 10).result(), flush=True)
            rooms = make_rooms(server, options.tables)
            tables = [open_with_bot(*pair) for pair in zip(rooms, cycle(GAMES), strict=False)]
            answer_bots(tables, rng)
            probe, moves = other.submit(time_moves, server.port, options.seconds), 0
            began = time.monotonic()
            while not probe.done():
                moves += answer_bots(tables, rng)
            rate = moves / (time.monotonic() - began)
            print(f"{options.tables} tables, {rate:.0f} moves of bots a second:", probe.result())
            for level in ("WARNING", "ERROR"):
                print(server.log.count(f" {level} "), "lines of", level, "in the log")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
