"""Reports, from the player who sends one to the staff who resolve it."""

import json
import sys

from tests.plugins.admin.staff import PLUGINS, appoint, audit
from tests.support.live import run

TALK = """
    said = {}

    @hookimpl(optionalhook=True)
    def reported_message(user, message_id):
        return said.get(message_id)
"""


def report(sender, about, reason="Küfür", **evidence):
    return sender.post("/reports", {"user_id": about.id, "reason": reason, **evidence})


def listed(staff, status="open"):
    return staff.get(f"/admin/reports?status={status}").ok()["reports"]


def test_a_report_reaches_staff_with_its_game_and_is_resolved_once(world, room, moderator):
    table = room.play("chess")
    ayse, bora = table.players.values()
    [game] = ayse.get(f"/reports/games?user_id={bora.id}").ok()["games"]
    sent = report(ayse, bora, "<script>\n=1+1", game_id=game["id"]).ok(201)

    [seen] = listed(moderator)
    assert (seen["reporter_id"], seen["user_id"]) == (ayse.id, bora.id)
    assert (seen["reason"], seen["game"], seen["game_id"]) == (
        "<script>\n=1+1",
        "chess",
        game["id"],
    )
    path = f"/admin/reports/{sent['id']}/resolve"
    moderator.post(path, {"note": "Warned"}).ok(204)
    assert moderator.post(path).refusal == (404, "UNKNOWN_REPORT")
    assert listed(moderator) == [] and listed(moderator, "resolved")[0]["note"] == "Warned"
    assert audit(world)[-1] == (moderator.id, "report_resolved", bora.id)


def test_staff_can_replay_a_private_game_only_once_it_is_reported(world, room, moderator):
    table = room.play("chess")
    ayse, bora = table.players.values()
    table.leave(bora).ok()
    [game] = ayse.get(f"/reports/games?user_id={bora.id}").ok()["games"]
    replay = f"/table-games/replays/{game['id']}"
    assert moderator.get(replay).status == 404
    report(ayse, bora, game_id=game["id"]).ok()
    assert (moderator.get(replay).status, world.person().get(replay).status) == (200, 404)


def test_a_report_names_only_a_game_of_that_account_which_its_sender_can_see(world, room):
    table, outsider = room.play("chess"), world.person()
    ayse, bora = table.players.values()
    game_id = table.view()["game_id"]
    for _ in ("running", "finished"):
        assert outsider.get(f"/reports/games?user_id={bora.id}").ok()["games"] == []
        assert report(outsider, bora, game_id=game_id).fault == "game_id"
        assert report(ayse, room.owner, game_id=game_id).fault == "game_id"
        report(room.owner, bora, game_id=game_id).ok()
        table.leave(bora)
    assert report(ayse, ayse).fault == "user_id"
    assert report(ayse, bora, " ").fault == "reason"


def test_a_reported_message_is_kept_after_it_and_both_accounts_are_gone(install, make_world):
    install("talk", TALK)
    world = make_world({"plugins": {**PLUGINS, "enabled": [*PLUGINS["enabled"], "talk"]}})
    ayse, bora = world.person(), world.person()
    message = {"author_id": bora.id, "content": "@#!", "timestamp": "2026-01-01T00:00:00.000Z"}
    said = sys.modules["talk_plugin"].said
    said["7"] = message
    assert report(bora, ayse, message_id="7").fault == report(ayse, bora, message_id="8").fault
    report(ayse, bora, message_id="7").ok()
    said.clear()
    for person in (ayse, bora):
        person.post("/users/@me/delete").ok()
    [seen] = listed(world.admin)
    assert (seen["message"], seen["reporter_id"]) == (message, None)


def test_nobody_handles_a_report_about_themselves_nor_a_moderator_one_about_staff(
    world, admin, moderator
):
    ayse, colleague = world.person(), appoint(world, world.person(), "moderator")
    ids = {person: report(ayse, person).ok()["id"] for person in (admin, moderator, colleague)}
    assert listed(moderator) == []
    assert {each["user_id"] for each in listed(admin)} == {moderator.id, colleague.id}
    for staff, about in ((moderator, colleague), (moderator, moderator), (admin, admin)):
        assert staff.post(f"/admin/reports/{ids[about]}/resolve").status == 404
    assert len(listed(world.admin)) == 3


def test_the_operator_is_given_a_report_about_the_only_admin(make_live):
    live = make_live({"plugins": PLUGINS})
    boss, ayse = appoint(live, live.person("boss"), "admin"), live.person("ayse")
    sent = report(ayse, boss).ok()
    assert sent["for_operator"] and boss.get("/admin/reports").ok()["for_operator"] == 1
    assert "oyunhane admin reports" in live.log

    (read,) = json.loads(run("admin", "reports", cwd=live.folder).stdout)["reports"]
    assert (read["id"], read["reason"]) == (sent["id"], "Küfür")
    assert run("admin", "resolve", sent["id"], cwd=live.folder).returncode == 0
    assert "no open report" in run("admin", "resolve", sent["id"], cwd=live.folder).stderr
    assert audit(live)[-1] == ("command", "report_resolved", boss.id)

    appoint(live, live.person("deputy"), "admin")
    assert "for_operator" not in report(ayse, boss).ok()
