"""Retries, restarts and the limits on what is sent."""

from oyunhane.plugins.mail import outbox
from tests.plugins.mail.smtp_server import forgot, reset, verify
from tests.support.live import free_port

AYSE = "ayse@example.com"


def wait(world, seconds):
    """Like `advance`, without running every second on the way."""
    world.clock.skip(seconds)
    world.advance(0)


def forgot_from_many_clients(world, email, times):
    for number in range(times):
        world.address = f"192.0.2.{number}"
        forgot(world, email).ok(204)
    world.advance(1)


def test_a_refused_mail_is_tried_again_until_it_goes(world, smtp, delivered):
    smtp.refusal = 451
    world.person("ayse", email=AYSE)
    world.advance(6)
    assert len(smtp.recipients) == 2
    smtp.refusal = None
    world.advance(29)
    verify(world, delivered().token).ok()
    wait(world, 3600)
    assert len(smtp.recipients) == 3


def test_a_mail_is_given_up_after_five_tries_and_the_log_has_no_address(world, smtp, caplog):
    smtp.refusal = 451
    world.person("ayse", email=AYSE)
    for _ in range(7):
        wait(world, 1800)
    assert len(smtp.recipients) == 5
    ours = "\n".join(r.getMessage() for r in caplog.records if r.name == "oyunhane.mail")
    assert "mail given up" in ours and "451" in ours and AYSE not in ours


def test_an_address_that_does_not_exist_is_tried_once(world, smtp):
    smtp.refusal = 550
    world.person("ayse", email=AYSE)
    world.advance(10)
    assert smtp.recipients == [AYSE]


def test_an_accepted_request_survives_a_kill(world, delivered):
    world.person("ayse", email=AYSE)
    world.restart()
    token = delivered().token
    world.restart()
    verify(world, token).ok()


def test_a_mail_outlasts_a_server_that_is_down(world, smtp, delivered):
    world.restart(config={"plugins": {"mail": {**smtp.settings, "port": free_port()}}})
    world.person("ayse", email=AYSE)
    world.advance(1)
    world.restart(down=5, config={"plugins": {"mail": smtp.settings}})
    assert delivered().to == [AYSE]


def test_many_clients_cannot_flood_one_address_or_void_its_tokens(world, smtp, delivered):
    world.person("ayse", email=AYSE)
    delivered()
    forgot_from_many_clients(world, AYSE, 20)
    assert len(smtp.mails) == 5
    reset(world, smtp.mails[0].token).ok()


def test_a_slow_flood_stops_at_the_daily_limit(world, smtp, delivered):
    world.person("ayse", email=AYSE)
    delivered()
    for _ in range(4):
        forgot_from_many_clients(world, AYSE, 5)
        wait(world, 3600)
    assert len(smtp.mails) == 12 + 1  # One more has refilled in three hours.


def test_tags_and_dots_count_as_one_inbox(world, smtp):
    pest = world.person("pest")
    for number in range(8):
        pest.patch("/users/@me", {"email": f"{'a.yse' if number % 2 else 'ayse'}+{number}@x.org"})
        world.advance(1)
    assert len(smtp.mails) == 5


def test_one_account_cannot_mail_address_after_address(world, smtp):
    pest = world.person("pest")
    for number in range(30):
        pest.patch("/users/@me", {"email": f"victim{number}@example.com"}).ok()
        wait(world, 5)
    assert len(smtp.mails) == 24


def test_a_look_alike_cannot_use_up_the_resets_of_a_verified_address(world, smtp, delivered):
    world.person("ayse", email=AYSE)
    verify(world, delivered().token).ok()
    world.person("pest", email="ayse+1@example.com")
    forgot_from_many_clients(world, "ayse+1@example.com", 6)
    smtp.mails.clear()
    forgot(world, AYSE).ok()
    assert delivered().to == [AYSE]


def test_a_full_queue_drops_requests_without_telling_the_caller(
    world, smtp, delivered, caplog, monkeypatch
):
    monkeypatch.setattr(outbox, "MAX_QUEUED", 3)
    world.person("ayse", email=AYSE)
    forgot_from_many_clients(world, AYSE, 4)
    assert len(smtp.mails) == 3
    assert caplog.text.count("the queue is full") == 2
    smtp.mails.clear()
    forgot(world, AYSE).ok()
    assert delivered().to == [AYSE]
