"""What one account can make the plugin store, and what a repeat writes."""

import pytest

from oyunhane.plugins.admin import audit as audit_log
from oyunhane.plugins.admin import models, reports
from tests.plugins.admin.staff import appoint, audit, in_hours, suspend
from tests.plugins.admin.test_reports import listed, report
from tests.support.work import work_of

USER = "/admin/users/{user}"
RANKED_OFF = {"rules": [{"id": "all", "limits": {"feature_table_game_ranked": 0}}]}


@pytest.mark.parametrize("by_key", [False, True])
@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("put", f"{USER}/suspension", {"reason": "Spam", "hold_address": True}),
        ("put", f"{USER}/mute", {"reason": "Spam", "until": "2100-01-01T00:00:00Z"}),
        ("put", f"{USER}/role", {"role": "moderator"}),
        ("patch", USER, {"username": "fatma", "email": "Fatma@example.com", "verified": True}),
        ("patch", "/admin/instance/config", {"voice_room": {"games_enabled": False}}),
        ("put", "/admin/limit-config", {"limit_config": RANKED_OFF}),
    ],
)
def test_a_repeat_adds_nothing_to_the_audit(world, admin, by_key, method, path, body):
    world.address = "203.0.113.9"
    send, path = (
        getattr(world.admin if by_key else admin, method),
        path.format(user=world.person().id),
    )
    before = audit(world)
    send(path, body).ok()
    once = audit(world)
    world.advance(5)
    send(path, body).ok()
    assert audit(world) == once != before


def test_what_was_so_already_is_not_audited(world, room, admin):
    ayse = world.person()
    suspend(admin, ayse, until=in_hours(world, 1)).ok()
    before = audit(world)
    world.clock.skip(3600)
    admin.delete(f"/admin/users/{ayse.id}/suspension").ok()
    ayse.patch("/users/@me", {"username": "fatma"}).ok()
    admin.patch(f"/admin/users/{ayse.id}", {"username": "fatma"}).ok()
    admin.put(f"/admin/guilds/{room.guild}/owner", {"owner_id": room.owner.id}).ok()
    assert audit(world) == before


def test_each_real_change_is_audited_though_it_was_made_before(world):
    ayse = world.person()
    for on in (False, True, False):
        world.admin.patch(f"/admin/users/{ayse.id}", {"account_limited": not on}).ok()
        world.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": on}}).ok()
        suspend(world.admin, ayse, until=in_hours(world, 1) if on else None).ok()
    actions = ["account_edited", "switches_changed", "suspended"]
    assert [action for _, action, _ in audit(world)] == actions * 3


@pytest.fixture
def ban_and_unban(room, monkeypatch):
    monkeypatch.setattr(audit_log, "MEMBER_ENTRIES_A_DAY", 4)
    monkeypatch.setattr(audit_log, "MEMBER_ENTRIES", 7)
    path = f"/guilds/{room.guild}/bans/{room.member().id}"

    def loop():
        for _ in range(5):
            room.owner.put(path).ok()
            room.owner.delete(path).ok()

    return loop


def test_a_rooms_owner_adds_only_so_much_to_the_audit_in_a_day_and_in_all(
    world, room, ban_and_unban
):
    for _ in range(4):
        ban_and_unban()
        channel = room.owner.post(f"/guilds/{room.guild}/channels", {"name": "x", "type": 2}).ok()
        room.owner.delete(f"/channels/{channel['id']}").ok()
        world.clock.skip(86_400)
    pair, limit = ["banned", "unbanned"], "limit_reached"
    assert [action for _, action, _ in audit(world)] == [*pair, *pair, limit, *pair, limit]


def test_all_that_staff_do_in_a_room_is_audited(world, room, ban_and_unban):
    appoint(world, room.owner, "moderator")
    ban_and_unban()
    assert [action for _, action, _ in audit(world)[1:]] == ["banned", "unbanned"] * 5


def test_an_account_has_only_so_many_open_reports_and_a_repeat_is_not_another(world, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN", 2)
    ayse, bora = world.person(), world.person()
    first = report(ayse, bora, "One").ok()
    report(ayse, bora, "Two").ok()
    assert report(ayse, bora, "One").ok() == first
    assert report(ayse, bora, "Three").refusal == (400, "TOO_MANY_REPORTS")
    assert len(listed(world.admin)) == 2
    report(bora, ayse).ok()
    world.admin.post(f"/admin/reports/{first['id']}/resolve").ok()
    report(ayse, bora, "One").ok()


def test_an_export_is_read_a_slice_at_a_time_and_is_whole(world, room, monkeypatch):
    monkeypatch.setattr("oyunhane.plugins.kits.rows.ROWS_PER_SLICE", 2)
    ayse, bora = room.owner, room.member()
    for number in range(3):
        ayse.put(f"/guilds/{room.guild}/bans/{bora.id}").ok()
        world.admin.put(f"/admin/users/{ayse.id}/mute", {"reason": str(number)}).ok()
        ayse.delete(f"/guilds/{room.guild}/bans/{bora.id}").ok()
        report(ayse, bora, str(number)).ok()
    unread = world.host.gather("export_account", user=world.host.accounts.get(ayse.id))["admin"]
    next(unread["reports_sent"])
    report(ayse, bora, "3").ok()
    assert [each["reason"] for each in unread["reports_sent"]] == ["1", "2", "3"]

    own = ayse.get("/users/@me/export").ok()["plugins"]["admin"]
    assert [each["reason"] for each in own["reports_sent"]] == ["0", "1", "2", "3"]
    assert [each["action"] for each in own["audit"]] == ["banned", "muted", "unbanned"] * 3
    page = world.admin.get(f"/admin/audit?user_id={ayse.id}&limit=8").ok()["entries"]
    assert [each["action"] for each in page] == (["unbanned", "muted", "banned"] * 3)[:8]


def test_a_page_of_one_accounts_audit_costs_the_same_however_long_that_is(world):
    ayse, work = world.person(), []
    entry = {"at": world.clock.now(), "action": "kicked", "details": "{}"}
    entries = [entry | {"actor": a, "user_id": b} for a, b in ((ayse.id, "1"), ("1", ayse.id))]
    for count in (10, 200):
        models.AuditRow.insert_many(entries * count).execute(world.host.database)
        path = f"/admin/audit?user_id={ayse.id}&limit=5"
        work.append(work_of(world, lambda path=path: world.admin.get(path).ok()))
    assert work[1] <= work[0] + 1


def test_a_search_for_a_room_follows_its_new_name_and_owner(world, room):
    heir = room.member()
    room.owner.patch(f"/guilds/{room.guild}", {"name": "Çınar", "owner_id": heir.id}).ok()
    queries = ("cinar", heir.id, "kahve", room.owner.id, heir.id[:-1])
    found = [world.admin.get(f"/admin/guilds?query={each}").ok()["guilds"] for each in queries]
    assert list(map(len, found)) == [1, 1, 0, 0, 0]
