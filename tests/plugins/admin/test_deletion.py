"""What the plugin forgets of a deleted account, and which guests it keeps."""

from oyunhane.kernel.store import slices
from oyunhane.plugins.admin.models import AuditRow
from tests.plugins.admin.staff import PLUGINS, appoint, audit, in_hours, member, suspend
from tests.plugins.admin.test_reports import listed, report


def test_a_deletion_that_is_told_again_is_audited_once(world, monkeypatch):
    monkeypatch.setattr(slices, "ROWS_PER_SLICE", 2)
    ayse, bora = world.person(), world.person()
    for number in range(3):
        report(ayse, bora, str(number)).ok()
        world.admin.post(f"/admin/reports/{report(bora, ayse).ok()['id']}/resolve").ok()
    ayse.post("/users/@me/delete").ok()
    world.host.gather("account_deleted", user_id=ayse.id, by_owner=True)
    assert audit(world).count((ayse.id, "account_deleted", ayse.id)) == 1
    page = world.admin.get(f"/admin/audit?user_id={ayse.id}").ok()["entries"]
    assert [each["action"] for each in page] == ["account_deleted", *["report_resolved"] * 3]
    assert [each["reporter_id"] for each in listed(world.admin, "all")] == [None] * 3


def test_a_deleted_account_is_no_longer_suspended_for_good(world):
    ayse = world.person()
    suspend(world.admin, ayse).ok()
    world.admin.delete(f"/admin/users/{ayse.id}").ok()
    assert world.host.service("moderation").suspension(ayse.id) is None


def test_a_deletion_that_format_1_has_twice_is_kept_once(world):
    database = world.host.database
    for index in ("audit_by_actor", "audit_by_user", "audit_deletions", "reports_by_reporter"):
        database.execute_sql(f"DROP INDEX oyunhane_admin_{index}")
    database.execute_sql("UPDATE schema_versions SET version = 1 WHERE owner = 'admin'")
    entries = [(who, "account_deleted", whom) for who, whom in ("11", "11", "22", "31")]
    for actor, action, user_id in entries:
        row = {"actor": actor, "action": action, "user_id": user_id, "details": "{}"}
        AuditRow.insert(at=world.clock.now(), **row).execute(database)
    world.restart()
    assert audit(world) == entries[1:]


def test_guests_who_are_staff_sanctioned_or_in_an_open_report_are_not_pruned(make_world):
    world = make_world({"plugins": PLUGINS, "server": {"guest_days": 1}})
    kept = ["admin", "moderator", "suspended", "muted", "reporter", "reported"]
    names = [*kept, "idle", "forgiven", "cleared"]
    guests = {name: world.person(name) for name in names}
    for role in ("admin", "moderator"):
        appoint(world, guests[role], role)
    suspend(world.admin, guests["suspended"]).ok()
    suspend(world.admin, guests["forgiven"], until=in_hours(world, 1)).ok()
    world.admin.put(f"/admin/users/{guests['muted'].id}/mute", {"reason": "Küfür"}).ok()
    report(guests["reporter"], guests["reported"]).ok()
    resolved = report(member(world, "ayse"), guests["cleared"]).ok()
    world.admin.post(f"/admin/reports/{resolved['id']}/resolve").ok()

    world.serve_idly(3 * 86_400)

    assert [name for name in names if world.host.accounts.get(guests[name].id)] == kept
