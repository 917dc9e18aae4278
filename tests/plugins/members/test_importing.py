"""What an import makes, whom it finds again, and what the export gives."""

import sys

import pytest

from tests.plugins.admin.staff import appoint, audit, member
from tests.plugins.members.club import (
    PLUGINS,
    as_csv,
    as_xlsx,
    exported,
    imported,
    make_link,
    people,
    send,
    upload,
    use,
)

HEADER = "Name,Email,Date of birth\n"


@pytest.fixture
def config():
    return {"plugins": PLUGINS}


def new(reply):
    return [each["name"] for each in reply.ok()["people"] if each["new"]]


def test_a_club_comes_into_a_closed_site_at_the_real_limits_and_only_once(make_world):
    server = {"registration": False, "guest_days": 1}
    world = make_world({"plugins": PLUGINS, "server": server, "limits": {"scale": 1}})
    rows = [["Ad Soyad", "E-posta", "Doğum Tarihi"], *people(300)]
    assert len(new(send(world.admin, as_xlsx(rows), dry_run=True))) == 300
    assert exported(world) == []
    send(world.admin, as_xlsx(rows)).ok()
    members = exported(world)
    listed = [[name, email or "", str(born)] for name, email, born in rows[1:]]
    assert [[m["name"], m["email"], m["date_of_birth"]] for m in members] == listed
    account = world.admin.get(f"/admin/users/{members[0]['id']}").ok()
    assert (account["verified"], account["email"], account["username"]) == (
        True,
        None,
        "AyseYilmaz",
    )

    assert new(send(world.admin, as_csv(rows, ";", "cp1254"))) == []
    world.serve_idly(5 * 86_400)
    assert exported(world) == members


def test_a_faulty_last_row_leaves_nothing_behind(world):
    rows = [["Name", "Email", "Date of birth"], *people(450), ["Can", "nowhere", ""]]
    assert send(world.admin, as_csv(rows)).ok(400)["row"] == 452
    assert world.admin.get("/admin/users").ok()["users"] == []


def test_a_row_matches_by_email_or_else_by_name_and_date_of_birth(world):
    send(world.admin, f"{HEADER}Ayşe Işık,ayse@example.com,\nİlkay Işın,,1.2.1950\nCan Ak,,").ok()
    before = exported(world)
    world.admin.patch(f"/admin/users/{before[1]['id']}", {"global_name": "Usta"}).ok()
    again = "Ayşe Kaya,AYSE@example.com,\nİLKAY IŞIN,ilkay@example.com,1950-02-01\ncan ak,,\n"
    assert new(send(world.admin, f"{HEADER}{again}İlkay Işın,,1.2.1980")) == ["İlkay Işın"]
    assert [row["email"] for row in exported(world)] == ["ayse@example.com", "", "", ""]


def test_namesakes_with_emails_of_their_own_are_different_people(world):
    for email in ("a@example.com", "b@example.com"):
        assert new(send(world.admin, f"{HEADER}Can Ak,{email},")) == ["Can Ak"]
    assert send(world.admin, f"{HEADER}Can Ak,,").refusal == (400, "FAULTY_LIST", "list_namesakes")


def test_two_rows_that_lead_to_one_member_are_a_fault(world):
    imported(world, "Can Ak", "can@example.com")
    body = send(world.admin, f"{HEADER}Can Kara,can@example.com,\nCan Ak,,").ok(400)
    assert (body["reason"], body["row"], body["other"]) == ("list_same_person", 3, 2)


def test_an_email_finds_an_account_only_once_that_is_verified(world):
    ayse, listed = member(world, "ayse"), f"{HEADER}Can Ak,,\nAyşe Işık,ayse@example.com,"
    body = send(world.admin, listed).ok(400)
    assert (body["reason"], body["row"], exported(world)) == ("list_unverified_email", 3, [])
    world.admin.patch(f"/admin/users/{ayse.id}", {"verified": True}).ok()
    assert new(send(world.admin, listed)) == ["Can Ak"]
    assert exported(world)[0]["id"] == ayse.id


def test_an_import_that_a_registration_overtakes_says_so_and_can_be_repeated(world, monkeypatch):
    data, insert = as_csv([["Name", "Email", "DOB"], *people(300)]), world.host.accounts.insert
    rival = world.person("rival")

    def overtaken(users):
        monkeypatch.undo()
        insert(users)
        world.host.database.execute_sql(
            f"UPDATE users SET email = 'uye299@example.com' WHERE id = '{rival.id}'"
        )

    monkeypatch.setattr(world.host.accounts, "insert", overtaken)
    body = send(world.admin, data).ok(400)
    assert (body["reason"], body["row"]) == ("list_overtaken", 202)
    world.admin.delete(f"/admin/users/{rival.id}").ok()
    assert (len(new(send(world.admin, data))), len(exported(world))) == (100, 300)


def test_the_export_opens_in_excel_runs_no_formula_and_imports_as_itself(world):
    names = ["=1+1", "+90 Ali", "@Can", "-Nur", 'Işık, "Ayşe"']
    send(world.admin, as_csv([["Name"], *([name] for name in names)])).ok()
    data = world.admin.get("/admin/members/export").body
    assert data.startswith(b"\xef\xbb\xbfid,name,email,date_of_birth\r\n")
    assert [row["name"] for row in exported(world)] == [*(f"'{n}" for n in names[:4]), names[4]]
    assert new(send(world.admin, data)) == []


def test_only_an_admin_imports_and_only_the_import_is_audited(world):
    admin, moderator = (appoint(world, world.person(r), r) for r in ("admin", "moderator"))
    sent, before = upload(admin, b"Name\nCan"), audit(world)
    for caller, status in ((moderator, 403), (world.person("ayse"), 401)):
        assert caller.post("/admin/members/import", sent).status == status
        assert caller.get("/admin/members/export").status == status
    assert world.admin.post("/admin/members/import", sent).refusal == (404, "UNKNOWN_UPLOAD")
    assert admin.post("/admin/members/import", {**sent, "upload_id": "b"}).status == 404
    admin.post("/admin/members/import", {**sent, "dry_run": True}).ok()
    admin.post("/admin/members/import", sent).ok()
    assert audit(world) == [*before, (admin.id, "members_imported", None)]


def test_a_members_own_export_has_the_row_and_a_deletion_forgets_it(world):
    user_id = imported(world, "Can Ak", "can@example.com")
    link = make_link(world.admin, user_id).ok()
    reply = world.admin.get(f"/admin/users/{user_id}/export")
    held = reply.ok()["plugins"]["members"]
    assert held["imported"]["email"] == "can@example.com"
    assert held["sign_in_links"] == [{"kind": "staff", "expires_at": link["expires_at"]}]
    assert link["token"].encode() not in reply.body

    world.admin.delete(f"/admin/users/{user_id}").ok()
    for table in ("members_imported", "members_links"):
        assert list(world.host.database.execute_sql(f"SELECT * FROM {table}")) == []
    assert use(world, link).status == 404
    assert imported(world, "Can Ak", "can@example.com") != user_id


def test_without_the_extra_a_list_gets_the_install_command_and_a_link_still_works(
    world, monkeypatch
):
    for library in ("charset_normalizer", "python_calamine", "segno"):
        monkeypatch.setitem(sys.modules, library, None)
    for data in ("Name\nCan", as_xlsx([["Name"], ["Can"]])):
        assert "pip install 'oyunhane[members]'" in send(world.admin, data).ok(403)["message"]
    link = make_link(world.admin, world.person("ayse").id).ok()
    assert (link["qr"], use(world, link).status) == (None, 200)
