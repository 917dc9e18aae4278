"""Verification and reset through the routes, with a real SMTP server."""

import pytest

from oyunhane.kernel import Unavailable
from tests.plugins.mail.smtp_server import PASSWORD, forgot, is_verified, reset, verify

AYSE = "ayse@example.com"


@pytest.fixture
def ayse(world):
    return world.person("ayse", email=AYSE)


@pytest.fixture
def reset_token(world, ayse, delivered):
    delivered()
    forgot(world, AYSE).ok(204)
    return delivered().token


def sign_in(world, password):
    return world.stranger.post("/auth/login", {"email": AYSE, "password": password})


def test_registering_sends_a_token_that_verifies_once(world, ayse, delivered):
    mail = delivered()
    assert (mail.sender, mail.to) == ("oyunhane@localhost", [AYSE])
    assert mail.message["To"] == AYSE
    assert mail.link == f"https://games.example.com/#/verify/{mail.token}"
    assert not is_verified(ayse)
    verify(world, mail.token).ok(204)
    assert is_verified(ayse)
    assert verify(world, mail.token).fault == "token"


def test_a_guest_gets_mail_on_adding_an_email_and_for_no_other_change(world, smtp, delivered):
    guest = world.person("guest")
    assert guest.post("/auth/verify/resend").fault == "email"
    guest.patch("/users/@me", {"email": " Guest@Example.com "}).ok()
    guest.patch("/users/@me", {"email": "guest@example.com", "global_name": "Misafir"}).ok()
    assert delivered().to == ["guest@example.com"]


def test_a_token_is_for_the_address_that_it_was_sent_to(world, ayse, delivered):
    old = delivered().token
    forgot(world, AYSE).ok()
    old_reset = delivered().token
    ayse.patch("/users/@me", {"email": "new@example.com"}).ok()
    new = delivered()
    heir = world.person("heir", email=AYSE)

    assert verify(world, old).fault == reset(world, old_reset).fault == "token"
    assert not is_verified(ayse) and not is_verified(heir)
    assert new.to == ["new@example.com"]
    verify(world, new.token).ok()
    assert is_verified(ayse)


def test_a_token_stays_bound_through_a_change_made_while_the_plugin_was_off(world, ayse, delivered):
    token, section = delivered().token, world.config["plugins"].pop("mail")
    world.restart()
    ayse.patch("/users/@me", {"email": "new@example.com"}).ok()
    heir = world.person("heir", email=AYSE)
    world.restart(config={"plugins": {"mail": section}})
    assert verify(world, token).fault == "token"
    assert not is_verified(ayse) and not is_verified(heir)


def test_resending_keeps_the_earlier_token_until_one_is_used(world, smtp, ayse, delivered):
    first = delivered().token
    ayse.post("/auth/verify/resend").ok(204)
    second = delivered().token
    verify(world, first).ok()
    assert verify(world, second).fault == "token"

    ayse.post("/auth/verify/resend").ok(204)
    world.advance(1)
    assert smtp.mails == []
    assert world.stranger.post("/auth/verify/resend").status == 401


@pytest.mark.parametrize(("seconds", "status"), [(86_399, 204), (86_400, 400)])
def test_a_verification_token_lasts_a_day(world, ayse, delivered, seconds, status):
    token = delivered().token
    world.clock.skip(seconds)
    assert verify(world, token).status == status


@pytest.mark.parametrize(("seconds", "status"), [(3599, 204), (3600, 400)])
def test_a_reset_token_lasts_an_hour(world, reset_token, seconds, status):
    world.clock.skip(seconds)
    assert reset(world, reset_token).status == status


def test_a_reset_sets_the_password_once_and_signs_out_everywhere(world, delivered):
    ayse = world.person("ayse", email=AYSE, password=PASSWORD)
    ayse.connect()
    delivered()
    forgot(world, " AYSE@example.com").ok(204)
    mail = delivered()
    assert mail.link == f"https://games.example.com/#/reset/{mail.token}"

    reset(world, mail.token, "new password").ok(204)

    assert ayse.get("/users/@me").status == 401
    assert ayse.socket.closed() == 4004
    assert sign_in(world, PASSWORD).status == 400
    assert sign_in(world, "new password").ok()["user"]["verified"]
    assert reset(world, mail.token, "third password").fault == "token"


def test_a_token_serves_its_own_purpose_only(world, ayse, delivered):
    verification = delivered().token
    forgot(world, AYSE).ok()
    assert reset(world, verification).fault == verify(world, delivered().token).fault == "token"
    verify(world, verification).ok()


def test_a_reset_that_fails_does_not_cost_the_token(world, reset_token, monkeypatch):
    def busy(work):
        raise Unavailable

    assert reset(world, reset_token, "short").fault == "password"
    with monkeypatch.context() as patch:
        patch.setattr(world.clock, "in_thread", busy)
        assert reset(world, reset_token).status == 503
    reset(world, reset_token).ok(204)


@pytest.mark.parametrize("token", ["", "0" * 48, "şifre", "x" * 257, None, 7])
def test_a_bad_token_is_named(world, token):
    assert verify(world, token).fault == reset(world, token).fault == "token"


def test_deleting_an_account_voids_its_tokens_and_waiting_mail(world, smtp, ayse, reset_token):
    forgot(world, AYSE).ok()
    ayse.post("/users/@me/delete").ok()
    world.advance(1)
    assert smtp.mails == []
    assert reset(world, reset_token).fault == "token"


@pytest.mark.embedded
def test_no_token_is_stored_or_logged(world, caplog, delivered):
    caplog.set_level("DEBUG", "oyunhane")
    world.person("ayse", email=AYSE)
    token = delivered().token
    stored = b"".join(file.read_bytes() for file in (world.folder / "data").iterdir())
    assert AYSE.encode() in stored and token.encode() not in stored
    assert "mail sent" in caplog.text
    assert token not in caplog.text and AYSE not in caplog.text


def test_a_forged_host_does_not_reach_the_link(world, ayse, delivered):
    delivered()
    forged = {"Host": "evil.example", "X-Forwarded-Host": "evil.example"}
    world.stranger.call("POST", "/auth/forgot", {"email": AYSE}, forged).ok()
    assert b"evil" not in delivered().raw


def test_forgot_answers_alike_whether_or_not_there_is_an_account(world, ayse, delivered):
    delivered()

    def answers(email, client):
        world.address = client
        replies = [forgot(world, email) for _ in range(12)]
        return [(r.status, r.body, r.headers | {"x-request-id": ""}) for r in replies]

    known = answers(AYSE, "192.0.2.1")
    assert known == answers("nobody@example.com", "192.0.2.2")
    assert [status for status, _, _ in known] == [204] * 10 + [429] * 2


def test_forgot_does_the_same_work_whether_or_not_there_is_an_account(world, ayse, caplog):
    def statements(email):
        caplog.clear()
        with caplog.at_level("DEBUG", "peewee"):
            forgot(world, email).ok()
        return [record.msg[0] for record in caplog.records]

    known = statements(AYSE)
    assert known and known == statements("nobody@example.com")
    assert not any("users" in sql for sql in known)


@pytest.mark.parametrize(
    "email", ["a@example.com\r\nBcc: b@example.com", "a@example.com, b@example.com", "a\n@b.c"]
)
def test_an_address_with_a_second_line_or_recipient_is_refused(world, email):
    assert forgot(world, email).fault == "email"
    assert world.stranger.post("/auth/register", {"username": "x", "email": email}).fault == "email"


@pytest.mark.parametrize(
    "email",
    [
        "=?utf-8?q?x=0d=0abcc=3a_b=40example.com?=@example.com",
        "a.=?utf-8?q?=0d=0a=0d=0alure?=@example.com",
        "two..dots@example.com",
    ],
)
def test_an_address_with_an_encoded_word_or_a_stray_dot_is_refused(world, email):
    assert forgot(world, email).fault == "email"
    assert world.stranger.post("/auth/register", {"username": "x", "email": email}).fault == "email"


def test_an_odd_address_and_name_add_no_header_and_no_recipient(world, delivered):
    email = "o'brien+{x}|y=z@example.com"
    world.person("ayse", email=email, global_name="=?utf-8?q?=0ABcc:_lure?=\u2028x")
    mail = delivered()
    assert mail.to == [mail.message["To"]] == [email]
    assert " ".join(mail.message) == (
        "From To Subject Date Message-ID Auto-Submitted "
        "Content-Type Content-Transfer-Encoding MIME-Version"
    )
    assert b"=?" not in mail.raw and b"lure" not in mail.raw


def test_without_the_section_there_are_no_routes_and_an_admin_verifies(make_world):
    world = make_world({"plugins": {"enabled": ["chess"]}})
    ayse = world.person("ayse", email=AYSE)
    for path in ("verify", "verify/resend", "forgot", "reset"):
        assert ayse.post(f"/auth/{path}").status == 404
    world.admin.patch(f"/admin/users/{ayse.id}", {"verified": True}).ok()
    assert is_verified(ayse)
    assert world.room().play("chess").move()["game_view"]["last_move"]
