"""A club's loads on a real server: searching accounts, pruning guests, and one shared address.

.venv/bin/python -m tests.bench.club [search] [guests] [address]    # Linux
"""

import json
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote

from oyunhane.kernel.names import searchable
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.node import first_id_at
from oyunhane.plugins.web.routes import STATIC
from tests.bench.crowds.bystanders import playing
from tests.bench.crowds.loads import cpu_ms
from tests.support.live import LiveServer, until

ACCOUNTS = 100_000
GUESTS = 2_000
PEOPLE, ARRIVAL_SECONDS, FILES_EACH = 300, 60, 80
NAMES = ("Ayşe", "Mehmet", "Işıl", "Çağrı", "Zeynep", "İbrahim", "Gül", "Ömer")


@contextmanager
def serving(config):
    plugins = {"plugins": {"enabled": ["chess", "ranking", "web", "admin"]}}
    with TemporaryDirectory() as folder:
        server = LiveServer(Path(folder), {**plugins, **config})
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def store_of(server):
    with closing(sqlite3.connect(server.folder / "data" / FILE_NAME, timeout=10)) as file, file:
        yield file


def account_rows():
    rng, now = Random(0), int(time.time() * 1000)
    for number in range(ACCOUNTS):
        made = now - (ACCOUNTS - number) * 60_000
        names = f"{rng.randint(1, 9999):04}", f"user{number}", " ".join(rng.sample(NAMES, 2))
        user = dict(zip(("discriminator", "username", "global_name"), names, strict=True))
        user |= {"id": first_id_at(made), "created_at": made, "email": f"m{number}@example.com"}
        yield user["id"], user["email"], json.dumps(user), searchable(*names), made


def search():
    with serving({}) as server:
        with store_of(server) as file:
            insert = "INSERT INTO users (id, email, data, names, seen_at) VALUES (?, ?, ?, ?, ?)"
            file.executemany(insert, account_rows())
        server.restart()
        for name, query, expected in (
            ("a common name", "ISIL", 50),
            ("the oldest account's email", "m0@example", 1),
            ("nobody", "no such name", 0),
        ):
            times = []
            with playing(server) as stall:
                cpu_before = cpu_ms(server)
                for _ in range(30):
                    began = time.perf_counter()
                    found = server.admin.get(f"/admin/users?query={quote(query)}").ok()["users"]
                    times.append((time.perf_counter() - began) * 1000)
                    assert len(found) == expected
                cpu = (cpu_ms(server) - cpu_before) / len(times)
            measured = f"median {median(times):.0f} ms, slowest {max(times):.0f}, CPU {cpu:.0f}"
            yield f"Search {ACCOUNTS:,} accounts for {name}", f"{measured}; stall {stall[0]:.0f} ms"


def guests():
    with serving({}) as server:
        for _ in range(GUESTS):
            guest = server.person("guest")
            guild = guest.post("/guilds", {"name": "Oda"}).ok()["id"]
            [channel] = guest.get(f"/guilds/{guild}/channels").ok()
            guest.post(f"/channels/{channel['id']}/invites").ok()
        server.kill()
        with store_of(server) as file:  # None is pruned until the game has begun.
            file.execute("UPDATE users SET seen_at = NULL")
        server.restart({"server": {"guest_days": 0.001}})
        with playing(server) as stall:
            with store_of(server) as file:
                file.execute("UPDATE users SET seen_at = 0 WHERE names LIKE 'guest#%'")
            began = time.perf_counter()
            until(lambda: "guests were deleted" in server.log, 55)
        took = f"{time.perf_counter() - began:.1f} s; stall {stall[0]:.0f} ms"
        assert not server.admin.get("/admin/users?query=guest").ok()["users"]
        yield f"Prune {GUESTS:,} guests, each with a room and an invite", took


def load_the_page(server):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for path in islice(cycle(sorted(STATIC.iterdir())), FILES_EACH):
            connection.request("GET", f"/web/{path.name}", headers={"Accept-Encoding": "gzip"})
            response = connection.getresponse()
            assert response.read() and response.status == 200


def pair_plays(server, starts_at):
    """Two people load the page, make accounts, meet in a room, and each makes a move."""
    time.sleep(max(0, starts_at - time.perf_counter()))
    try:
        for _ in range(2):
            load_the_page(server)
        room = server.room()
        table = room.play("chess", [room.owner, room.enter()], speed="slow")
        table.move(), table.move()
    except AssertionError:
        return 0
    return 2


def address():
    for shared in (["127.0.0.1"], []):
        with serving({"limits": {"scale": 1, "shared_addresses": shared}}) as server:
            began, pairs = time.perf_counter(), PEOPLE // 2
            starts = [began + ARRIVAL_SECONDS * number / pairs for number in range(pairs)]
            with ThreadPoolExecutor(16) as pool:
                count = sum(pool.map(pair_plays, [server] * pairs, starts))
            name = f"{PEOPLE} people on one address, {'' if shared else 'not '}listed as shared"
            yield name, f"{count} playing after {time.perf_counter() - began:.0f} s"


def main():
    loads = {load.__name__: load for load in (search, guests, address)}
    for name in sys.argv[1:] or loads:
        for row in loads[name]():
            print("| {} | {} |".format(*row), flush=True)


if __name__ == "__main__":
    main()
