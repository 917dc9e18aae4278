"""The halls, their list, and their staff."""

import pytest

from oyunhane.kernel import StartError
from oyunhane.plugins.lobby import halls
from tests.plugins.lobby.club import LOBBY, Club, appoint, is_matched, last_update, sit, wait
from tests.support.world import settings

FORBIDDEN = (403, "MISSING_PERMISSIONS")
SMALL = settings(LOBBY, {"themes": {"hall": {"slots": 2}}})


def named(*names):
    return settings(LOBBY, {"plugins": {"lobby": {"halls": list(names)}}})


def names(club):
    return [hall["name"] for hall in club.listed()]


def test_a_site_with_no_section_opens_nothing(make_world):
    assert (
        make_world({"plugins": {"enabled": ["chess", "lobby"]}}).stranger.get("/lobby").status
        == 404
    )


def test_the_halls_are_made_at_the_start_and_only_once(make_world):
    club = Club(make_world(named("Kahvehane", "Bahçe")))
    first, second = listed = club.listed()
    assert first == {**second, "channel_id": first["channel_id"], "name": "Kahvehane"}
    assert (second["name"], second["online"], second["tables"]) == ("Bahçe", 0, [])
    club.server.restart()
    assert club.listed() == listed


@pytest.mark.parametrize("bad", [[], ["A", "A"], [" "], ["a" * 91]], ids=str)
def test_halls_that_could_not_be_told_apart_stop_the_start(make_world, bad):
    with pytest.raises(StartError, match=r"plugins\.lobby"):
        make_world(named(*bad))


def test_a_hall_that_the_config_drops_goes_once_it_is_empty(club, world):
    hall = club.hall()
    world.restart(config={"plugins": {"lobby": {"halls": ["Bahçe"]}}})
    ayse = hall.admit(club.visitor())
    world.advance(5)
    assert names(club) == ["Bahçe", "Kahvehane"]
    ayse.leave_voice()
    world.advance(5)
    assert names(club) == ["Bahçe"]


def test_the_list_has_who_is_online_and_the_open_tables_but_no_private_room(club, room):
    room.table().open(room.owner).ok()
    hall = club.hall()
    ayse, table = hall.admit(club.visitor()), hall.table("T50")
    assert club.listed()[0]["online"] == 1
    table.open(ayse, "chess").ok()
    assert [each["tables"] for each in club.listed()] == [[table.summary()]]
    table.leave(ayse).ok()
    ayse.leave_voice()
    assert (club.listed()[0]["online"], club.listed()[0]["tables"]) == (0, [])


def test_the_list_is_unmodified_by_a_move_but_not_by_a_new_player(club, world):
    def is_unmodified():
        nonlocal tag
        reply = world.stranger.get("/lobby", {"If-None-Match": tag})
        tag = reply.headers["etag"]
        return reply.status == 304

    hall, tag = club.hall(), '""'
    ayse, ali, table = hall.admit(club.visitor()), hall.admit(club.visitor()), hall.table()
    table.open(ayse, "chess").ok()
    assert [is_unmodified(), is_unmodified()] == [False, True]
    table.join(ali, 3).ok()
    assert not is_unmodified()
    table.move()
    assert is_unmodified()
    world.advance(30)
    assert club.listed()[0]["tables"] == [table.summary()]


@pytest.mark.parametrize("registration", [False, "invite"])
@pytest.mark.parametrize("path", ["/lobby", "/lobby/overview"])
def test_the_list_needs_a_token_unless_anyone_may_register(world, registration, path):
    ayse = world.person()
    world.restart(config={"server": {"registration": registration}})
    assert (world.stranger.get(path).status, ayse.get(path).status) == (401, 200)


def test_the_overview_names_people_and_has_only_tables_to_join_or_watch(club, world):
    hall = club.hall()
    host, *players = hall.admit(club.visitor()), *club.waiting(2)
    for person in players:
        sit(person)
    hall.table("T09").open(host, "okey").ok()
    club.waiting(2)  # Their lobby is reserved.
    club.waiting(game="okey", bots_after=60)
    club.waiting(game="okey")
    overview = world.stranger.get("/lobby/overview").ok()
    assert [table["slot"] for table in overview["halls"][0]["tables"]] == ["T01", "T09"]
    assert overview["people"] == [*overview["users"]] == [person.id for person in (host, *players)]
    request = {"game": "okey", "speed": "normal"}
    (wanted,) = overview["waiting"]
    assert wanted == {"id": wanted["id"], "request": request, "count": 2, "seats": 4, "agreed": 0}


def test_only_a_hall_can_be_joined_with_no_invite(club, room):
    ayse = club.visitor()
    assert ayse.put(f"/lobby/halls/{room.channel}/members/@me").refusal == (404, "UNKNOWN_CHANNEL")
    hall = club.hall()
    hall.admit(ayse).put(f"/lobby/halls/{hall.channel}/members/@me").ok(204)
    assert ayse.get(f"/guilds/{hall.guild}/members").refusal == FORBIDDEN
    assert ayse.delete(hall.path).refusal == FORBIDDEN
    assert ayse.get(f"/guilds/{hall.guild}/table-games/leaderboard").ok()["entries"] == []


def test_a_casual_lobby_in_a_hall_lasts_10_minutes(club, world):
    hall = club.hall()
    hall.table().open(ayse := hall.admit(club.visitor()), "chess", casual=True).ok()
    world.advance(599)
    assert hall.table().summary(ayse)["status"] == "lobby"
    world.advance(1)
    assert hall.table().result(ayse) == {"kind": "canceled", "reason": "abandoned"}


@pytest.mark.parametrize("matched", [True, False])
def test_a_pause_in_a_hall_lasts_5_minutes(club, world, matched):
    hall = club.hall()
    if matched:
        sit(ayse := club.waiting(casual=True, bots_after=0)[0])
    else:
        hall.table().open(ayse := hall.admit(club.visitor()), "chess", casual=True).ok()
        ayse.put(f"{hall.table().path}/bots/3").ok()
    ayse.leave_voice()
    world.advance(299)
    assert club.listed()[0]["tables"][0]["paused"]
    world.advance(1)
    assert club.listed()[0]["tables"] == []


def test_a_full_hall_gets_an_overflow_hall_which_goes_when_it_is_not_needed(make_world):
    club = Club(world := make_world(SMALL))
    hall = club.hall()
    for slot in ("T01", "T02"):
        assert names(club) == ["Kahvehane"]
        hall.table(slot).open(host := hall.admit(club.visitor()), "chess").ok()
    assert names(club) == ["Kahvehane", "Kahvehane 2"]
    world.advance(10)
    guest = club.hall(1).admit(club.visitor())
    hall.table("T02").leave(host).ok()
    world.advance(10)
    assert names(club) == ["Kahvehane", "Kahvehane 2"]
    guest.leave_voice()
    world.advance(5)
    assert names(club) == ["Kahvehane"]


def test_matches_go_on_in_overflow_halls(make_world):
    club = Club(make_world(SMALL))
    tables = [[sit(person) for person in club.waiting(2)][-1] for _ in range(5)]
    assert [len(hall["tables"]) for hall in club.listed()] == [2, 2, 1]
    assert {table.summary()["status"] for table in tables} == {"playing"}


def test_a_crowd_makes_a_hall_full_too(club, world, monkeypatch):
    monkeypatch.setattr(halls, "CROWD", 1)
    club.hall().admit(club.visitor())
    world.advance(5)
    assert names(club) == ["Kahvehane", "Kahvehane 2"]


def test_staff_moderate_the_halls_for_as_long_as_they_are_staff(club, world):
    hall = club.hall()
    moderator, ayse = appoint(club, "moderator"), hall.admit(club.visitor())
    member = f"/guilds/{hall.guild}/members/{ayse.id}"
    assert len(moderator.get(f"/guilds/{hall.guild}/members").ok()) == 2
    moderator.patch(member, {"channel_id": None}).ok()
    assert club.listed()[0]["online"] == 0
    assert moderator.delete(hall.path).refusal == FORBIDDEN
    appoint(club, None, moderator)
    assert moderator.delete(member).refusal == FORBIDDEN


def test_a_moderator_acts_on_no_other_staff_and_an_admin_only_on_moderators(club):
    admin, other, moderator, peer = (
        appoint(club, role) for role in ["admin"] * 2 + ["moderator"] * 2
    )
    members = f"/guilds/{club.hall().guild}/members"
    for actor, target in ((moderator, peer), (moderator, admin), (admin, other)):
        assert actor.delete(f"{members}/{target.id}").refusal == FORBIDDEN
    admin.delete(f"{members}/{moderator.id}").ok()


def test_a_ban_from_the_halls_covers_the_queue(club):
    hall, moderator, (ayse,) = club.hall(), appoint(club, "moderator"), club.waiting()
    moderator.put(f"/guilds/{hall.guild}/bans/{ayse.id}").ok()
    assert not is_matched(club.waiting()[0])
    assert last_update(ayse)["error"]["code"] == "USER_BANNED_FROM_GUILD"
    joining = ayse.put(f"/lobby/halls/{hall.channel}/members/@me")
    assert wait(ayse).refusal == joining.refusal == (403, "USER_BANNED_FROM_GUILD")
