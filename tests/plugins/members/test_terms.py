"""The operator's terms, privacy notice, address and least age."""

import unicodedata
from datetime import UTC, date, datetime, timedelta

import pytest

from oyunhane.kernel import ApiError, StartError
from oyunhane.plugins.members.terms.age import check_age

TERMS = "# Kulüp koşulları\n\nHile **yasaktır**.\nİyi oyunlar.\n"
OWN = "/users/@me/agreements"


@pytest.fixture
def terms(tmp_path):
    (path := tmp_path / "terms.md").write_text(TERMS)
    return path


@pytest.fixture
def config(tmp_path, terms):
    (privacy := tmp_path / "privacy.md").write_text("We keep your name.")
    members = {"terms": str(terms), "privacy": str(privacy), "min_age": 16}
    return {"plugins": {"enabled": ["chess"], "members": members}}


def test_anyone_reads_the_documents(world):
    page = world.request("GET", "/terms")
    assert "<h1>Kulüp koşulları</h1>\n<p>Hile <strong>yasaktır</strong>" in page.body.decode()
    assert b"We keep your name." in world.request("GET", "/privacy").body
    assert world.request("GET", "/terms?version=000000000000").status == 404


def test_a_site_with_no_documents_asks_nothing(make_world):
    world = make_world({"plugins": {"members": {}}})
    assert world.request("GET", "/terms").status == 404
    assert world.person().get(OWN).ok() == {"accepted": [], "due": {}}


def test_markdown_cannot_run_script(world, terms):
    terms.write_text(
        "<script>alert(1)</script>\n\n<img src=x onerror=alert(1)> [a](javascript:alert(1)) "
        '[b](JaVaScRiPt&#58;alert(1)) <vbscript:x> [c](data:text/html,x) [d](/ "\\" onclick=x")'
    )
    world.restart()
    page = world.request("GET", "/terms")
    text = page.body.decode().partition("<main>")[2]
    assert "&lt;script&gt;" in text
    assert text.count("<") == len(["p", "/p", "p", "a", "/a", "/p", "/main"])
    assert '<a href="/" title="&quot; onclick=x">' in text
    assert page.headers["content-security-policy"].startswith("default-src 'none';")


def test_a_change_asks_again_and_both_versions_are_kept(world, terms):
    ayse = world.person()
    first = ayse.get(OWN).ok()["due"]
    assert first.keys() == {"terms", "privacy"}
    assert ayse.post(OWN, first).ok()["due"] == {}
    terms.write_text(TERMS + "\nÇay ücretlidir.")
    world.restart(down=60)
    second = ayse.post(OWN, first).ok()["due"]
    assert second.keys() == {"terms"}
    accepted = ayse.post(OWN, second).ok()["accepted"]
    versions = [each["version"] for each in accepted if each["document"] == "terms"]
    assert versions == [first["terms"], second["terms"]]
    pages = [world.request("GET", f"/terms?version={each}").body.decode() for each in versions]
    assert ["Çay" in page for page in pages] == [False, True]

    staffs = f"/admin/users/{ayse.id}/agreements"
    assert world.admin.get(staffs).ok()["accepted"] == accepted
    assert ayse.get("/users/@me/export").ok()["plugins"]["members"]["agreements"] == accepted
    ayse.post("/users/@me/delete").ok()
    assert world.admin.get(staffs).ok()["accepted"] == []


def test_what_a_guest_accepted_outlasts_their_joining_a_member(world):
    ayse, guest = world.person(email="ayse@example.com"), world.person()
    accepted = guest.post(OWN, guest.get(OWN).ok()["due"]).ok()
    world.admin.post(f"/admin/users/{ayse.id}/join", {"guest_id": guest.id}).ok()
    assert ayse.get(OWN).ok() == accepted


def test_a_version_that_never_was_cannot_be_accepted(world):
    ayse = world.person()
    due = ayse.get(OWN).ok()["due"]
    assert ayse.post(OWN, {**due, "privacy": due["terms"]}).fault == "privacy"
    assert ayse.get(OWN).ok()["accepted"] == []


def test_saving_the_same_words_another_way_asks_nobody_again(world, terms):
    ayse = world.person()
    ayse.post(OWN, ayse.get(OWN).ok()["due"]).ok()
    decomposed = unicodedata.normalize("NFD", TERMS.replace(".\nİ", ". İ"))
    terms.write_bytes(decomposed.replace("\n", "\r\n").encode("utf-8-sig") + b"\r\n")
    world.restart()
    assert ayse.get(OWN).ok()["due"] == {}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TERMS.encode("cp1254"), "in UTF-8"),
        (TERMS.encode("utf-16"), "in UTF-8"),
        ("Terms".encode("utf-16-le"), "in UTF-8"),
        (rb"{\rtf1\ansi Terms}", "plain text"),
        (b" \n", "empty"),
        (b"x" * 300_000, "larger than 256 KiB"),
        (None, "No such file"),
    ],
    ids=["windows", "utf-16", "no mark", "rtf", "empty", "large", "missing"],
)
def test_a_file_that_cannot_be_shown_stops_the_start(make_world, config, terms, data, cause):
    terms.write_bytes(data) if data else terms.unlink()
    with pytest.raises(StartError, match=f"plugins.members.terms: .*terms.md: .*{cause}"):
        make_world(config)


def test_min_age_holds_for_a_new_account_and_for_every_change(world):
    today = datetime.fromtimestamp(world.clock.now() / 1000, UTC).date()
    of_age = today.replace(year=today.year - 16)
    young = {"date_of_birth": str(of_age + timedelta(1))}
    ayse = world.person()
    for reply in (
        world.stranger.post("/auth/register", {"username": "cem", **young}),
        ayse.patch("/users/@me", young),
        world.admin.patch(f"/admin/users/{ayse.id}", young),
    ):
        assert reply.fault == "date_of_birth"
        assert "16 or older" in reply.json["errors"][0]["message"]
    ayse.patch("/users/@me", {"date_of_birth": str(of_age)}).ok()
    world.person(date_of_birth=str(of_age))


def test_a_leap_day_birthday_comes_on_the_first_of_march():
    first_of_march = int(datetime(2025, 3, 1, tzinfo=UTC).timestamp()) * 1000
    check_age(date(2012, 2, 29), 13, first_of_march)
    with pytest.raises(ApiError):
        check_age(date(2012, 2, 29), 13, first_of_march - 1)
