"""What becomes of tokens and waiting mail when their account changes or is deleted."""

import pytest

from oyunhane.plugins.mail.models import MailRequest, MailToken
from tests.plugins.mail.smtp_server import PASSWORD, forgot, reset, verify
from tests.support.clock import while_hashing

AYSE = "ayse@example.com"
CONFIRMED = {"current_password": PASSWORD}
CHANGES = {
    "password": lambda ayse: ayse.patch("/users/@me", {"password": "her own one", **CONFIRMED}),
    "email": lambda ayse: ayse.patch("/users/@me", {"email": "new@example.com", **CONFIRMED}),
    "deletion": lambda ayse: ayse.post("/users/@me/delete", CONFIRMED),
}


@pytest.fixture
def ayse(world):
    return world.person("ayse", email=AYSE, password=PASSWORD)


@pytest.fixture
def verification_token(ayse, delivered):
    return delivered().token


@pytest.fixture
def reset_token(world, verification_token, delivered):
    forgot(world, AYSE).ok()
    return delivered().token


def stored_addresses(world):
    tables = (model.select(model.address) for model in (MailRequest, MailToken))
    return [address for rows in tables for address in rows.scalars(world.host.database)]


def test_a_new_password_voids_reset_links_and_no_others(
    world, ayse, verification_token, reset_token, delivered
):
    CHANGES["password"](ayse).ok()

    assert reset(world, reset_token).fault == "token"
    verify(world, verification_token).ok()
    forgot(world, AYSE).ok()
    reset(world, delivered().token).ok()


def test_a_password_changed_while_the_plugin_was_off_voids_reset_links(world, ayse, reset_token):
    section = world.config["plugins"].pop("mail")
    world.restart()
    CHANGES["password"](ayse).ok()
    world.restart(config={"plugins": {"mail": section}})
    assert reset(world, reset_token).fault == "token"


@pytest.mark.parametrize("change", CHANGES)
def test_a_reset_that_a_change_overtakes_is_refused(world, ayse, reset_token, change):
    with while_hashing(world.clock, lambda: CHANGES[change](ayse).ok()):
        assert reset(world, reset_token).fault == "token"
    assert ayse.get("/users/@me").status == (401 if change == "deletion" else 200)
    assert (AYSE in stored_addresses(world)) == (change == "password")


def test_of_two_reset_links_used_at_once_only_one_works(world, reset_token, delivered):
    forgot(world, AYSE).ok()
    second = delivered().token
    with while_hashing(world.clock, lambda: reset(world, second).ok()):
        assert reset(world, reset_token, "another password").fault == "token"


def test_deleting_an_account_removes_its_mail_that_waits_for_another_try(world, smtp, ayse):
    smtp.refusal = 451
    world.person("other", email="other@example.com")
    forgot(world, " AYSE@example.com").ok()
    world.advance(1)

    CHANGES["deletion"](ayse).ok()

    assert set(stored_addresses(world)) == {"other@example.com"}


def test_a_deletion_can_be_told_again(world, ayse, reset_token, delivered):
    CHANGES["deletion"](ayse).ok()
    world.person("heir", email=AYSE)
    world.host.gather("account_deleted", user_id=ayse.id, by_owner=True)
    verify(world, delivered().token).ok()


def test_an_email_that_an_admin_corrects_or_removes_takes_its_links_along(
    world, ayse, reset_token, delivered
):
    world.admin.patch(f"/admin/users/{ayse.id}", {"email": "new@example.com"}).ok()
    assert delivered().to == ["new@example.com"]
    assert reset(world, reset_token).fault == "token"
    world.admin.patch(f"/admin/users/{ayse.id}", {"email": None}).ok()
    assert stored_addresses(world) == []


def test_a_token_is_not_kept_for_an_account_that_was_deleted_as_it_was_made(
    world, smtp, ayse, monkeypatch
):
    insert = MailToken.insert

    def delete_and_insert(*args, **fields):
        world.admin.delete(f"/admin/users/{ayse.id}").ok()
        return insert(*args, **fields)

    monkeypatch.setattr(MailToken, "insert", delete_and_insert)
    world.advance(1)
    assert (stored_addresses(world), smtp.mails) == ([], [])


def test_a_reset_link_stored_in_format_1_still_works(world, reset_token):
    database = world.host.database
    database.execute_sql("ALTER TABLE mail_tokens DROP COLUMN credentials_version")
    database.execute_sql("UPDATE schema_versions SET version = 1 WHERE owner = 'mail'")
    world.restart()
    reset(world, reset_token).ok()


def test_an_export_lists_open_links_without_their_tokens(ayse, verification_token, reset_token):
    export = ayse.get("/users/@me/export")
    links = export.json["plugins"]["mail"]["open_links"]
    assert sorted((link["purpose"], link["address"]) for link in links) == [
        ("reset", AYSE),
        ("verify", AYSE),
    ]
    assert not any(token.encode() in export.body for token in (verification_token, reset_token))
