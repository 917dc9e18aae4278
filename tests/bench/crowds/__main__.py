"""What a crowd in one guild costs, and how long it or one caller holds up a table in another."""

import argparse
import asyncio
import signal
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.crowds import loads
from tests.support.cluster import running_backends
from tests.support.live import LiveServer
from tests.support.world import settings

CONFIG = {
    "server": {"log_level": "warning"},
    "limits": {"scale": 100_000},
    "plugins": {"enabled": ["chess", "replays"]},
}
OF_A_CLUB = ("growth", "rush", "unscoped_rush", "restart")
OF_ONE_CALLER = ("role_edits", "exports", "large_readies")


async def measure(server, names, size):
    club = loads.Club(server, (size + loads.SAMPLE) // loads.PER_CHANNEL)
    print("| Load | Measured | Target | Verdict |\n| --- | --- | --- | --- |")
    for name in names:
        if name in OF_A_CLUB and name != "growth" and not club.members:
            club.grow(size)
        arguments = (club, size) if name in OF_A_CLUB else (server,)
        async for *cells, met in getattr(loads, name)(*arguments):
            print("|", " | ".join([*cells, "met" if met else "MISSED"]), "|", flush=True)


def main():
    known = [*OF_A_CLUB, *OF_ONE_CALLER]
    parser = argparse.ArgumentParser(prog="bin/bench crowds", description=__doc__)
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=f"of {', '.join(known)}")
    parser.add_argument("--people", type=int, default=3_000, help="from 200 to 4,800")
    parser.add_argument("--cluster", action="store_true", help="one worker on PostgreSQL and Redis")
    options = parser.parse_args()
    if unknown := set(options.loads) - set(known):
        parser.error(f"unknown loads: {', '.join(unknown)}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped too.
    with ExitStack() as stack:
        config = CONFIG
        if options.cluster:
            backends = stack.enter_context(running_backends())
            config = settings(CONFIG, stack.enter_context(backends.store()).config)
        server = LiveServer(Path(stack.enter_context(TemporaryDirectory())), config)
        stack.callback(lambda: print(server.log, end=""))
        stack.callback(server.kill)
        names = [name for name in known if name in (options.loads or known)]
        asyncio.run(measure(server, names, options.people))


if __name__ == "__main__":
    main()
