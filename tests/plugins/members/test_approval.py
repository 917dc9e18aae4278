"""A site that needs approval: who waits, what they can reach, and what staff do."""

import re

import pytest

from oyunhane.kernel import Route, StartError
from oyunhane.kernel.testing.clients import Caller
from tests.plugins.admin.staff import PASSWORD, appoint, audit, log_in, member, suspend
from tests.plugins.members.club import exported, send
from tests.support.world import every_plugin

WAITING, REFUSED = (403, "NOT_ADMITTED"), {"state": "refused", "about": ""}
OWN = "/users/@me/join-request"
DAY = 86_400


@pytest.fixture
def config():
    plugins = {"enabled": ["chess", "admin"], "members": {}, "notifications": {}}
    return {"server": {"registration": "approval"}, "plugins": plugins}


def answer(staff, person, verb):
    return staff.post(f"/admin/join-requests/{person.id}/{verb}")


def admitted(world, name="member"):
    person = world.person(name)
    answer(world.admin, person, "admit").ok()
    return person


def queue(staff, query=""):
    return staff.get(f"/admin/join-requests?{query}").ok()["requests"]


def invite_of(person):
    guild = person.post("/guilds", {"name": "Gizli Kahve"}).ok()["id"]
    channel = person.get(f"/guilds/{guild}/channels").ok()[0]["id"]
    return guild, channel, person.post(f"/channels/{channel}/invites").ok()["code"]


def ask(world, **fields):
    return world.stranger.post("/auth/register", {"username": "stranger", **fields})


def is_in(person):
    return person.get("/users/@me/settings").status == 200


@pytest.mark.parametrize("refused", [False, True], ids=["waiting", "refused"])
def test_no_route_shows_a_newcomer_anything_of_the_site(make_world, refused):
    world = make_world({**every_plugin(), "server": {"registration": "approval"}})
    insider = admitted(world, "gizli_uye")
    guild, channel, code = invite_of(insider)
    newcomer = world.person(invite_code=code)
    if refused:
        answer(world.admin, newcomer, "refuse").ok()
    known = {"user_id": insider.id, "guild_id": guild, "channel_id": channel, "slot": "T01"}
    own, public, sockets = set(), set(), set()
    for served in world.host.served():
        route = served.declaration
        if not isinstance(route, Route):
            sockets.add(route.path)
            continue
        name = f"{route.method} {route.path}"
        if name in ("POST /v1/users/@me/delete", "POST /v1/auth/logout"):
            continue
        path = re.sub(r"{(\w+)[^}]*}", lambda match: known.get(match[1], "1"), route.path)
        reply = world.request(route.method, path, None, {"Authorization": newcomer.credential})
        assert not re.search(f"(?i)gizli|{insider.id}|{guild}".encode(), reply.body), name
        if route.credential == "none":
            public.add(name)
        elif reply.refusal not in (WAITING, (401, "UNAUTHORIZED")):
            own.add(name)
    assert own == {
        "GET /v1/users/@me",
        "GET /v1/users/@me/export",
        "GET /v1/users/@me/ways-in",
        "GET /v1/users/@me/join-request",
        "PUT /v1/users/@me/join-request",
    }
    assert not [name for name in public if re.search("lobb|leaderboard|replay", name)]
    assert sockets == {"/gateway"}  # Call Break's own rooms are shut.
    assert world.request("GET", "/callbreak/ws").status == 404


def test_no_gateway_op_works_for_a_newcomer(make_world):
    world = make_world({**every_plugin(), "server": {"registration": "approval"}})
    token = world.person().credential
    starts = [(2, {"token": token}), (6, {"token": token, "session_id": "a" * 32, "seq": 0})]
    others = [(op, {}) for op in (3, 4, 40, *world.app.extensions.ops)]
    assert len(others) > 3
    for op, data in starts + others:
        socket = world.connect("/gateway?v=1&encoding=json")
        socket.take(op=10)
        socket.send({"op": op, "d": data})
        assert (socket.close_code, socket.frames) == (4004 if op in (2, 6) else 4003, []), op


def test_staff_read_the_line_and_admit(world):
    moderator, newcomer = appoint(world, world.person("mod"), "moderator"), member(world, "zeynep")
    moderator.connect()
    assert newcomer.get(OWN).ok() == {"state": "waiting", "about": ""}
    newcomer.put(OWN, {"about": "Ayşe’nin yeğeniyim"}).ok()
    (request,) = queue(moderator)
    assert (request["user"]["id"], request["about"]) == (newcomer.id, "Ayşe’nin yeğeniyim")
    assert (request["email"], queue(world.admin)[0]["email"]) == (None, "zeynep@example.com")
    assert answer(moderator, newcomer, "admit").ok()["state"] == "admitted"
    assert newcomer.connect()["user"]["id"] == newcomer.id
    assert queue(moderator) == []
    assert moderator.socket.events("JOIN_REQUESTS_UPDATE") == [{"waiting": 1}, {"waiting": 0}]
    assert audit(world)[1:] == [(moderator.id, "join_request_admitted", newcomer.id)]
    assert answer(moderator, newcomer, "refuse").refusal == (409, "JOIN_REQUEST_DECIDED")
    assert newcomer.put(OWN, {"about": "x"}).refusal == (409, "JOIN_REQUEST_DECIDED")
    assert is_in(newcomer)


def test_an_answer_that_changes_nothing_is_not_audited_and_hides_no_later_entry(world):
    insider = admitted(world)
    answer(world.admin, insider, "admit").ok()
    assert answer(world.admin, insider, "refuse").refusal == (409, "JOIN_REQUEST_DECIDED")
    world.admin.delete(f"/admin/users/{insider.id}").ok()
    actions = [action for _, action, _ in audit(world)]
    assert actions == ["join_request_admitted", "account_deleted"]


def test_a_member_who_is_not_staff_cannot_read_or_answer_the_queue(world):
    insider, newcomer = admitted(world), world.person()
    assert insider.get("/admin/join-requests").status == 401
    assert answer(insider, newcomer, "admit").status == 401
    assert answer(newcomer, newcomer, "admit").refusal == WAITING
    assert not is_in(newcomer)


@pytest.mark.parametrize("about", ["", " \u200b", "two\nlines", "x" * 301])
def test_a_line_is_one_short_line(world, about):
    assert world.person().put(OWN, {"about": about}).fault == "about"


def test_signing_in_again_or_a_restart_lets_nobody_in(world):
    member(world, "zeynep")
    world.restart(config={"server": {"registration": True}})
    again = Caller(world, log_in(world, "zeynep").ok()["token"])
    assert again.get("/users/@me/settings").refusal == WAITING
    assert is_in(world.person())


def test_a_refusal_is_shown_and_can_be_taken_back(world):
    newcomer = world.person()
    answer(world.admin, newcomer, "refuse").ok()
    assert newcomer.get(OWN).ok() == REFUSED
    assert (queue(world.admin), len(queue(world.admin, "state=refused"))) == ([], 1)
    answer(world.admin, newcomer, "admit").ok()
    assert is_in(newcomer)
    actions = [action for _, action, _ in audit(world)]
    assert actions == ["join_request_refused", "join_request_admitted"]


@pytest.mark.parametrize("user_id", ["1", "9" * 19])
def test_an_account_that_never_asked_is_404(world, user_id):
    reply = world.admin.post(f"/admin/join-requests/{user_id}/admit")
    assert reply.refusal == (404, "UNKNOWN_JOIN_REQUEST")


def test_those_who_were_there_before_stay_in(make_world, config):
    world = make_world({"plugins": config["plugins"]})
    founder = world.person()
    world.restart(config=config)
    assert is_in(founder)
    assert founder.get(OWN).ok()["state"] == "admitted"


def test_an_invite_names_its_maker_and_takes_effect_on_admission(world):
    host = appoint(world, world.person("host"), "admin")
    guild, _, code = invite_of(host)
    newcomer = world.person(invite_code=code)
    assert not is_in(newcomer)
    assert world.host.guilds.member(guild, newcomer.id) is None
    assert queue(world.admin)[0]["inviter"]["id"] == host.id
    answer(world.admin, newcomer, "admit").ok()
    assert newcomer.get(f"/guilds/{guild}").ok()["name"] == "Gizli Kahve"
    (invited,) = queue(world.admin, f"state=any&inviter_id={host.id}")
    assert invited["user"]["id"] == newcomer.id


def test_an_invite_that_has_since_gone_does_not_stop_the_admission(world):
    host = admitted(world)
    guild, _, code = invite_of(host)
    newcomer = world.person(invite_code=code)
    suspend(world.admin, host).ok()
    assert ask(world, invite_code=code).refusal == (404, "UNKNOWN_INVITE")
    world.admin.delete(f"/admin/users/{host.id}").ok()
    assert answer(world.admin, newcomer, "admit").ok()["inviter"] is None
    assert newcomer.get(f"/guilds/{guild}").status == 404


def test_an_invite_only_site_also_records_who_invited_whom(make_world, config):
    world = make_world({"plugins": config["plugins"]})
    room = world.room()
    world.restart(config={"server": {"registration": "invite"}})
    newcomer = room.member()
    assert is_in(newcomer)
    (request,) = queue(world.admin, f"state=any&user_id={newcomer.id}")
    assert request["inviter"]["id"] == room.owner.id


def test_staff_are_notified_once_of_a_crowd(world):
    boss, insider = appoint(world, world.person("boss"), "admin"), admitted(world)
    boss.connect()
    crowd = [world.person() for _ in range(3)]
    (told,) = boss.socket.events("NOTIFICATION_CREATE")
    assert (told["key"], told["link"]) == ("notice.asked", "/#/join-requests")
    for person, sees in ((boss, True), (insider, False)):
        switches = person.get("/notifications/options").ok()["switches"]
        assert ("members:switch.asked" in switches) is sees
    for person in crowd:
        answer(boss, person, "admit").ok()
    assert boss.get("/users/@me/notifications").ok()["notifications"] == []


def test_one_address_cannot_flood_the_queue(make_world, config):
    world = make_world({**config, "limits": {"scale": 1}})
    assert [ask(world).status for _ in range(31)] == [200] * 30 + [429]
    world.address = "203.0.113.9"
    ask(world).ok()


def test_a_full_queue_refuses_strangers_but_not_the_invited(world):
    *_, code = invite_of(admitted(world))
    first, *_ = [world.person() for _ in range(300)]
    assert ask(world).refusal == (403, "JOIN_QUEUE_FULL")
    assert [ask(world, invite_code=code).status for _ in range(51)] == [200] * 50 + [403]
    answer(world.admin, first, "refuse").ok()
    ask(world).ok()
    page = queue(world.admin, "limit=100")
    assert queue(world.admin, f"after={page[49]['user']['id']}") == page[50:]


def test_requests_that_lead_nowhere_are_deleted_after_30_days(make_world, config):
    world = make_world({**config, "server": {"registration": "approval", "guest_days": 7}})
    insider, waiting, refused = admitted(world), world.person(), world.person()
    world.serve_idly(20 * DAY)
    answer(world.admin, refused, "refuse").ok()
    world.serve_idly(11 * DAY)
    assert (waiting.get(OWN).status, refused.get(OWN).ok()) == (401, REFUSED)
    world.serve_idly(20 * DAY)
    assert refused.get(OWN).status == 401
    assert is_in(insider)


def test_a_newcomer_can_export_and_delete_their_account(world):
    newcomer = member(world, "zeynep")
    newcomer.put(OWN, {"about": "Merhaba"}).ok()
    held = newcomer.get("/users/@me/export").ok()["plugins"]["members"]["join_request"]
    assert (held["state"], held["about"]) == ("waiting", "Merhaba")
    newcomer.post("/users/@me/delete", {"current_password": PASSWORD}).ok()
    assert world.admin.get("/admin/join-requests?state=any").ok() == {"requests": [], "waiting": 0}


def test_approval_without_the_plugin_stops_the_start(make_world):
    with pytest.raises(StartError, match=r'"approval" needs .*\[plugins.members\]'):
        make_world({"server": {"registration": "approval"}})


@pytest.mark.embedded
def test_the_plugin_cannot_be_removed_while_anyone_is_kept_out(world):
    newcomer = world.person()
    without = {"server": {"registration": True}, "plugins": {"disabled": ["members"]}}
    with pytest.raises(StartError, match="would let in 1 who asked"):
        world.restart(config=without)
    world.restart(config={"plugins": {"disabled": []}})
    answer(world.admin, newcomer, "admit").ok()
    world.restart(config=without)
    assert is_in(newcomer)


def test_an_announcement_does_not_reach_a_newcomer_through_their_export(world):
    insider, newcomer = admitted(world), world.person()
    world.admin.put("/admin/announcement", {"text": "Gizli", "until": "2099-01-01T00:00:00Z"}).ok()
    told = [b"Gizli" in each.get("/users/@me/export").body for each in (insider, newcomer)]
    assert told == [True, False]


def test_a_verified_newcomer_is_a_member_only_once_a_list_has_them(world):
    newcomer = member(world, "zeynep")
    world.admin.patch(f"/admin/users/{newcomer.id}", {"verified": True}).ok()
    assert exported(world) == []
    moderator = appoint(world, world.person(), "moderator")
    moderator.connect()
    send(world.admin, "Name,Email\nZeynep Ak,zeynep@example.com").ok()
    assert moderator.socket.events("JOIN_REQUESTS_UPDATE")[-1:] == [{"waiting": 0}]
    assert (is_in(newcomer), queue(world.admin)) == (True, [])
    assert [row["id"] for row in exported(world)] == [newcomer.id]
