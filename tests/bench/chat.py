"""What talk in a full hall adds to the moves of a table in another guild.

.venv/bin/python -m tests.bench.chat
"""

import argparse
import asyncio
import multiprocessing
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.bench.crowds import bystanders
from tests.bench.crowds.clients import Client, call
from tests.support.live import LiveServer

PEOPLE, MESSAGES_PER_SECOND, TARGET_MS = 200, 50, 5
CONFIG = {
    "server": {"log_level": "warning"},
    "plugins": {"enabled": ["chess"], "lobby": {}, "chat": {}},
}


def move_times(seats, moves):
    """Runs in a process of its own, so that reading the hall's sockets delays no move."""

    async def play():
        return [1000 * each async for each in bystanders.play(*seats, moves, rest=0.007)]

    return asyncio.run(play())


async def talk(members, hall):
    """Messages go at a fixed rate, whether or not the last has been answered."""
    loop, body = asyncio.get_running_loop(), {"content": "Bir çay daha, ustam. " * 3}
    async with asyncio.TaskGroup() as sending:
        due = loop.time()
        for member in cycle(members):
            request = ("POST", f"/channels/{hall}/messages", body)
            sending.create_task(call(member.port, member.token, request))
            due += 1 / MESSAGES_PER_SECOND
            await asyncio.sleep(due - loop.time())


async def measure(server, rounds, plies):
    hall = server.stranger.get("/lobby").ok()["halls"][0]["channel_id"]
    members, moves = [], bystanders.long_game()[:plies]
    for number in range(PEOPLE):
        person = server.person(f"member{number}")
        person.put(f"/lobby/halls/{hall}/members/@me").ok()
        members.append(Client(server.port, person.credential, hall))
        await members[-1].arrive()
    times = {False: [], True: []}
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for talking in (False, True) * rounds:
            await asyncio.gather(*(member.catch_up() for member in members))
            seats = bystanders.seating(server.room().play("chess", speed="slow"))
            talker = asyncio.create_task(talk(members, hall)) if talking else None
            times[talking] += await asyncio.to_thread(pool.apply, move_times, (seats, moves))
            if talker:
                assert not talker.done(), talker.exception()
                talker.cancel()
    quiet, loud = (quantiles(times[talking], n=100)[-1] for talking in (False, True))
    verdict = "met" if loud - quiet < TARGET_MS else "MISSED"
    print(
        f"A move's p99 of {rounds * plies}: {quiet:.1f} ms beside a quiet hall of {PEOPLE}, and "
        f"{loud:.1f} ms with {MESSAGES_PER_SECOND} messages a second. "
        f"Target: under {TARGET_MS} ms more, {verdict}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--plies", type=int, default=800)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        server = LiveServer(Path(folder), CONFIG)
        try:
            asyncio.run(measure(server, options.rounds, options.plies))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
