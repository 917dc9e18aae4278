"""The loads. Each yields rows: what it is, what was measured, the target, and whether it is met."""

import asyncio
import re
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from oyunhane.kernel.testing.clients import Caller
from oyunhane.plugins.guilds.limits import MAX_CHANNELS_PER_GUILD
from tests.bench.crowds.bystanders import PLIES, long_game, play, playing, seating
from tests.bench.crowds.clients import Client, call, together

PER_CHANNEL = 50
SMALL = 100
SAMPLE = 100
COUNTS_WAIT_SECONDS = 4
VIEW_CHANNEL = "1024"


class Club:
    """One guild, whose members sit `PER_CHANNEL` to a voice channel."""

    def __init__(self, server, channels):
        self.server, self.members = server, []
        self.owner = owner = server.person("owner")
        self.path = f"/guilds/{owner.post('/guilds', {'name': 'Club'}).ok()['id']}"
        self.channels = [
            owner.post(f"{self.path}/channels", {"name": f"Room {n}", "type": 2}).ok()["id"]
            for n in range(channels)
        ]
        self.invite = owner.post(f"/channels/{self.channels[0]}/invites").ok()["code"]

    def grow(self, size):
        """Returns the server's milliseconds for each of the last invites that are accepted."""
        people = [self.server.person(f"m{number}") for number in range(len(self.members), size)]
        for person in people:
            if person is people[-min(SAMPLE, len(people))]:
                began = cpu_ms(self.server)
            person.post(f"/invites/{self.invite}").ok()
            channel = self.channels[len(self.members) // PER_CHANNEL % len(self.channels)]
            self.members.append(Client(self.server.port, person.credential, channel))
        return (cpu_ms(self.server) - began) / min(SAMPLE, len(people))


def cpu_ms(server):
    (worker,) = server.workers
    return int(Path(f"/proc/{worker}/schedstat").read_text().split()[0]) / 1e6


def peak_mib(server):
    statuses = (Path(f"/proc/{pid}/status") for pid in (server.process.pid, *server.workers))
    return sum(int(re.search(r"VmHWM:\s+(\d+)", each.read_text())[1]) for each in statuses) / 1024


async def settle(server):
    """Wait until the server does little but play the measuring game."""
    began = 0
    while (now := cpu_ms(server)) > began + 75:
        began = now
        await asyncio.sleep(0.25)


async def dismiss(server, clients):
    await together(client.leave() for client in clients)
    await settle(server)


def ratio_row(name, small, large):
    measured = f"{small:.2f} and {large:.2f} ms of CPU"
    return name, measured, "Within 1.5 times", large <= 1.5 * small


def stall_row(name, stall):
    return name, f"Stall {stall:.0f} ms", "Under 100 ms", stall < 100


async def arrival_costs(club, online):
    """Beside `online` others: the CPU of a connect and of a join, and the size of READY."""
    server, present, sample = club.server, club.members[:online], club.members[-SAMPLE:]
    await together(client.arrive() for client in present)
    await asyncio.sleep(COUNTS_WAIT_SECONDS)
    costs = {}
    for name, step in {"connect": Client.connect, "join": Client.join}.items():
        readings = [cpu_ms(server)]
        for client in sample:
            await step(client)
            await client.catch_up()
            readings.append(cpu_ms(server))
        costs[name] = median(after - before for before, after in pairwise(readings))
    await asyncio.sleep(COUNTS_WAIT_SECONDS)
    costs["counted"] = (cpu_ms(server) - readings[0]) / SAMPLE
    second = Client(server.port, present[0].token)
    await second.connect()
    await dismiss(server, [second, *present, *sample])
    return {**costs, "ready": second.ready_bytes}


async def growth(club, size):
    sizes = f"{SMALL} and {size:,}"
    invites = club.grow(SMALL), club.grow(size)
    club.grow(size + SAMPLE)
    small, large = await arrival_costs(club, SMALL), await arrival_costs(club, size)
    yield ratio_row(f"Connect, with {sizes} online", small["connect"], large["connect"])
    yield ratio_row(f"Join voice, with {sizes} online", small["join"], large["join"])
    yield ratio_row("The same as a mean, with the head counts", small["counted"], large["counted"])
    yield ratio_row(f"Accept an invite, at {sizes} members", *invites)
    kilobytes = large["ready"] / 1000
    yield f"READY at {size:,} online", f"{kilobytes:.0f} KB", "Under 50 KB", kilobytes < 50


async def rush(club, size):
    server, crowd = club.server, club.members[:size]
    with playing(server) as stall:
        began = perf_counter()
        dropped = await together(client.arrive() for client in crowd)
        seconds = perf_counter() - began
        await settle(server)
    yield (
        f"{size:,} connect and join voice at once",
        f"{size - dropped:,} in after {seconds:.1f} s. Stall {stall[0]:.0f} ms",
        "All within 10 s. Under 100 ms",
        not dropped and seconds < 10 and stall[0] < 100,
    )
    await dismiss(server, crowd)


async def unscoped_rush(club, size):
    server, crowd = club.server, club.members[: size // 3]
    with playing(server) as stall:
        await together(client.arrive(None) for client in crowd)
        dropped = await together(client.catch_up() for client in crowd)
    yield (
        f"{len(crowd):,} do so without `scope`",
        f"{dropped} dropped. Stall {stall[0]:.0f} ms",
        "None. Under 250 ms",
        not dropped and stall[0] < 250,
    )
    with playing(server) as stall:
        await dismiss(server, crowd)
    yield stall_row(f"Those {len(crowd):,} sockets close together", stall[0])


async def restart(club, size):
    server, crowd, tables = club.server, club.members[:size], []
    await together(client.arrive() for client in crowd)
    for first, second in zip(crowd[::PER_CHANNEL], crowd[1::PER_CHANNEL], strict=True):
        path, host = f"/channels/{first.channel}/table-games/T01", Caller(server, first.token)
        host.post(path, {"game": "chess", "speed": "slow", "connection_id": first.connection}).ok()
        seat = {"position": 3, "connection_id": second.connection}
        Caller(server, second.token).put(f"{path}/players/@me", seat).ok()
        tables.append((host, path))
    began = perf_counter()
    server.kill()
    await together([asyncio.to_thread(server.start), *(client.come_back() for client in crowd)])
    seconds, memory = perf_counter() - began, peak_mib(server)
    summaries = [host.get(path).ok()["summary"] for host, path in tables]
    lost = sum(
        each["status"] != "playing" or not all(player["connected"] for player in each["players"])
        for each in summaries
    )
    yield (
        f"A restart with {size:,} online",
        f"{seconds:.1f} s, {memory:.0f} MiB, {lost} of {len(tables)} games lost",
        "15 s, 300 MiB, none",
        seconds < 15 and memory < 300 and not lost,
    )
    await dismiss(server, crowd)


async def role_edits(server):
    club, roles = Club(server, MAX_CHANNELS_PER_GUILD - 1), []
    club.grow(99)
    for _ in range(7):
        roles.append(
            club.owner.post(f"{club.path}/roles", {"permissions": VIEW_CHANNEL}).ok()["id"]
        )
    for number, client in enumerate(club.members, 1):
        user_id = Caller(server, client.token).get("/users/@me").ok()["id"]
        for role in (role for bit, role in enumerate(roles) if number >> bit & 1):
            club.owner.put(f"{club.path}/members/{user_id}/roles/{role}").ok()
    await together(client.connect(None) for client in club.members)
    for name, bodies in {
        "renames": [{"name": f"Role {number}"} for number in range(60)],
        "changes of permissions": [{"permissions": str(1024 * (n % 2))} for n in range(60)],
    }.items():
        edits = [("PATCH", f"{club.path}/roles/{roles[0]}", body) for body in bodies]
        with playing(server) as stall:
            assert not await together(call(server.port, club.owner.credential, e) for e in edits)
        yield stall_row(
            f"60 role {name}, with {MAX_CHANNELS_PER_GUILD} channels and 99 sets of roles", stall[0]
        )
    await dismiss(server, club.members)


async def exports(server):
    table = server.room().play("chess", speed="slow")
    async for _ in play(*seating(table), long_game()):
        pass
    player = table.players[1]
    table.act(player, {"type": "resign"}).ok()
    (replay,) = player.get("/users/@me/table-game-replays").ok()["replays"]
    export = "GET", f"/table-games/replays/{replay['id']}/export", None
    with playing(server) as stall:
        assert not await together(call(server.port, player.credential, export) for _ in range(9))
    yield stall_row(f"Nine exports at once of a {PLIES:,}-ply chess game", stall[0])


async def large_readies(server):
    person = server.person()
    for _ in range(20):
        path = f"/guilds/{person.post('/guilds', {'name': 'Large'}).ok()['id']}/channels"
        made = [
            ("POST", path, {"name": f"Room {n}", "type": 2})
            for n in range(1, MAX_CHANNELS_PER_GUILD)
        ]
        await call(server.port, person.credential, *made)
    sockets = [Client(server.port, person.credential) for _ in range(15)]
    await together(each.greet() for each in sockets)
    with playing(server) as stall:
        assert not await together(each.identify(None) for each in sockets)
    yield stall_row("15 sockets of an account with 20 full guilds identify", stall[0])
    await dismiss(server, sockets)
