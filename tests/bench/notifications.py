"""An announcement to 3,000 subscriptions, with a push service on loopback that takes a second.

Run it as `python -m tests.bench.notifications`.
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from tests.bench.harness import row, verdict
from tests.plugins.notifications.push_service import PushService
from tests.support.live import LiveServer
from tests.support.world import settings

SUBSCRIPTIONS, EACH = 3000, 10


def time_moves(room, people, goes_on):
    """The p99 of a move, in milliseconds."""
    table, times = room.play("chess", people), []
    while goes_on(len(times)):
        person = table.mover()
        legal = table.legal(person)
        began = time.perf_counter()
        action = legal["actions"][len(times) % len(legal["actions"])]
        reply = table.act(person, action, legal["version"])
        if reply.status == 409:  # On a busy machine, downtime is repaid as a new version.
            continue
        times.append((time.perf_counter() - began) * 1000)
        if len(times) % 51 == 0:
            for each in people:
                each.socket.send({"op": 1, "d": None})
        if reply.ok()["summary"]["result"]:
            table = room.play("chess", people)
        time.sleep(0.03)
    if not table.result():
        table.act(people[0], {"type": "resign"}).ok()
    return quantiles(times, n=100)[98]


def measure(server, service):
    for number in range(SUBSCRIPTIONS):
        if number % EACH == 0:
            person = server.person(f"member{number}")
        person.put("/users/@me/push-subscriptions", service.subscription(number)).ok()
    room = server.room()
    people = [room.owner, room.enter()]
    quiet = time_moves(room, people, lambda moves: moves < 200)
    began = time.monotonic()
    server.admin.put("/admin/announcement", {"text": "Çay", "until": "2099-01-01T00:00:00Z"}).ok()
    busy = time_moves(
        room,
        people,
        lambda _: len(service.pushes) < SUBSCRIPTIONS and time.monotonic() < began + 130,
    )
    seconds, sent = time.monotonic() - began, len({push["path"] for push in service.pushes})
    row(
        f"{sent} sent in {len(service.pushes)} requests", f"{seconds:.0f} s", verdict(seconds < 120)
    )
    row("A move's p99", f"{quiet:.1f} ms, then {busy:.1f} ms", verdict(busy - quiet < 5))


def main():
    with tempfile.TemporaryDirectory() as folder, closing(PushService(Path(folder))) as service:
        service.delay = 1
        plugins = {"enabled": ["chess"], "notifications": {"push_hosts": [service.host]}}
        server = LiveServer(Path(folder), settings({"plugins": plugins}), env=service.env)
        try:
            measure(server, service)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
