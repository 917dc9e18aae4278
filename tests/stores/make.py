"""Writes a store of today's formats, for every later release to open.

    .venv/bin/python -m tests.stores.make NAME

NAME.sql is the store, NAME.json is what its players saw, and NAME.postgres has its tables as
PostgreSQL makes them. Add the three at each release, written by the released code, and never write
old ones again. This needs PostgreSQL, Redis and Node.js.
"""

import json
import socket
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from oyunhane.kernel.testing.people import Room
from tests.plugins.callbreak.clients import Client
from tests.plugins.notifications.push_service import PushService
from tests.plugins.oidc.provider import running_provider
from tests.releases.installing import importable
from tests.stores import make_community as community
from tests.stores.make_club import play_on_terms, run_club, wait_in_queue
from tests.stores.postgres import tables_of
from tests.support.cluster import SharedWorld, running_backends
from tests.support.world import World

GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak", "noughts"]
PASSWORD = "a stored password"
# Typed with a decomposed "ş", which release 0.1.0 hashed as it came.
DECOMPOSED_PASSWORD = "s\u0327ifrem \u00e7ok gizli"
BOOTH = "/teahouse/booths/corner"
# A store that names no config of its own was written with this one.
FIRST_CONFIG = {
    "plugins": {
        "enabled": [*GAMES, "ranking", "replays", "teahouse", "sticks"],
        "ranking": {"min_account_age_days": 0},
    }
}
ENABLED = [*FIRST_CONFIG["plugins"]["enabled"], "admin", "review", "fairplay"]


def config_with(provider, pushes):
    sections = {
        **{name: {} for name in ("lobby", "chat", "friends", "tournaments")},
        "members": {"terms": "terms.md"},
        "notifications": {"push_hosts": [pushes.host]},
        "oidc": provider.settings(),
    }
    return {"plugins": {**FIRST_CONFIG["plugins"], "enabled": ENABLED, **sections}}


@contextmanager
def with_mail(config):
    """Mail goes to a port of our own that refuses it, and so stays in the store."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mail = {"host": "127.0.0.1", "port": closed.getsockname()[1], "sender": "games@example.com"}
        server = {"public_url": "http://localhost:8000"}
        yield {"server": server, "plugins": {**config["plugins"], "mail": mail}}


def play_ranked(world, room, rng):
    """Two accounts leave placement. Returns the paths that show it, and who may ask."""
    pair = [room.enter(date_of_birth="1990-01-01") for _ in range(2)]
    for person in pair:
        world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    for loser in (0, 1, 1, 1, 1):
        table = room.play("chess", pair, ranked=True)
        for _ in range(6):
            table.move(rng.choice)
        table.act(pair[loser], {"type": "resign"}).ok()
    world.advance(2)
    replay = pair[0].get("/users/@me/table-game-replays").ok()["replays"][0]["id"]
    paths = [
        "/users/@me",
        "/users/@me/table-game-ratings",
        f"/guilds/{room.guild}/table-games/leaderboard",
        f"/guilds/{room.guild}/roles",
        f"/guilds/{room.guild}/channels",
        f"/invites/{room.invite}",
        f"/table-games/replays/{replay}",
    ]
    return pair[0], paths


def time_out(world, room):
    """A game of tavla that ends by timeouts. Returns one of its players, and its replay's path."""
    table = Room(world, beside=room).play("tavla", speed="fast")
    table.move()
    while not table.result():
        world.advance(20)
    player = table.players[1]
    replay = player.get("/users/@me/table-game-replays").ok()["replays"][0]["id"]
    return player, f"/table-games/replays/{replay}"


def other_tables(world, room):
    """A lobby, an ended table and a game against a bot, each with one of its players."""
    lobby, botted = (Room(world, beside=room).table() for _ in range(2))
    lobby.open(lobby.room.enter(), "okey").ok()
    lobby.join(lobby.room.enter(), 3).ok()
    botted.open(botted.room.enter(), "dama").ok()
    botted.players[1].put(f"{botted.path}/bots/3").ok()
    world.advance(1)
    botted.move()
    ended = Room(world, beside=room).play("chess")
    ended.move()
    ended.act(ended.players[3], {"type": "resign"}).ok()
    return {"lobby": lobby, "bot": botted, "ended": ended}


def open_booth(world):
    """A game in a third party's venue, with a row in that plugin's own table."""
    owner = world.person("teadrinker")
    owner.post("/teahouse/orders", {"sugar": 2}).ok()
    owner.post(BOOTH).ok()
    for step in ("bot", "start"):
        booth = owner.patch(BOOTH, {"do": step}).ok()
    return {"token": owner.credential, "view": booth["view"], "room": booth["venue_data"]}


def fill(world, rng, provider, pushes):
    """Returns what the players saw."""
    newcomer = community.ask_to_join(world)
    friends, friends_saw = community.make_friends(world)
    club = run_club(world)
    rematch = community.talk_on_and_call(world)
    room = world.room()
    reader, paths = play_ranked(world, room, rng)
    role = room.give_role(reader, 2, name="Çaycı")
    room.owner.put(f"{room.path}/permissions/{role}", {"type": 0, "allow": "16"}).ok()
    sleeper, replay = time_out(world, room)
    others = other_tables(world, room)
    guest = Client(world)
    guest.send("create")
    guest.send("start")
    world.advance(3)
    guest.news()
    tables = {game: Room(world, beside=room).play(game) for game in GAMES}
    for game, table in tables.items():
        for _ in range(3 if game == "noughts" else 7):
            table.move(rng.choice)
    terms = play_on_terms(world, room, rng)
    world.person("keeper", email="keeper@example.com", password=PASSWORD)
    world.person("typist", email="typist@example.com", password=DECOMPOSED_PASSWORD)
    terms["private room"] = community.meet_in_private(*friends)
    terms |= community.play_on_newer_terms(world, room, rng)
    tournaments = community.hold_tournaments(world)
    world.advance(1)
    return {
        "now": world.clock.now(),
        "reader": reader.credential,
        "answers": {path: reader.get(path).ok() for path in paths},
        "guest": {"token": guest.token, "view": guest.view},
        "tables": {
            game: {
                "guild": room.guild,
                "channel": table.room.channel,
                "views": {p.credential: table.view(p)["game_view"] for p in table.players.values()},
            }
            for game, table in tables.items()
        },
        "timeouts": {"token": sleeper.credential, "path": replay, "page": sleeper.get(replay).ok()},
        "others": {
            name: {
                "guild": room.guild,
                "channel": table.room.channel,
                "invite": table.room.invite,
                "token": table.players[1].credential,
                "view": table.view(),
            }
            for name, table in others.items()
        },
        "booth": open_booth(world),
        "config": config_with(provider, pushes),
        "files": community.FILES,
        "newcomer": newcomer,
        "rematch": rematch,
        "friends": {"tokens": [each.credential for each in friends], "answers": friends_saw},
        "dice": {"answers": community.read({sleeper: ["/users/@me/table-game-rolls"]})},
        "challenge": community.leave_a_challenge(world),
        "tournaments": tournaments,
        "ways_in": community.give_ways_in(world, provider),
        "notifications": community.subscribe(world, pushes),
        "club": club,
        "terms": terms,
        "matched": wait_in_queue(world),
        "games_finished": world.admin.get("/admin/overview").ok()["days"][-1]["games"],
    }


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def main(name):
    with ExitStack() as stack:
        enter = stack.enter_context
        folder = Path(enter(TemporaryDirectory()))
        enter(importable(folder / "site"))
        provider, pushes = enter(running_provider()), enter(closing(PushService(folder)))
        community.hold_subscription(pushes)
        config = enter(with_mail(config_with(provider, pushes)))
        write_files(folder, community.FILES)
        with World(folder, config) as world:
            seen = fill(world, Random(0), provider, pushes)
            rows = "\n".join(world.storage.database.connection().iterdump())
        store = enter(enter(running_backends()).store())
        SharedWorld(store, folder, config).kill()
        texts = {"sql": rows + "\n", "json": json.dumps(seen) + "\n", "postgres": tables_of(store)}
    for suffix, text in texts.items():
        with Path(__file__).with_name(f"{name}.{suffix}").open("x", encoding="utf-8") as file:
            file.write(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
