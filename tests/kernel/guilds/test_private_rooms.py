"""A private room is a temporary guild with one table."""

import pytest

from oyunhane.kernel.testing.people import Room

DAY = 86_400


class PrivateRoom(Room):
    def __init__(self, world, owner):
        self.server, self.owner, self._names = world, owner, iter(["guest"] * 10)
        self.guild, self.channel = world.host.service("private_rooms").open(owner.id, "Satranç")
        self.path = f"/channels/{self.channel}"
        self.invite = owner.post(f"{self.path}/invites").ok()["code"]


@pytest.fixture
def ayse(world):
    return world.person()


@pytest.fixture
def room(world, ayse):
    return PrivateRoom(world, ayse)


def guild_ids(person):
    return [guild["id"] for guild in person.get("/users/@me/guilds").ok()]


def test_its_link_leads_into_none_of_the_hosts_other_rooms(world, ayse, room):
    other, guest = PrivateRoom(world, ayse), room.member()
    assert guest.get("/users/@me/guilds").ok() == [
        {"id": room.guild, "name": "Satranç", "owner_id": ayse.id, "temporary": True}
    ]
    assert guest.get(other.path).status == 403
    assert list(world.host.voice.slots(room.channel)) == ["T01"]


@pytest.mark.parametrize("how", ["PUT bans", "DELETE members"])
def test_putting_someone_out_ends_its_links(world, ayse, room, how):
    leaver, troll = room.member(), room.member()
    leaver.delete(f"/users/@me/guilds/{room.guild}").ok()
    world.stranger.get(f"/invites/{room.invite}").ok()

    method, kind = how.split()
    ayse.call(method, f"/guilds/{room.guild}/{kind}/{troll.id}").ok()

    again = world.stranger.post("/auth/register", {"username": "x", "invite_code": room.invite})
    assert again.refusal == (404, "UNKNOWN_INVITE")


def test_it_counts_toward_no_limit_of_guilds_and_cannot_grow(world, ayse, room):
    for _ in range(100):
        ayse.post("/guilds", {"name": "Kahve"}).ok()
    PrivateRoom(world, ayse)
    for path, body in (
        ("", {}),
        (f"/{room.guild}/channels", {"type": 2}),
        (f"/{room.guild}/roles", {}),
    ):
        assert ayse.post(f"/guilds{path}", {"name": "x", **body}).refusal == (400, "LIMIT_REACHED")


def test_it_goes_after_a_day_with_nobody_in_it_and_downtime_does_not_count(world, ayse, room):
    unused = PrivateRoom(world, ayse)
    world.restart(down=3 * DAY)
    world.serve_idly(0.9 * DAY)
    assert guild_ids(ayse) == [room.guild, unused.guild]
    ayse.come_back(room)
    ayse.socket.close()

    world.serve_idly(0.2 * DAY)
    assert guild_ids(ayse) == [room.guild]
    world.serve_idly(0.9 * DAY)
    assert guild_ids(ayse) == []


def test_it_stays_while_someone_is_in_it(world, ayse, room):
    ayse.come_back(room)
    world.serve_idly(2 * DAY)
    assert guild_ids(ayse) == [room.guild]


def test_an_account_in_too_many_leaves_the_oldest_idle_one_to_the_others(world, ayse, room):
    ayse.come_back(room)
    shared, empty = PrivateRoom(world, ayse), PrivateRoom(world, ayse)
    guest = shared.member()
    later = [PrivateRoom(world, ayse).guild for _ in range(19)]

    assert guild_ids(ayse) == [room.guild, *later]
    assert guest.get(f"/guilds/{shared.guild}").ok()["owner_id"] == guest.id
    assert world.host.guilds.find(empty.guild) is None


def test_its_host_can_delete_their_account_and_the_others_play_on(ayse, room):
    first, second = room.enter(), room.enter()
    table = room.play("chess", [first, second])
    ayse.post("/users/@me/delete").ok()
    assert table.move()["summary"]["status"] == "playing"
