"""TLS, logins, and servers that misbehave."""

import socket
from random import Random

import pytest
import trustme

from tests.plugins.mail.smtp_server import LOGIN, forgot, is_verified, verify
from tests.support.live import until

AYSE = "ayse@example.com"
SITE = {"public_url": "https://games.example.com"}


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def trusting(authority, tmp_path):
    """The config for an SMTP server, with the login and the test authority's certificate."""
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def config(smtp, **changes):
        section = {**smtp.settings, **LOGIN, "ca_file": str(tmp_path / "ca.pem"), **changes}
        return {"server": SITE, "plugins": {"enabled": ["chess"], "mail": section}}

    return config


def register(world):
    world.person("ayse", email=AYSE)
    world.advance(1)


@pytest.mark.parametrize(
    ("security", "language", "subject"),
    [("starttls", "en", "Confirm your email address"), ("tls", "tr", "E-posta adresini doğrula")],
)
def test_the_real_server_sends_over_tls_with_a_login(
    make_live, make_smtp, authority, trusting, security, language, subject
):
    smtp = make_smtp(security, authority.issue_cert("127.0.0.1"))
    live = make_live(trusting(smtp, sender="Kıraathane <games@example.com>"))
    ayse = live.person("ayse", email=AYSE, settings={"preferred_language": language})
    [mail] = until(lambda: smtp.mails)
    assert mail.encrypted and mail.signed_in
    assert (smtp.logins, mail.message["Subject"]) == ([LOGIN], subject)
    assert mail.sender == "games@example.com"
    assert mail.message["From"] == "Kıraathane <games@example.com>"
    assert mail.link.startswith("https://games.example.com/#/verify/")
    verify(live, mail.token).ok()
    assert is_verified(ayse)
    assert not any(secret in live.log for secret in (AYSE, mail.token, LOGIN["password"]))


def test_a_relay_on_this_machine_may_take_a_login_in_the_clear(make_world, smtp, trusting):
    register(make_world(trusting(smtp)))
    mail = smtp.take()
    assert mail.signed_in and not mail.encrypted


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("fault", ["another name", "another authority"])
def test_a_wrong_certificate_gets_no_login_and_no_mail(
    make_world, make_smtp, authority, trusting, caplog, security, fault
):
    if fault == "another name":
        smtp = make_smtp(security, authority.issue_cert("mail.example.com"))
    else:
        smtp = make_smtp(security, trustme.CA().issue_cert("127.0.0.1"))
    register(make_world(trusting(smtp)))
    assert smtp.logins == smtp.recipients == []
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_there_is_no_falling_back_from_tls(make_world, smtp, trusting, caplog, security):
    register(make_world(trusting(smtp, security=security)))
    assert smtp.logins == smtp.recipients == []
    assert "mail will be tried again" in caplog.text


def test_a_wrong_password_is_logged_by_its_code(make_world, smtp, trusting, caplog):
    register(make_world(trusting(smtp, password="mistaken")))
    assert smtp.mails == []
    assert "SMTPAuthenticationError: 535" in caplog.text


def test_a_game_goes_on_while_the_mail_server_hangs(make_live):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        section = {"host": "127.0.0.1", "port": silent.getsockname()[1]}
        live = make_live({"server": SITE, "plugins": {"enabled": ["chess"], "mail": section}})
        ayse = live.person("ayse", email=AYSE)
        silent.settimeout(30)
        with silent.accept()[0] as waiting:
            table, rng = live.room().play("chess"), Random(1)
            for _ in range(4):
                table.move(rng.choice)
                forgot(live, AYSE).ok(204)
                ayse.post("/auth/verify/resend").ok(204)
            live.person("mehmet", email="mehmet@example.com", password="long enough")
            # All of that was served while the one connection still waited for its greeting.
            waiting.setblocking(False)
            with pytest.raises(BlockingIOError):
                waiting.recv(1)
        until(lambda: "mail will be tried again" in live.log)
