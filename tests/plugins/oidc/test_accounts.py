"""What a proven identity can do: sign in, make an account, or join one."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from oyunhane.plugins.oidc.identities import IdentityRow
from tests.plugins.oidc.provider import ticket

LOGIN = {"email": "ayse@example.com", "password": "a long password"}
CONFIRMED = {"current_password": LOGIN["password"]}
ADD, WAYS = "/users/@me/identities", "/users/@me/ways-in"
STALE, UNKNOWN, TAKEN = (400, "UNKNOWN_SIGN_IN"), (404, "UNKNOWN_IDENTITY"), (409, "IDENTITY_TAKEN")
CLOSED = (403, "REGISTRATION_CLOSED")


def log_in(world, login="ayse"):
    return world.stranger.post("/auth/oidc/login", ticket(world, login))


def register(world, login="ayse", **account):
    body = {**ticket(world, login), "account": {"username": login, **account}}
    return world.stranger.post("/auth/oidc/register", body)


@pytest.fixture
def ayse(world):
    """A guest who has joined her identity to her account."""
    guest = world.person()
    guest.post(ADD, ticket(world, "ayse")).ok()
    return guest


def test_a_newcomer_gets_one_account_and_comes_back_to_it(world):
    assert log_in(world).refusal == UNKNOWN
    made = register(world).ok()
    assert log_in(world).ok()["user_id"] == made["user_id"]
    assert register(world).refusal == TAKEN
    assert len(world.host.accounts.search("ayse", None, 10)) == 1


def test_a_guest_keeps_their_account_and_is_not_pruned(world, provider, ayse):
    for disabled in (["oidc"], []):
        world.restart(config={"plugins": {"disabled": disabled}})
        world.serve_idly(2 * 86_400)
        world.advance(700)
    provider.steer(now=world.clock.now())
    assert log_in(world).ok()["user_id"] == ayse.id


def test_a_matching_email_opens_no_account(world):
    owner = world.person(**LOGIN)
    world.admin.patch(f"/admin/users/{owner.id}", {"verified": True}).ok()
    assert log_in(world).refusal == UNKNOWN
    assert register(world).ok()["user_id"] != owner.id


def test_joining_needs_the_password_and_a_reset_undoes_it(world):
    owner, proof = world.person(**LOGIN), ticket(world, "ayse")
    assert world.stranger.post(ADD, proof).status == 401
    assert owner.post(ADD, proof).fault == "current_password"
    owner.post(ADD, proof | CONFIRMED).ok()
    assert log_in(world).ok()["user_id"] == owner.id

    world.host.accounts.reset_password(owner.id, "from a link")
    assert log_in(world).refusal == UNKNOWN


def test_an_identity_belongs_to_one_account(world, ayse):
    assert world.person("bora").post(ADD, ticket(world, "ayse")).refusal == TAKEN
    assert log_in(world).ok()["user_id"] == ayse.id


def test_a_ticket_works_once_and_for_ten_minutes(world, ayse):
    first, second = ticket(world, "ayse"), ticket(world, "ayse")
    world.stranger.post("/auth/oidc/login", first).ok()
    world.advance(600)
    for spoilt in (first, second, {"ticket": "wrong"}):
        assert world.stranger.post("/auth/oidc/login", spoilt).refusal == STALE


def test_a_closed_site_lets_only_its_members_in(world, ayse):
    world.restart(config={"server": {"registration": False}})
    assert register(world, "bora").refusal == CLOSED
    log_in(world).ok()


def test_a_site_by_invitation_asks_for_the_invite(world, room):
    world.restart(config={"server": {"registration": "invite"}})
    assert register(world).refusal == CLOSED
    assert register(world, invite_code="AAAAAAAA").refusal == (404, "UNKNOWN_INVITE")
    made = register(world, invite_code=room.invite).ok()
    Caller(world, made["token"]).get(room.path).ok()


def test_a_suspended_account_gets_no_token_and_no_second_account(world, ayse):
    world.admin.put(f"/admin/users/{ayse.id}/suspension", {"reason": "Spam"}).ok()
    assert log_in(world).refusal[:2] == (403, "ACCOUNT_SUSPENDED")
    assert register(world).refusal == TAKEN


def test_an_identity_is_listed_and_removed_as_a_way_in(world, ayse):
    (way,) = ayse.get(WAYS).ok()["ways"]
    assert (way["plugin"], way["name"], way["works"]) == ("oidc", "Kulüp: ayse@example.com", True)
    early = ticket(world, "ayse")
    ayse.call("DELETE", f"{WAYS}/{way['id']}", {"even_if_last": True}).ok()
    assert world.stranger.post("/auth/oidc/login", early).refusal == UNKNOWN


def test_an_identity_whose_provider_is_gone_does_not_count_as_the_last_way_in(world, ayse):
    ayse.patch("/users/@me", LOGIN).ok()
    world.restart(config={"plugins": {"oidc": {"providers": {}}}})
    password, identity = ayse.get(WAYS).ok()["ways"]
    assert not identity["works"]
    removal = ayse.call("DELETE", f"{WAYS}/{password['id']}", CONFIRMED)
    assert removal.refusal == (409, "LAST_WAY_IN")
    ayse.call("DELETE", f"{WAYS}/{identity['id']}", CONFIRMED).ok()


def test_export_and_deletion_cover_identities(world, provider, ayse):
    (exported,) = ayse.get("/users/@me/export").ok()["plugins"]["oidc"]["identities"]
    assert (exported["issuer"], exported["subject"]) == (provider.issuer, "ayse")
    ayse.post("/users/@me/delete").ok()
    assert IdentityRow.select().count(world.host.database) == 0
    assert register(world).ok()["user_id"] != ayse.id


def test_a_newcomer_waits_for_approval(world):
    world.restart(config={"server": {"registration": "approval"}, "plugins": {"members": {}}})
    made = register(world).ok()
    for token in (made["token"], log_in(world).ok()["token"]):
        assert Caller(world, token).get("/users/@me/guilds").refusal == (403, "NOT_ADMITTED")
    world.admin.post(f"/admin/join-requests/{made['user_id']}/admit").ok()
    Caller(world, made["token"]).get("/users/@me/guilds").ok()
