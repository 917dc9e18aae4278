"""What presence and profiles cost on a real server: `bin/bench friends`."""

import asyncio
import resource
import tempfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from msgspec import json
from msgspec.structs import replace
from peewee import chunked

from oyunhane.kernel.store.models import RecordPlayerRow, RecordRow
from oyunhane.kernel.tables.consumers import queue
from oyunhane.kernel.testing.clients import Caller
from oyunhane.plugins.friends.models import EntryRow
from tests.bench.crowds.bystanders import playing
from tests.bench.crowds.clients import Client, call, together
from tests.bench.crowds.loads import cpu_ms, dismiss, settle
from tests.bench.harness import row, verdict
from tests.support.live import LiveServer
from tests.support.world import World

SOCKETS, POPULAR_FRIENDS = 10_000, 500
RETURNING, FRIENDS_EACH = 3_000, 50
GAMES, OPPONENTS = 10_000, 1_000
SAMPLES = 21
CONFIG = {
    "server": {"log_level": "warning"},
    "limits": {"scale": 100_000},
    "plugins": {"enabled": ["chess", "okey"], "friends": {}, "chat": {}, "notifications": {}},
}


def store_friendships(world, pairs):
    rows = [(*pair, "friend") for a, b in pairs for pair in ((a.id, b.id), (b.id, a.id))]
    with world.host.database.atomic():
        for some in chunked(rows, 1000):
            fields = EntryRow.user_id, EntryRow.other_id, EntryRow.state
            EntryRow.insert_many(some, fields).execute(world.host.database)


def store_games(world, room, player, others):
    """Copies of one real game of Okey with partners, each with other people."""
    host, rng = world.host, Random(1)
    table = room.play("okey", options={"partners": True})
    table.leave(table.players[2]).ok()
    [played] = host.archive.of_player(table.players[1].id, None, 1)
    with host.database.atomic():
        for number in range(GAMES):
            ids = [player.id, *(each.id for each in rng.sample(others, 3))]
            rng.shuffle(ids)
            players = [replace(each, id=id_) for each, id_ in zip(played.players, ids, strict=True)]
            record = replace(played, id=str(int(played.id) + 1 + number), players=tuple(players))
            fields = {"id": record.id, "ranked": False, "ended_at": record.ended_at}
            data = json.encode(record).decode()
            RecordRow.insert(**fields, has_history=True, data=data).execute(host.database)
            RecordPlayerRow.insert(player_id=player.id, game_id=record.id).execute(host.database)
            queue(host.database, record)
    world.advance(10)


def make_site(folder):
    """Returns the popular person, who has also played the games, a reader, and the crowd."""
    with World(folder, CONFIG) as world:
        room = world.room()
        popular, reader = room.member(), room.member()
        crowd = [world.person(f"m{number}") for number in range(SOCKETS)]
        store_friendships(world, [(popular, each) for each in crowd[-POPULAR_FRIENDS:]])
        steps = range(1, FRIENDS_EACH // 2 + 1)
        ring = [(a, (a + 37 * step) % RETURNING) for a in range(RETURNING) for step in steps]
        store_friendships(world, [(crowd[a], crowd[b]) for a, b in ring])
        store_games(world, room, popular, crowd[:OPPONENTS])
    return popular, reader, crowd


def read_profile(server, player, reader):
    caller, readings = Caller(server, reader.credential), [cpu_ms(server)]
    for _ in range(SAMPLES):
        [okey] = caller.get(f"/users/{player.id}/record").ok()["record"]
        readings.append(cpu_ms(server))
    assert okey["won"] + okey["lost"] == GAMES
    cost = median(after - before for before, after in pairwise(readings))
    row(f"A profile with {GAMES:,} games", f"{cost:.1f} ms of CPU", verdict(cost < 5))


async def return_together(server, people):
    """Each also reads their list, as the home page does."""

    async def come_back(client):
        await client.connect()
        await call(server.port, client.token, ("GET", "/users/@me/friends", None))

    clients = [Client(server.port, person.credential) for person in people]
    with playing(server) as stall:
        began = cpu_ms(server)
        dropped = await together(map(come_back, clients))
        await settle(server)
        cost = (cpu_ms(server) - began) / len(clients)
    row(
        f"{len(clients):,} people with {FRIENDS_EACH} friends each return after a restart",
        f"Stall {stall[0]:.0f} ms. {cost:.1f} ms of CPU each, and {dropped} dropped",
        verdict(stall[0] < 100 and not dropped),
    )
    await dismiss(server, clients)


async def keep_trying(client):
    """A busy server refuses handshakes for a while."""
    for _ in range(20):
        with suppress(OSError):
            return await client.connect()
        await asyncio.sleep(1)
    raise TimeoutError("the server takes no more sockets")


async def come_online(server, person, crowd):
    clients = []
    for some in chunked(crowd, 2000):
        clients += (more := [Client(server.port, each.credential) for each in some])
        for few in chunked(more, 200):
            await asyncio.gather(*map(keep_trying, few))
        await asyncio.gather(*(client.catch_up() for client in clients))
    await settle(server)
    client, friend, costs = Client(server.port, person.credential), clients[-1], []
    for _ in range(SAMPLES):
        began = cpu_ms(server)
        await asyncio.gather(friend.socket.exchange(b"", b'"online":true'), client.connect())
        await asyncio.sleep(0.05)
        costs.append(cpu_ms(server) - began)
        await asyncio.gather(friend.socket.exchange(b"", b'"online":false'), client.leave())
        await asyncio.sleep(0.1)
    assert all(each.socket.open for each in clients)
    name = f"Coming online with {POPULAR_FRIENDS} friends, among {len(clients):,} sockets"
    row(name, f"{median(costs):.1f} ms of CPU", verdict(median(costs) < 5))


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as name:
        popular, reader, crowd = make_site(Path(name))
        server = LiveServer(Path(name), CONFIG)
        try:
            read_profile(server, popular, reader)
            asyncio.run(return_together(server, crowd[:RETURNING]))
            asyncio.run(come_online(server, popular, crowd))
        finally:
            server.kill()
            print(server.log, end="")


if __name__ == "__main__":
    main()
