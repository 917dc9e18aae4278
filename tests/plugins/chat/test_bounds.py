"""What one account can make chat store, and what its messages cost others to read."""

from functools import partial
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from oyunhane.plugins.chat import restrictions, search
from oyunhane.plugins.chat.models import BlockRow, MessageRow, MuteRow
from tests.plugins.chat.talking import history, say
from tests.support.work import work_of


def flood(world, room, authors):
    """Store a message by each of these, in less time than the limits allow. Returns their IDs."""
    shared = {"channel_id": room.channel, "guild_id": room.guild, "table_id": ""}
    rows = [
        {"id": int(world.host.node.new_id()), "author_id": author.id, "content": str(number)}
        | shared
        | {"sent_at": world.clock.now()}
        for number, author in enumerate(authors)
    ]
    for start in range(0, len(rows), 1000):
        MessageRow.insert_many(rows[start : start + 1000]).execute(world.storage.database)
    return [row["id"] for row in rows]


@pytest.mark.parametrize("inside", [False, True])
def test_reading_past_a_blocked_flood_costs_the_same_however_long_it_is(world, room, inside):
    rude, ruder = room.member(), room.member()
    say(room.owner, room).ok()
    for person in (rude, ruder):
        room.owner.put(f"/users/@me/blocks/{person.id}").ok()
    work = []
    for count in (500, 5000):
        ids = flood(world, room, [rude, ruder] * count)
        read = partial(history, room.owner, room, f"before={ids[600]}" if inside else "")
        assert read() == ["selam"]
        work.append(work_of(world, read))
    assert work[1] <= work[0] + 2


def test_pages_behind_a_flood_leave_nothing_out(world, room, monkeypatch):
    monkeypatch.setattr(search, "ROWS_TRIED", 20)
    rude, *others = (room.member() for _ in range(12))
    authors = Random(1).choices([rude, *others], [100] + [1] * 11, k=600)
    ids = flood(world, room, authors)
    room.owner.put(f"/users/@me/blocks/{rude.id}").ok()
    shown = [number for number, author in enumerate(authors) if author is not rude]
    for at in range(0, 600, 50):
        before, after = [n for n in shown if n < at][-7:], [n for n in shown if n > at][:7]
        for name, expected in (("before", before), ("after", after)):
            page = history(room.owner, room, f"{name}={ids[at]}&limit=7")
            assert page == [str(number) for number in reversed(expected)]


def test_a_page_is_found_among_more_authors_than_one_slice_has(world, room):
    rude = room.member()
    room.owner.put(f"/users/@me/blocks/{rude.id}").ok()
    crowd = [SimpleNamespace(id=str(100_000 + n)) for n in range(search.AUTHORS_PER_SLICE + 5)]
    flood(world, room, [*crowd, room.owner, *[rude] * search.ROWS_TRIED])
    assert history(room.owner, room, "limit=1") == [str(len(crowd))]


def test_an_exports_work_is_linear(world, room):
    ayse, work = room.member(), []
    for _ in range(2):
        flood(world, room, [ayse] * 2000)
        work.append(work_of(world, lambda: ayse.get("/users/@me/export").ok()))
    assert work[1] < 2.1 * work[0]
    exported = ayse.get("/users/@me/export").ok()["plugins"]["chat"]["messages"]
    assert [message["content"] for message in exported] == [str(n) for n in range(2000)] * 2


def test_an_account_has_a_days_worth_of_messages(make_world, config):
    world = make_world(config | {"limits": {"scale": 0.1}})
    room, sent = world.room(), 0
    while sent < 300 and say(room.owner, room).status == 200:
        sent += 1
        world.clock.skip(10)
    assert 200 <= sent < 210


def test_a_guild_has_so_many_mutes_and_they_go_with_it(world, room, monkeypatch):
    monkeypatch.setattr(restrictions, "MAX_MUTES_PER_GUILD", 2)
    paths = [f"/guilds/{room.guild}/mutes/{room.member().id}" for _ in range(3)]
    answers = [room.owner.put(path, {"seconds": 60}) for path in paths]
    assert [answer.status for answer in answers] == [200, 200, 400]
    assert answers[-1].json["code"] == "LIMIT_REACHED"
    room.owner.put(paths[0], {"seconds": 90}).ok()
    room.owner.post(f"/guilds/{room.guild}/delete").ok()
    assert MuteRow.select().count(world.storage.database) == 0


def test_what_changes_nothing_tells_nobody(make_world, install_plugin):
    told = []
    install_plugin("follower", talk_restricted=lambda user_id: told.append(user_id))
    room = make_world({"plugins": {"enabled": ["follower"], "chat": {}}}).room()
    owner, rude = room.owner, room.enter()
    block, mute = f"/users/@me/blocks/{rude.id}", f"/guilds/{room.guild}/mutes/{rude.id}"
    for path, body in ((block, None), (mute, {"seconds": 60})):
        for _ in range(3):
            owner.put(path, body).ok()
        for _ in range(3):
            owner.delete(path).ok()
    assert told == [owner.id] * 2 + [rude.id] * 2
    assert len(owner.socket.events("CHAT_BLOCKS_UPDATE")) == 2


def test_a_deleted_account_is_forgotten_in_slices_and_can_be_again(world, room):
    rude, database = room.member(), world.storage.database
    ids = flood(world, room, [rude] * 1250)
    blocks = [{"user_id": str(number), "blocked_id": rude.id} for number in range(250)]
    BlockRow.insert_many(blocks).execute(database)
    left = []

    def count():
        left.append(MessageRow.select().count(database) + BlockRow.select().count(database))

    count()
    world.clock.interleave(lambda: world.admin.delete(f"/admin/users/{rude.id}").ok(), check=count)
    assert left[-1] == 0
    assert max(before - after for before, after in pairwise(left)) <= 100
    told = [id_ for each in room.owner.socket.events("MESSAGE_DELETE_BULK") for id_ in each["ids"]]
    assert told == [str(id_) for id_ in ids[:-1001:-1]]
    world.host.gather("account_deleted", user_id=rude.id, by_owner=False)
    assert room.owner.socket.events("MESSAGE_DELETE_BULK") == []
