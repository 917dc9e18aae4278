"""A third-party plugin that uses the whole plugin API of release 0.2.0 still works."""

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.testing import Sandbox, check_game
from tests.support.live import run, toml

BOOTH = "/teahouse/booths/corner"
PLUGINS = {"enabled": ["teahouse", "sticks"], "sticks": {"pile": 6}}


@pytest.fixture
def config(released):
    return {"plugins": PLUGINS}


def do(person, what):
    return person.patch(BOOTH, {"do": what}).ok()


def follow(person):
    ticket = person.post("/teahouse/tickets").ok()
    return person.server.connect(f"/teahouse/ws?ticket={ticket}")


def report(world):
    return world.admin.get("/admin/teahouse").ok()


def test_the_game_keeps_the_contract(released):
    assert check_game("sticks", games=2, seed=1, settings={"pile": 9}).warning is None
    table = Sandbox(game="sticks", seed=0, arrange={"left": 5}, settings=None, speed="fast")
    table.act(position=1, action={"type": "take", "count": 1})
    table.advance(seconds=10)
    assert table.view(position=1)["left"] == len(table.actions(position=1)) == 3
    assert table.play_bot(position=1) == {"type": "take", "count": 3}
    assert table.result == {
        "kind": "win",
        "winners": [1],
        "reason": "last_stick",
        "finish": "clean",
    }


def test_a_game_in_its_venue_is_played_over_its_socket_and_archived(world):
    ayse, bora = world.person(), world.person("bora")
    opened = ayse.post(BOOTH).ok(201)
    assert (opened["location"], opened["venue_data"]) == ("corner", {"owner": ayse.id, "notes": []})
    assert bora.post(BOOTH).status == 409
    do(bora, "sit")
    first, second = follow(ayse), follow(bora)
    assert len(do(ayse, "start")["actions"]) == 3
    listed = {"open": ["corner"], "mine": "corner", "playing": 1}
    assert bora.get("/teahouse/booths").ok() == listed

    second.send({"t": "move", "count": 1})
    second.take(t="refused")
    for socket, count in ((first, 2), (second, 3), (first, 1)):
        socket.send({"t": "move", "count": count})

    seen = second.frames[-1]["booth"]
    assert (seen["status"], seen["view"]["team"], seen["public"]["team"]) == ("ended", "blue", None)
    assert seen["venue_data"]["notes"] == ["ended"]
    record = ayse.get("/teahouse/last-game").ok()
    assert record["labels"] == {"booth": "corner", "owner": ayse.id}
    assert record["players"] == [[1, ayse.id, False, 1, 2], [3, bora.id, False, 2, 1]]
    assert [view["left"] for _, _, view in record["frames"]] == [6, 4, 1, 0]
    assert record["export"] == ["txt", "text/plain", "one three 2026 6 2 3 1 last_stick"]

    assert do(ayse, "reopen")["status"] == "lobby"
    do(bora, "stand")
    assert first.frames[-1]["departed"] == [bora.id]
    assert do(ayse, "close") == {}
    assert first.frames[-1]["closed"]
    assert ayse.get(BOOTH).refusal == (404, "UNKNOWN_BOOTH")


def test_its_venue_gets_bots_timeouts_outages_and_presence(world):
    world.restart(config={"plugins": {"sticks": {"pile": 41}}})
    ayse = world.person()
    ayse.post(BOOTH).ok()
    do(ayse, "bot")
    follow(ayse)
    do(ayse, "start")
    world.advance(21)
    assert ayse.get(BOOTH).ok()["left"] == 39

    world.restart(down=600)
    assert ayse.get(BOOTH).ok()["venue_data"]["notes"] == ["timeout 1", "moved", "outage"]
    world.advance(120)
    booth = ayse.get(BOOTH).ok()
    assert not booth["players"][0]["connected"]
    assert booth["result"] == {"kind": "forfeit", "loser": 1, "reason": "asleep"}


@pytest.mark.parametrize(
    ("steps", "seconds", "reason"),
    [([], 301, "cold_tea"), (["bot", "start", "ring"], 21, "closing_time")],
)
def test_its_venue_ends_a_table_by_a_deadline_or_a_cancellation(world, steps, seconds, reason):
    ayse = world.person()
    ayse.post(BOOTH).ok()
    for step in steps:
        do(ayse, step)
    world.advance(seconds)
    assert ayse.get(BOOTH).ok()["result"] == {"kind": "canceled", "reason": reason}


def test_its_routes_get_tags_refusals_and_documents(world):
    ayse = world.person()
    ayse.post(BOOTH).ok()
    assert ayse.get(BOOTH, {"If-None-Match": ayse.get(BOOTH).headers["etag"]}).status == 304
    assert ayse.patch(BOOTH, {"do": "sing"}).fault == "do"
    do(ayse, "bot")
    do(ayse, "start")
    ayse.delete(BOOTH).ok(204)
    assert ayse.get(BOOTH).ok()["result"] == {"kind": "draw", "reason": "agreed"}

    kettle = world.stranger.get("/teahouse/kettle")
    assert kettle.headers["x-tea"] == "black"
    assert kettle.body.startswith(b"127.0.0.1 http://")
    assert kettle.body.endswith(b" 1970-01-01T00:00:00.000Z")
    assert world.stranger.get("/teahouse/kettle", {"X-Kettle": "broken"}).status == 503
    assert b"/teahouse/booths/{name}" in world.stranger.get("/openapi.json").body


def test_its_socket_checks_tickets_and_fans_out(world):
    assert world.connect("/teahouse/ws?ticket=1").closed() == 4001
    first, second = follow(world.person()), follow(world.person("bora"))
    first.send({"t": "shout", "text": "Çay!"})
    assert second.take(t="shout")["text"] == first.take(t="shout")["text"] == "Çay!"
    second.close()
    assert report(world)["sockets"] == 1


def test_its_tables_limits_and_account_settings_work(world):
    world.restart(config={"limits": {"scale": 1}})
    ayse = world.person()
    assert ayse.post("/teahouse/orders", {"sugar": 4}).fault == "sugar"
    ayse.post("/teahouse/orders", {"sugar": 1}).ok()
    assert ayse.post("/teahouse/orders", {"sugar": 2}).ok() == [1, 2]
    assert ayse.post("/teahouse/orders", {}).refusal == (429, "RATE_LIMITED")
    assert ayse.get(f"/users/{ayse.id}/profile").ok()["teas"] == 2
    assert ayse.patch("/users/@me/settings", {"drinks_tea": False}).ok()["drinks_tea"] is False
    assert ayse.post("/teahouse/orders", {}).refusal == (403, "FEATURE_TEMPORARILY_DISABLED")


def test_it_reaches_accounts_guilds_and_the_host(world, room):
    ayse = room.member("ayse", email="ayse@example.com", password="the old password")
    company = f"/teahouse/company?guild_id={room.guild}&channel_id={room.channel}"
    assert [user["username"] for user in ayse.get(company).ok()] == ["owner", "ayse"]
    assert world.person("outsider").get(company).ok() == []

    login = {"email": "ayse@example.com", "password": "the new password"}
    assert world.admin.post("/admin/teahouse/rescue", login).ok()["verified"]
    assert ayse.get("/users/@me").status == 401
    world.stranger.post("/auth/login", login).ok()

    facts = report(world)
    assert {"teahouse", "sticks"} <= set(facts["plugins"])
    assert facts["public_url"] == "http://127.0.0.1:8000"
    assert (facts["alive"], facts["ranked"], facts["documented"]) == (True, True, True)
    assert (facts["pile"], facts["models"], facts["scaled"], facts["threaded"]) == (6, 2, 2000, 42)
    assert facts["embedded_file"] == "oyunhane.sqlite3"


def test_it_can_refuse_a_ranked_seat_and_the_removal_of_a_slot(room):
    sober = room.enter()
    sober.patch("/users/@me/settings", {"drinks_tea": False}).ok()
    refusal = room.table().open(sober, "sticks", ranked=True).refusal
    assert refusal == (403, "TABLE_GAME_RANKED_NOT_ELIGIBLE", "no_tea")
    room.play("sticks", [room.owner, room.enter()], ranked=True)
    assert room.owner.delete(room.path).refusal == (409, "STILL_PLAYING")


def test_every_listener_hook_is_called(make_world, released):
    world = make_world({"plugins": PLUGINS | {"teahouse": {"leaky_kettle": True}}})
    room = world.room()
    owner, ayse, bora = room.owner, room.enter(email="ayse@example.com"), room.enter()
    owner.post(BOOTH).ok()
    table = room.play("sticks", [ayse, bora], ranked=True)
    assert table.act(ayse, {"type": "boast", "words": "easy"}).refusal[2] == "unsupported_action"
    assert table.move()["game_view"]["event"] == "Carry on"
    world.advance(21)
    owner.patch(f"/guilds/{room.guild}/members/{bora.id}", {"channel_id": None}).ok()
    owner.delete(room.path).ok()
    ayse.patch("/users/@me", {"global_name": "Ayşe"}).ok()
    bora.post("/users/@me/delete", {}).ok()

    facts = report(world)
    assert facts["unpaid"] == ["sticks"]
    assert {hook: calls[-1] for hook, calls in facts["heard"].items()} == {
        "committed": "corner",
        "boiled": "",
        "plugin_failed": "teahouse",
        "move_played": "sticks True",
        "timer_fired": "True",
        "player_removed": f"{owner.id} {bora.id} voice",
        "slots_removed": f"{owner.id} {room.guild}/{room.channel}/T01",
        "game_finished": "voice theme_changed",
        "email_changed": "ayse@example.com",
        "account_changed": ayse.id,
        "account_deleted": bora.id,
    }


@pytest.mark.embedded
def test_its_command_reads_the_store_and_a_bad_setting_stops_the_start(world, released):
    world.person().post("/teahouse/orders", {}).ok()
    (world.folder / "oyunhane.toml").write_text(toml(world.config))
    done = run("teas", cwd=world.folder, env={"PYTHONPATH": str(released)})
    assert done.stdout == "1 teas, 3 sugars\n", done.stderr
    with pytest.raises(StartError, match="most_sugar cannot be negative"):
        world.restart(config={"plugins": {"teahouse": {"most_sugar": -1}}})


@pytest.mark.embedded
def test_a_game_is_played_on_a_storage_of_its_own(make_world, released):
    world = make_world({"plugins": PLUGINS | {"plain_storage": {}}})
    table = world.room().play("sticks")
    world.advance(21)
    for _ in range(5):
        table.move()
    assert table.result()["reason"] == "last_stick"
    assert not (world.folder / "data" / "oyunhane.sqlite3").exists()
