"""What a plugin can do with a guild that the site owns."""

import pytest

from oyunhane.kernel import ApiError
from oyunhane.plugins.guilds import invites, limits

KICK_AND_BAN = 6
FORBIDDEN = (403, "MISSING_PERMISSIONS")


@pytest.fixture
def site(world):
    return world.host.site_guilds


@pytest.fixture
def guild(world, site):
    site.put(guild_id := world.host.node.new_id(), "Kulüp")
    return guild_id


@pytest.fixture
def member(world, site, guild):
    def join(name="ayse"):
        site.add_member(guild, (person := world.person(name)).id)
        return person

    return join


def test_making_the_same_guild_channel_or_role_again_only_updates_it(site, guild, member):
    channel, role = site.put_channel(guild, "Salon"), site.put_role(guild, "Staff", 2, 1)
    site.put(guild, "Yeni")
    assert site.put_channel(guild, "Salon", "gece-lounge") == channel
    assert site.put_role(guild, "Staff", 6, 1) == role
    assert site.channels(guild) == {"Salon": channel}
    ayse = member()
    assert ayse.get(f"/guilds/{guild}").ok() == {"id": guild, "name": "Yeni", "owner_id": "0"}
    assert ayse.get(f"/channels/{channel}").ok()["room_theme"] == "gece-lounge"
    assert [each["permissions"] for each in ayse.get(f"/guilds/{guild}/roles").ok()][1:] == ["6"]


def test_a_persons_guild_cannot_be_changed_as_the_sites(world, site, room):
    with pytest.raises(ApiError):
        site.put_channel(room.guild, "Salon")
    with pytest.raises(ApiError):
        site.add_member(room.guild, world.person().id)


def test_no_person_can_delete_it_or_be_handed_it(world, site, guild, member):
    ayse = member()
    site.set_roles(guild, ayse.id, [site.put_role(guild, "All", 8, 1)])
    assert ayse.post(f"/guilds/{guild}/delete").refusal == FORBIDDEN
    assert ayse.patch(f"/guilds/{guild}", {"owner_id": ayse.id}).refusal == FORBIDDEN
    with pytest.raises(ApiError):
        world.host.guilds.hand_over(guild, ayse.id)


def test_it_has_no_member_limit_and_uses_none_of_an_accounts_guilds(member, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS_PER_GUILD", 1)
    monkeypatch.setattr(limits, "MAX_GUILDS_PER_ACCOUNT", 1)
    member("ali")
    ayse = member()
    ayse.post("/guilds", {"name": "Bir"}).ok()
    assert ayse.post("/guilds", {"name": "İki"}).refusal == (400, "LIMIT_REACHED")


def test_one_member_cannot_use_up_its_invites(site, guild, member, monkeypatch):
    monkeypatch.setattr(invites, "MAX_INVITES_PER_GUILD", 1)
    path, ayse = f"/channels/{site.put_channel(guild, 'Salon')}/invites", member()
    ayse.post(path).ok()
    assert ayse.post(path).refusal == (400, "LIMIT_REACHED")
    member("ali").post(path).ok()


def test_only_those_who_can_kick_list_its_members(world, site, guild, member):
    ayse, ali = member(), member("ali")
    assert ayse.get(f"/guilds/{guild}/members").refusal == FORBIDDEN
    site.set_roles(guild, ayse.id, [site.put_role(guild, "Staff", KICK_AND_BAN, 1)])
    listed = [each["user"]["id"] for each in ayse.get(f"/guilds/{guild}/members").ok()]
    assert listed == [ayse.id, ali.id]
    assert world.host.guilds.members(guild) == {ayse.id, ali.id}
    assert world.host.guilds.members_among(guild, [ali.id, world.person("can").id]) == {ali.id}


def test_the_site_is_no_member_that_a_request_can_name(guild, member):
    assert member().patch(f"/guilds/{guild}/members/0", {}).refusal == (404, "UNKNOWN_MEMBER")


def test_a_banned_account_cannot_be_added(site, guild, member):
    ayse, ali = member(), member("ali")
    site.set_roles(guild, ayse.id, [site.put_role(guild, "Staff", KICK_AND_BAN, 1)])
    ayse.put(f"/guilds/{guild}/bans/{ali.id}").ok()
    with pytest.raises(ApiError, match="banned"):
        site.add_member(guild, ali.id)


def test_a_session_with_no_scope_hears_of_it_as_if_it_had_one(world, site, guild, member):
    channel, ayse = site.put_channel(guild, "Salon"), member()
    assert ayse.connect()["guilds"][0]["head_counts"] == {}
    ali = member("ali")
    ali.connect()
    ali.socket.send({"op": 4, "d": {"channel_id": channel}})
    world.advance(1)
    assert [frame["t"] for frame in ayse.socket.frames] == ["CHANNEL_HEAD_COUNTS"]


def test_the_site_deletes_its_own_guilds_and_no_others(world, room, site, guild, member):
    ayse = member()
    for guild_id in (guild, guild, room.guild):
        site.delete(guild_id)
    assert ayse.connect()["guilds"] == []
    assert world.host.guilds.find(room.guild)


def test_one_that_is_made_again_has_none_of_its_former_members(world, site, guild, member):
    ayse = member()
    ayse.get(f"/guilds/{guild}").ok()
    site.delete(guild)
    assert not world.host.guilds.members_among(guild, [ayse.id])

    site.put(guild, "Kulüp")

    assert ayse.get(f"/guilds/{guild}").status == 403
