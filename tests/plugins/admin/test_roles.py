"""Who may use each staff route, and how staff are appointed."""

import pytest

from tests.plugins.admin.staff import PLUGINS, appoint, audit, member, ranked_game, suspend
from tests.support.live import run, until

USER = "/admin/users/{user_id}"
GUILD = "/admin/guilds/{guild_id}"
REASON = {"reason": "Spam"}
# In an order in which each one succeeds.
ROUTES = [
    ("moderator", "GET", "/admin/users", None),
    ("moderator", "GET", "/admin/staff", None),
    ("moderator", "GET", "/admin/sanctions", None),
    ("moderator", "GET", "/admin/reports", None),
    ("moderator", "GET", f"{USER}/standing", None),
    ("moderator", "POST", "/admin/reports/{report_id}/resolve", None),
    ("moderator", "PUT", f"{USER}/suspension", REASON),
    ("moderator", "DELETE", f"{USER}/suspension", None),
    ("moderator", "PUT", f"{USER}/mute", REASON),
    ("moderator", "DELETE", f"{USER}/mute", None),
    ("admin", "GET", "/admin/overview", None),
    ("admin", "GET", "/admin/health", None),
    ("admin", "GET", "/admin/audit", None),
    ("admin", "GET", "/admin/table-game-replays", None),
    ("admin", "GET", "/admin/tables", None),
    ("admin", "GET", "/admin/open-tables", None),
    ("admin", "DELETE", "/admin/tables/{channel_id}/{slot}", None),
    ("admin", "GET", "/admin/instance/config", None),
    ("admin", "PATCH", "/admin/instance/config", {}),
    ("admin", "GET", "/admin/limit-config", None),
    ("admin", "PUT", "/admin/limit-config", {"limit_config": {"rules": []}}),
    ("admin", "GET", "/admin/guilds", None),
    ("admin", "GET", GUILD, None),
    ("admin", "DELETE", GUILD + "/invites/{code}", None),
    ("admin", "PUT", f"{GUILD}/owner", "owner"),
    ("admin", "GET", USER, None),
    ("admin", "PATCH", USER, {"verified": True}),
    ("admin", "GET", f"{USER}/export", None),
    ("admin", "POST", f"{USER}/reset-link", None),
    ("admin", "PUT", f"{USER}/role", {"role": "moderator"}),
    ("admin", "DELETE", f"{USER}/role", None),
    ("admin", "DELETE", USER, None),
]
ACTS_ON_AN_ACCOUNT = [
    (role, method, path, body)
    for role, method, path, body in ROUTES
    if path.startswith(USER) and (method != "GET" or path.endswith("export"))
]


def admin_operations(world):
    paths = world.stranger.get("/openapi.json").ok()["paths"]
    return {
        (method.upper(), path.removeprefix("/v1")): operation["security"]
        for path, methods in paths.items()
        for method, operation in methods.items()
        if path.startswith("/v1/admin/")
    }


def test_the_list_above_has_every_route_that_takes_a_staff_token(world):
    documented = {
        (*security[1]["user"], *route)
        for route, security in admin_operations(world).items()
        if len(security) > 1
    }
    assert documented == {route[:3] for route in ROUTES}


@pytest.mark.parametrize("who", ["nobody", "guest", "player", "moderator", "admin", "key"])
def test_each_staff_route_takes_only_the_roles_that_it_should(world, room, admin, moderator, who):
    callers = {"nobody": world.stranger, "guest": world.person(), "player": member(world, "bora")}
    caller = {**callers, "moderator": moderator, "admin": admin, "key": world.admin}[who]
    target = room.member(email="target@example.com")
    room.table().open(room.owner, "chess").ok()
    report = room.owner.post("/reports", {"user_id": target.id, **REASON}).ok()
    ids = {"user_id": target.id, "guild_id": room.guild, "channel_id": room.channel}
    ids |= {"slot": "T01", "code": room.invite, "report_id": report["id"]}

    for role, method, path, body in ROUTES:
        answer = caller.call(
            method, path.format(**ids), {"owner_id": target.id} if body == "owner" else body
        )
        if who in callers:
            assert answer.refusal == (401, "UNAUTHORIZED"), path
        elif (who, role) == ("moderator", "admin"):
            assert answer.refusal == (403, "STAFF_ROLE_TOO_LOW"), path
        else:
            answer.ok()


def test_another_plugins_admin_routes_stay_for_the_key_alone(world, admin):
    others = [route for route, security in admin_operations(world).items() if len(security) == 1]
    assert others
    for method, path in others:
        assert admin.call(method, path.replace("{", "").replace("}", "")).status == 401


def test_no_token_acts_on_an_admin_nor_a_moderator_on_staff(world, admin, moderator):
    other_admin = appoint(world, member(world, "other"), "admin")
    colleague = appoint(world, member(world, "colleague"), "moderator")
    for role, method, path, body in ACTS_ON_AN_ACCOUNT:
        pairs = [(admin, other_admin), (admin, admin)]
        if role == "moderator":
            pairs += [(moderator, admin), (moderator, colleague), (moderator, moderator)]
        for actor, target in pairs:
            answer = actor.call(method, path.format(user_id=target.id), body)
            assert answer.refusal == (403, "STAFF_PROTECTED"), (method, path)
    suspend(admin, colleague).ok()
    suspend(world.admin, other_admin).ok()
    assert other_admin.get("/admin/users").refusal[1] == "ACCOUNT_SUSPENDED"


def test_only_the_key_makes_an_admin(world, admin):
    path = f"/admin/users/{world.person().id}/role"
    assert admin.put(path, {"role": "admin"}).refusal == (403, "STAFF_PROTECTED")


def test_a_role_is_checked_each_time_and_its_holder_is_told(world, admin):
    ayse = world.person()
    assert "standing" not in ayse.connect()
    admin.put(f"/admin/users/{ayse.id}/role", {"role": "moderator"}).ok()
    assert ayse.socket.event("STANDING_UPDATE") == {"role": "moderator", "mute": None}
    assert ayse.connect()["standing"]["role"] == "moderator"
    ayse.get("/admin/reports").ok()
    admin.delete(f"/admin/users/{ayse.id}/role").ok()
    assert ayse.get("/admin/reports").status == 401


def test_an_admin_cannot_end_their_own_ranked_game_by_any_route(world, room):
    admin, rival = appoint(world, room.enter(), "admin"), room.enter()
    table = ranked_game(world, room, admin, rival)
    for answer in (
        admin.delete(f"/admin/tables/{room.channel}/T01"),
        admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}),
        admin.delete(f"/admin/users/{rival.id}"),
        admin.delete(f"/admin/users/{room.owner.id}"),
    ):
        assert answer.refusal == (409, "STAFF_IN_RANKED_GAME")
    assert table.summary()["status"] == "playing"


def test_the_first_admin_is_appointed_as_the_start_says(make_live):
    live = make_live({"plugins": PLUGINS})
    until(lambda: "`oyunhane admin grant ID`" in live.log)
    ayse, bora = member(live, "ayse"), member(live, "iskele")

    def command(*arguments):
        done = run("admin", *arguments, cwd=live.folder)
        return done.returncode, done.stdout + done.stderr

    status, said = command("grant", "ayse@example.com")
    assert status == 1 and "is not verified" in said
    assert command("grant", "123") == (1, "oyunhane: no account has the ID or email '123'\n")
    status, said = command("grant", ayse.id)
    assert status == 0 and said.startswith("ayse#") and said.endswith("is now an admin\n")
    ayse.patch(f"/admin/users/{bora.id}", {"verified": True}).ok()
    assert command("grant", "İSKELE@EXAMPLE.COM", "--moderator")[1].endswith("a moderator\n")
    bora.get("/admin/reports").ok()
    assert bora.id in command("revoke", bora.id)[1]
    assert bora.get("/admin/reports").status == 401
    assert audit(live)[0] == ("command", "role_granted", ayse.id)
    assert audit(live)[-1] == ("command", "role_revoked", bora.id)


def test_a_site_with_an_admin_is_not_told_to_appoint_one(world):
    assert world.plugins.hook.start_notes() != [[]]
    appoint(world, world.person(), "admin")
    assert world.plugins.hook.start_notes() == [[]]
