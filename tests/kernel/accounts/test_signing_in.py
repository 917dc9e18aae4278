"""Registering, credentials, logging in and logging out."""

import re

import pytest

from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.people import ADMIN_KEY

AYSE = {"email": "ayse@example.com", "password": "correct horse"}
PARTIAL_USER = {"id", "username", "discriminator", "global_name", "avatar", "avatar_color", "flags"}


def register(world, **fields):
    return world.stranger.post("/auth/register", {"username": "ayse", **fields})


def log_in(world, **fields):
    return world.stranger.post("/auth/login", AYSE | fields)


def test_a_guest_gets_a_token_and_a_snowflake_of_that_moment(world):
    account = register(world).ok(200)

    assert set(account) == {"token", "user_id", "user"}
    assert re.fullmatch(r"flx_[A-Za-z0-9]{36}", account["token"])
    assert (int(account["user_id"]) >> 22) + 1_420_070_400_000 == world.clock.now()
    me = Caller(world, account["token"]).get("/users/@me").ok()
    assert me == account["user"]
    assert set(me) >= PARTIAL_USER
    assert (me["id"], me["username"]) == (account["user_id"], "ayse")
    assert (me["email"], me["verified"], me["account_limited"]) == (None, False, False)


def test_accounts_made_in_one_millisecond_with_one_name_have_rising_ids(world):
    ids = [int(world.person().id) for _ in range(5)]
    assert ids == sorted(set(ids))


@pytest.mark.parametrize(
    ("field", "good", "bad"),
    [
        ("username", ["a", "A_9" * 10 + "zz"], ["", "a" * 33, "ayşe", "a b", "a\n", None, 7]),
        ("global_name", ["Ayşe 🎲", "ğ" * 32, "🎲" * 32], ["ğ" * 33, "a\n", "\x7f", "\x85", 7]),
        ("password", ["8 chars.", "ş" * 256], ["7 chars", "ş" * 257, 12345678]),
        (
            "email",
            ["a.b+c@x.example"],
            ["", "a", "a@", "a b@x", "a@x\r\nBcc: b@x", "a@" + "x" * 253],
        ),
        (
            "date_of_birth",
            ["2000-02-29"],
            ["2001-02-29", "29.02.2000", "2000-2-9", "2999-01-01", 0],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_field_takes_its_stated_range_and_names_itself_otherwise(world, field, good, bad):
    for value in good:
        user = register(world, **{field: value}).ok(200)["user"]
        assert user.get(field) == (None if field == "password" else value)
    for value in bad:
        assert register(world, **{field: value}).fault == field, value


def test_a_username_is_required_and_unknown_fields_are_ignored(world):
    assert world.stranger.post("/auth/register", {}).fault == "username"
    assert register(world, verified=True, consent=True).ok()["user"]["verified"] is False


def test_emails_compare_without_case_or_surrounding_spaces(world):
    ayse = world.person(email=" Ayse@Example.COM ", password=AYSE["password"])

    assert register(world, email="AYSE@example.com").fault == "email"
    assert log_in(world, email="  aYSE@example.com").ok()["user_id"] == ayse.id


def test_the_config_can_close_registration_and_logins_go_on(world):
    world.person(**AYSE)
    world.restart(config={"server": {"registration": False}})

    assert register(world).refusal == (403, "REGISTRATION_CLOSED")
    log_in(world).ok(200)


def test_a_bad_invite_code_leaves_no_account_behind(world):
    assert register(world, invite_code="nothing", **AYSE).refusal == (404, "UNKNOWN_INVITE")
    register(world, **AYSE).ok()


def test_logging_in_gives_another_token_for_the_same_account(world):
    ayse = world.person(**AYSE)
    account = log_in(world).ok(200)

    assert account["token"] != ayse.credential
    assert account["user"] == ayse.get("/users/@me").ok()
    assert Caller(world, account["token"]).get("/users/@me").ok()["id"] == ayse.id


def test_a_wrong_password_an_unknown_email_and_no_password_look_alike(world):
    world.person(**AYSE)
    world.person(email="guest@example.com")
    answers = [
        log_in(world, password="wrong horse"),
        log_in(world, password=""),
        log_in(world, email="nobody@example.com"),
        log_in(world, email="guest@example.com"),
        log_in(world, email="guest@example.com", password=""),
    ]
    assert {(answer.fault, answer.body) for answer in answers} == {("password", answers[0].body)}


def test_each_kind_of_credential_gets_its_answer(world):
    token = world.person().credential
    unknown = "flx_" + "a" * 36
    expected = {
        (200,): [token, f"Bearer {token}", f"bearer {token}", f"BEARER {token}"],
        (403, "ACCESS_DENIED"): [f"Bot {token}", "Bot 1.abc", "Bearer abc", f"Bearer {token}x"],
        (401, "UNAUTHORIZED"): [
            *(None, "abc", token[:-1], f"{token}x", token.swapcase(), "flx_" + "é" * 36),
            *(unknown, f"Bearer {unknown}", f"Basic {token}", f"Admin {ADMIN_KEY}"),
        ],
    }
    for answer, credentials in expected.items():
        for credential in credentials:
            assert Caller(world, credential).get("/users/@me").refusal == answer, credential


def test_a_lower_case_bearer_token_identifies_and_logs_out(world):
    ayse = world.person()
    ayse.credential = f"bearer {ayse.credential}"
    ayse.connect()
    ayse.post("/auth/logout").ok(204)
    assert (ayse.socket.closed(), ayse.get("/users/@me").status) == (4004, 401)


def test_only_the_admin_key_opens_the_admin_api(world):
    ayse = world.person()
    path = f"/admin/users/{ayse.id}"

    world.admin.get(path).ok(200)
    for credential in (None, ayse.credential, ADMIN_KEY, "Admin", "Admin é", f"Admin {ADMIN_KEY}x"):
        assert Caller(world, credential).get(path).refusal == (401, "UNAUTHORIZED")


def test_with_no_admin_key_there_is_no_admin_api(make_world):
    world = make_world({"server": {"admin_key": ""}})
    for credential in (None, "Admin", "Admin ", f"Admin {ADMIN_KEY}"):
        assert Caller(world, credential).get("/admin/instance/config").status == 401


def test_logging_out_revokes_that_token_alone_and_closes_its_sockets(world):
    phone = world.person(**AYSE)
    phone.connect()
    first = phone.credential
    phone.credential = log_in(world).ok()["token"]
    phone.connect()

    Caller(world, first).post("/auth/logout").ok(204)

    assert [socket.close_code for socket in phone.sockets] == [4004, None]
    assert Caller(world, first).get("/users/@me").refusal == (401, "UNAUTHORIZED")
    world.restart()
    assert Caller(world, first).get("/users/@me").refusal == (401, "UNAUTHORIZED")
    phone.get("/users/@me").ok()


def test_the_fifty_first_token_revokes_the_oldest(world):
    ayse, tokens = world.person(), []
    for _ in range(50):
        ayse.get("/users/@me").ok()
        world.advance(0.001)
        tokens.append(world.host.accounts.issue_token(world.host.accounts.get(ayse.id)))

    assert ayse.get("/users/@me").status == 401
    assert {Caller(world, token).get("/users/@me").status for token in tokens} == {200}


@pytest.mark.embedded
def test_the_data_folder_holds_neither_token_nor_password(world):
    ayse = world.person(**AYSE)
    stored = b"".join(file.read_bytes() for file in (world.folder / "data").iterdir())

    assert ayse.id.encode() in stored
    assert b"$argon2id$" in stored
    assert ayse.credential[4:].encode() not in stored
    assert AYSE["password"].encode() not in stored
