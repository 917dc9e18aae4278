"""A guild stays small enough to rewrite and to send."""

import pytest

from oyunhane.kernel.testing.server import _Peer
from oyunhane.plugins.guilds import limits

FULL = (400, "LIMIT_REACHED")


def add_channel(room):
    return room.owner.post(f"/guilds/{room.guild}/channels", {"name": "Oda", "type": 2})


def overwrite(room, channel_id, target_id):
    body = {"type": 0, "deny": "1"}
    return room.owner.put(f"/channels/{channel_id}/permissions/{target_id}", body)


def test_a_guild_takes_100_channels_and_500_overwrites(room):
    channels = [room.channel, *(add_channel(room).ok()["id"] for _ in range(99))]
    assert add_channel(room).refusal == FULL
    *roles, spare = (room.owner.post(f"/guilds/{room.guild}/roles").ok()["id"] for _ in range(6))
    for channel_id in channels:
        for role_id in roles:
            overwrite(room, channel_id, role_id).ok()
    assert overwrite(room, room.channel, spare).refusal == FULL
    overwrite(room, room.channel, roles[0]).ok()


def test_a_stored_guild_that_is_past_a_limit_works_and_only_cannot_grow(world, room, monkeypatch):
    extra = [add_channel(room).ok()["id"] for _ in range(3)]
    monkeypatch.setattr(limits, "MAX_CHANNELS_PER_GUILD", 2)

    assert add_channel(room).refusal == FULL
    room.owner.patch(room.path, {"name": "Yeni"}).ok()
    overwrite(room, extra[0], room.guild).ok()
    room.owner.delete(f"/channels/{extra[1]}").ok()
    room.play("chess").move()


def test_one_account_rewrites_guilds_only_so_often_whichever_channels_it_names(make_world):
    world = make_world({"limits": {"scale": 0.02}})
    ayse = world.person()
    guild = ayse.post("/guilds", {"name": "Kahve"}).ok()["id"]
    answers = []
    for number in range(30):
        world.advance(2)
        answers.append(ayse.patch(f"/channels/{number}", {"name": "x"}))
    assert answers[0].status == 404
    assert answers[-1].headers["x-ratelimit-bucket"] == "guild:rewrites"
    assert ayse.patch(f"/guilds/{guild}", {"name": "x"}).status == 429


@pytest.mark.embedded
def test_an_edit_that_changes_nothing_writes_nothing(world, room):
    troll, database = room.member(), world.host.database
    edits = [
        ("PUT", f"/guilds/{room.guild}/bans/{troll.id}", None),
        ("PATCH", room.path, {"name": "Yeni"}),
        ("PATCH", f"/guilds/{room.guild}", {"name": "Yeni"}),
        ("PATCH", "/users/@me", {"global_name": "Yeni"}),
    ]
    written = []
    for edit in edits * 2:
        before = database.connection().total_changes
        room.owner.call(*edit).ok()
        written.append(database.connection().total_changes > before)
    assert written == [True] * 4 + [False] * 4


def test_an_account_that_leaves_megabytes_unread_gets_no_further_ready(world, room, monkeypatch):
    monkeypatch.setattr(_Peer, "unread", 5 * 2**20)
    socket = world.connect("/gateway?v=1")
    socket.send({"op": 2, "d": {"token": room.owner.credential}})
    assert (socket.closed(), socket.events("READY")) == (4008, [])
    room.member().connect()
