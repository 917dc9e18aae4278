"""Importing 10,000 members beside a client that times every reply, and refusing hostile files.

Run it as `bin/bench members`.
"""

import resource
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.bench.harness import row, verdict
from tests.plugins.members.club import PLUGINS, as_csv, as_xlsx, exported, people, send
from tests.support.live import LiveServer, run
from tests.support.world import settings
from tests.system.test_members_command import far_corner, zip_bomb

COUNT = 10_000
HEADER = ["Ad Soyad", "E-posta", "Doğum Tarihi", "Telefon", "Adres", "Üye No"]


def rows(count):
    more = ([f"0555 {n:07}", f"Moda Caddesi {n}, Kadıköy", n] for n in range(count))
    return [HEADER, *(person + rest for person, rest in zip(people(count), more, strict=True))]


def beside_writes(server, work):
    """How long the work takes in seconds, and the slowest write of another client meanwhile."""
    person, waits = server.person("player"), []
    with ThreadPoolExecutor(1) as pool:
        began, running = time.perf_counter(), pool.submit(work)
        while not running.done():
            asked = time.perf_counter()
            person.patch("/users/@me", {"global_name": str(len(waits))}).ok()
            waits.append(time.perf_counter() - asked)
            time.sleep(0.01)
        running.result()
    return time.perf_counter() - began, max(waits) * 1000


def by_command(server, data):
    (server.folder / "list").write_bytes(data)
    return run("members", "import", "list", cwd=server.folder)


@contextmanager
def serving(folder):
    server = LiveServer(folder, settings({"plugins": PLUGINS}))
    try:
        yield server
    finally:
        server.kill()


def children():
    return resource.getrusage(resource.RUSAGE_CHILDREN)


def main(folder):
    workbook, text = as_xlsx(rows(COUNT)), as_csv(rows(COUNT), ";", "cp1254")
    ways = {
        "xlsx, by the page": lambda server: send(server.admin, workbook),
        "CSV, by the page": lambda server: send(server.admin, text),
        "xlsx, by the command": lambda server: by_command(server, workbook),
    }
    for number, (name, way) in enumerate(ways.items()):
        with serving(folder / str(number)) as server:
            for label in (name, "  and again"):
                seconds, stall = beside_writes(server, partial(way, server))
                assert len(exported(server)) == COUNT
                figures = f"{seconds:.1f} s, slowest write {stall:.0f} ms"
                row(label, figures, verdict(seconds < 10 and stall < 100))
    hostile = {
        "20,000 rows": as_xlsx(rows(2 * COUNT)),
        "a zip bomb": zip_bomb(),
        "one cell in the far corner": far_corner(90),
    }
    with serving(folder / "hostile") as server:
        for name, data in hostile.items():
            before = children()
            assert by_command(server, data).returncode == 1
            cpu = sum(children()[:2]) - sum(before[:2])
            row(f"refusing {name}", f"{cpu:.1f} s of CPU", verdict(cpu < 5))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
