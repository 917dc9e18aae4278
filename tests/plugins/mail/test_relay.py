"""TLS, logins, and servers that misbehave."""

import socket
from random import Random

import pytest
import trustme

from tests.plugins.mail.post_office import LOGIN, forgot, is_verified, verify
from tests.support.live import until

AYSE = "ayse@example.com"


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def trusting(authority, tmp_path):
    """The config for a post office, with the login and the test authority's certificate."""
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def config(post, **changes):
        section = {**post.settings, **LOGIN, "ca_file": str(tmp_path / "ca.pem"), **changes}
        return {"plugins": {"enabled": ["chess"], "mail": section}}

    return config


def register(world):
    world.person("ayse", email=AYSE)
    world.advance(1)


def test_the_real_server_sends_over_starttls(make_live, make_post, authority, trusting):
    post = make_post("starttls", authority.issue_cert("127.0.0.1"))
    live = make_live(trusting(post, sender="Kıraathane <games@example.com>"))
    ayse = live.person("ayse", email=AYSE)
    [letter] = until(lambda: post.letters)
    assert letter.encrypted and letter.signed_in
    assert letter.sender == "games@example.com"
    assert letter.message["From"] == "Kıraathane <games@example.com>"
    assert letter.link.startswith(f"{live.url}/#/verify/")
    verify(live, letter.token).ok()
    assert is_verified(ayse)
    assert not any(secret in live.log for secret in (AYSE, letter.token, LOGIN["password"]))


def test_implicit_tls_carries_the_login_and_the_mail(make_world, make_post, authority, trusting):
    post = make_post("tls", authority.issue_cert("127.0.0.1"))
    register(make_world(trusting(post)))
    letter = post.take()
    assert letter.encrypted and letter.signed_in


def test_a_relay_on_this_machine_may_take_a_login_in_the_clear(make_world, post, trusting):
    register(make_world(trusting(post)))
    letter = post.take()
    assert letter.signed_in and not letter.encrypted


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("fault", ["another name", "another authority"])
def test_a_wrong_certificate_gets_no_login_and_no_mail(
    make_world, make_post, authority, trusting, caplog, security, fault
):
    if fault == "another name":
        post = make_post(security, authority.issue_cert("mail.example.com"))
    else:
        post = make_post(security, trustme.CA().issue_cert("127.0.0.1"))
    register(make_world(trusting(post)))
    assert post.logins == post.recipients == []
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_there_is_no_falling_back_from_tls(make_world, post, trusting, caplog, security):
    register(make_world(trusting(post, security=security)))
    assert post.logins == post.recipients == []
    assert "mail will be tried again" in caplog.text


def test_a_wrong_password_is_logged_by_its_code(make_world, post, trusting, caplog):
    register(make_world(trusting(post, password="mistaken")))
    assert post.letters == []
    assert "SMTPAuthenticationError: 535" in caplog.text


def test_a_game_goes_on_while_the_mail_server_hangs(make_live):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        section = {"host": "127.0.0.1", "port": silent.getsockname()[1]}
        live = make_live({"plugins": {"enabled": ["chess"], "mail": section}})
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
