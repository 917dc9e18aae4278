"""The overview, rooms and tables, and the audit log."""

from tests.plugins.admin.staff import PLUGINS, appoint, audit, suspend
from tests.plugins.cluster.conftest import cluster, store  # noqa: F401
from tests.plugins.cluster.nodes import enter


def finish_a_game(room):
    table = room.play("chess")
    table.leave(table.players[1]).ok()


def test_the_overview_counts_people_tables_games_and_accounts_by_day(make_world):
    world = make_world({"plugins": PLUGINS, "tables": {"history_days": 0}})
    room = world.room()
    finish_a_game(room)
    assert world.admin.get("/admin/overview").ok()["days"][-1]["games"] == 1
    world.advance(70)
    world.restart(down=86_400)
    finish_a_game(room)
    room.play("chess")
    room.table("T02").open(room.enter(), "okey").ok()

    overview = world.admin.get("/admin/overview").ok()

    assert overview["online"] == 5 and len(overview["days"]) == 30
    assert [(day["games"], day["accounts"]) for day in overview["days"][-3:]] == [
        (0, 0),
        (1, 3),
        (1, 5),
    ]
    assert overview["tables"] == [
        {"game": "okey", "waiting": 1, "playing": 0},
        {"game": "chess", "waiting": 0, "playing": 1},
    ]


def test_the_overview_adds_up_all_nodes_and_counts_each_game_once(cluster):  # noqa: F811
    room = cluster.room()
    table = room.play("chess", [enter(node, room) for node in cluster.nodes])
    table.leave(table.players[1]).ok()
    cluster.advance(25)
    for node in cluster.nodes:
        overview = node.admin.get("/admin/overview").ok()
        assert (overview["online"], overview["days"][-1]["games"]) == (3, 1)


def test_the_overview_names_a_plugin_that_fails(install, make_world):
    install("leaky", "@hookimpl\ndef jobs(): return [Job(1, lambda: 1 / 0)]")
    world = make_world({"plugins": {"enabled": ["admin", "leaky"]}})
    world.advance(2)
    [errors] = world.admin.get("/admin/overview").ok()["errors"]
    assert (errors["plugin"], errors["count"]) == ("leaky", 2)


def test_staff_end_a_table_as_abandoned(world, room, admin):
    table = room.play("chess")
    listed = admin.get(f"/admin/open-tables?guild_id={room.guild}").ok()
    assert listed["tables"][0]["user_ids"] == [person.id for person in table.players.values()]
    assert listed["guilds"] == {room.guild: "Kahve"}
    path = f"/admin/tables/{room.channel}/T01"
    admin.delete(path).ok(204)
    assert (table.result()["kind"], table.result()["reason"]) == ("canceled", "abandoned")
    assert (admin.delete(path).status, admin.get("/admin/open-tables").ok()["tables"]) == (404, [])


def test_staff_find_a_room_hand_it_over_and_withdraw_its_invite(world, room, admin):
    heir, path = room.member(), f"/admin/guilds/{room.guild}"
    world.person().post("/guilds", {"name": "Başka"}).ok()
    for query in ("KAHV", room.guild, room.owner.id):
        assert [g["id"] for g in admin.get(f"/admin/guilds?query={query}").ok()["guilds"]] == [
            room.guild
        ]
    assert admin.put(f"{path}/owner", {"owner_id": admin.id}).refusal == (404, "UNKNOWN_MEMBER")
    admin.put(f"{path}/owner", {"owner_id": heir.id}).ok()
    assert room.owner.socket.event("GUILD_UPDATE")["owner_id"] == heir.id
    assert [invite["code"] for invite in admin.get(path).ok()["invites"]] == [room.invite]
    admin.delete(f"{path}/invites/{room.invite}").ok()
    assert world.stranger.get(f"/invites/{room.invite}").status == 404
    appoint(world, heir, "admin")
    assert admin.put(f"{path}/owner", {"owner_id": room.owner.id}).refusal[1] == "STAFF_PROTECTED"


def test_the_audit_has_every_staff_action_kick_ban_and_deletion(world, room, admin, moderator):
    owner, guild = room.owner, f"/guilds/{room.guild}"
    ayse, bora = room.member(), room.member(global_name="Bora Bey")
    started = len(audit(world))
    suspend(moderator, ayse, "<i>Spam</i>").ok()
    assert suspend(moderator, admin).status == 403
    owner.delete(f"{guild}/members/{ayse.id}").ok()
    owner.put(f"{guild}/bans/{bora.id}").ok()
    owner.delete(f"{guild}/bans/{bora.id}").ok()
    owner.post(f"{guild}/delete").ok()
    admin.patch(f"/admin/users/{bora.id}", {"date_of_birth": "1990-01-02"}).ok()
    admin.get(f"/admin/users/{bora.id}/export").ok()
    admin.delete(f"/admin/users/{bora.id}").ok()
    owner.post("/users/@me/delete").ok()
    world.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()

    assert audit(world)[started:] == [
        (moderator.id, "suspended", ayse.id),
        (owner.id, "kicked", ayse.id),
        (owner.id, "banned", bora.id),
        (owner.id, "unbanned", bora.id),
        (owner.id, "guild_deleted", None),
        (admin.id, "account_edited", bora.id),
        (admin.id, "account_exported", bora.id),
        (admin.id, "account_deleted", bora.id),
        (owner.id, "account_deleted", owner.id),
        ("key", "switches_changed", None),
    ]
    page = admin.get("/admin/audit")
    assert b"Bora Bey" not in page.body and b"1990-" not in page.body
    kicked = admin.get(f"/admin/audit?user_id={ayse.id}&limit=1").ok()["entries"][0]
    [first] = admin.get(f"/admin/audit?user_id={ayse.id}&before={kicked['id']}").ok()["entries"]
    assert first["details"] == {"reason": "<i>Spam</i>", "until": None}


def test_another_plugins_admin_route_is_audited_without_its_body(install, make_world):
    source = """
        class Safe:
            @route("PUT", "/v1/admin/safe/{name}", ADMIN, credential="admin", role="moderator")
            def put(self, name: str, body: dict[str, str]) -> None: pass

        @hookimpl
        def routes(): return [Safe()]
    """
    install("safe", source)
    world = make_world({"plugins": {"enabled": ["admin", "safe"]}})
    appoint(world, world.person(), "moderator").put("/admin/safe/one", {"secret": "s3cret"}).ok()
    details = world.admin.get("/admin/audit").ok()["entries"][0]["details"]
    assert details == {"route": "PUT /v1/admin/safe/{name}", "path": {"name": "one"}}
