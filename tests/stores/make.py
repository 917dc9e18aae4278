"""Writes a store of today's formats, for every later release to open.

    .venv/bin/python -m tests.stores.make NAME

NAME.sql is the store, and NAME.json is what its players saw. Add a pair when a format changes, and
never write an old one again.
"""

import json
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.plugins.callbreak.clients import Client
from tests.support.people import Room
from tests.support.world import World

GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]
PASSWORD = "a stored password"
CONFIG = {
    "plugins": {
        "enabled": [*GAMES, "ranking", "replays"],
        "ranking": {"min_account_age_days": 0},
        "mail": {"host": "127.0.0.1", "port": 9, "sender": "games@example.com"},
    }
}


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


def main(name):
    with TemporaryDirectory() as folder:
        world, rng = World(Path(folder), CONFIG), Random(0)
        room = world.room()
        reader, paths = play_ranked(world, room, rng)
        role = room.give_role(reader, 2, name="Çaycı")
        room.owner.put(f"{room.path}/permissions/{role}", {"type": 0, "allow": "16"}).ok()
        guest = Client(world)
        guest.send("create")
        guest.send("start")
        world.advance(3)
        tables = {game: Room(world, beside=room).play(game) for game in GAMES}
        for table in tables.values():
            for _ in range(7):
                table.move(rng.choice)
        world.person("keeper", email="keeper@example.com", password=PASSWORD)
        seen = {
            "now": world.clock.now(),
            "reader": reader.credential,
            "answers": {path: reader.get(path).ok() for path in paths},
            "guest": {"token": guest.token, "view": guest.view},
            "tables": {
                game: {
                    "guild": room.guild,
                    "channel": table.room.channel,
                    "views": {
                        p.credential: table.view(p)["game_view"] for p in table.players.values()
                    },
                }
                for game, table in tables.items()
            },
        }
        stem = Path(__file__).with_name(name)
        with stem.with_suffix(".sql").open("x", encoding="utf-8") as file:
            file.write("\n".join(world.storage.database.connection().iterdump()) + "\n")
        stem.with_suffix(".json").write_text(json.dumps(seen) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
