"""Sign-in links: from staff, and for one's own other device."""

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.admin.staff import PASSWORD, appoint, audit, member, suspend
from tests.plugins.members.club import PLUGINS, imported, make_link, use

UNKNOWN = (404, "UNKNOWN_SIGN_IN_LINK")
DAY = 86_400


@pytest.fixture
def config():
    return {"plugins": PLUGINS}


@pytest.fixture
def admin(world):
    return appoint(world, world.person("admin"), "admin")


def test_a_link_signs_its_owner_in_once_and_looking_does_not_spend_it(world, admin):
    ayse = imported(world)
    link = make_link(admin, ayse).ok()
    assert link["url"].endswith(f"/#/link/{link['token']}")
    assert audit(world)[-1] == (admin.id, "sign_in_link_made", ayse)
    owner = world.stranger.post("/auth/link/owner", {"token": link["token"]}).ok()
    assert (owner["id"], "email" in owner) == (ayse, False)

    other = world.person("other")
    signed_in = other.post("/auth/link", {"token": link["token"]}).ok()
    assert Caller(world, signed_in["token"]).get("/users/@me").ok() == signed_in["user"]
    assert (signed_in["user_id"], other.get("/users/@me").ok()["id"]) == (ayse, other.id)
    assert use(world, link).refusal == UNKNOWN
    assert world.stranger.post("/auth/link/owner", {"token": link["token"]}).refusal == UNKNOWN


def test_a_wrong_token_and_a_token_of_another_kind_sign_nobody_in(world):
    ayse = member(world, "ayse")
    link, reset = make_link(world.admin, ayse.id).ok(), f"/admin/users/{ayse.id}/reset-link"
    (stored,) = world.host.database.execute_sql("SELECT hash FROM members_links").fetchone()
    for token in (
        "",
        link["token"][:-1],
        stored,
        ayse.credential,
        world.admin.post(reset).ok()["token"],
    ):
        assert use(world, {"token": token}).refusal == UNKNOWN
    assert Caller(world, link["token"]).get("/users/@me").status == 401
    assert make_link(world.admin, "1").refusal == (404, "UNKNOWN_USER")


def test_a_link_lasts_14_days_through_a_restart_and_a_new_one_voids_it(world):
    ayse, can = imported(world), imported(world, "Can Ak")
    old, link, late = (make_link(world.admin, each).ok() for each in (ayse, ayse, can))
    assert use(world, old).refusal == UNKNOWN
    world.restart(down=14 * DAY - 1)
    use(world, link).ok()
    world.advance(1)
    assert use(world, late).refusal == UNKNOWN


def test_who_may_make_one_is_as_for_a_reset_link(world, admin):
    other, moderator = (appoint(world, world.person(r), r) for r in ("admin", "moderator"))
    ayse = world.person("ayse")
    assert make_link(ayse, ayse.id).status == 401
    assert make_link(moderator, ayse.id).refusal == (403, "STAFF_ROLE_TOO_LOW")
    for protected in (other, admin):
        assert make_link(admin, protected.id).refusal == (403, "STAFF_PROTECTED")
    use(world, make_link(admin, moderator.id).ok()).ok()
    use(world, make_link(world.admin, other.id).ok()).ok()


@pytest.mark.parametrize("change", ["owner's role", "maker's role", "maker", "email", "password"])
def test_a_link_ends_with_a_change_of(world, admin, change):
    ayse = member(world, "ayse")
    link, own = make_link(admin, ayse.id).ok(), {"current_password": PASSWORD}
    {
        "owner's role": lambda: world.admin.put(f"/admin/users/{ayse.id}/role", {"role": "admin"}),
        "maker's role": lambda: world.admin.delete(f"/admin/users/{admin.id}/role"),
        "maker": lambda: world.admin.delete(f"/admin/users/{admin.id}"),
        "email": lambda: ayse.patch("/users/@me", {**own, "email": "new@example.com"}),
        "password": lambda: ayse.patch("/users/@me", {**own, "password": "another password"}),
    }[change]().ok()
    assert use(world, link).refusal == UNKNOWN


def test_a_suspension_holds_and_does_not_cost_the_card(world):
    ayse = world.person("ayse")
    link = make_link(world.admin, ayse.id).ok()
    suspend(world.admin, ayse).ok()
    assert use(world, link).refusal[:2] == (403, "ACCOUNT_SUSPENDED")
    world.admin.delete(f"/admin/users/{ayse.id}/suspension").ok()
    use(world, link).ok()


def test_a_link_for_another_device_needs_the_password_and_leaves_the_card_alone(world):
    ayse = member(world, "ayse")
    card = make_link(world.admin, ayse.id).ok()
    for body in ({}, {"current_password": "wrong"}):
        assert ayse.post("/users/@me/sign-in-link", body).fault == "current_password"
    link = ayse.post("/users/@me/sign-in-link", {"current_password": PASSWORD}).ok()
    assert [use(world, each).status for each in (link, link, card)] == [200, 404, 200]


def test_a_link_for_another_device_lasts_10_minutes_and_ends_with_its_token(world):
    guests = [world.person(name) for name in ("prompt", "late", "gone")]
    prompt, late, gone = (each.post("/users/@me/sign-in-link").ok() for each in guests)
    guests[2].post("/auth/logout").ok()
    assert use(world, gone).refusal == UNKNOWN
    world.advance(599)
    assert use(world, prompt).ok()["user_id"] == guests[0].id
    world.advance(1)
    assert use(world, late).refusal == UNKNOWN


def test_staff_see_who_still_needs_a_card(world):
    ids = [imported(world, name) for name in ("Ali", "Can", "Nur")]
    use(world, make_link(world.admin, ids[0]).ok()).ok()
    until = make_link(world.admin, ids[1]).ok()["expires_at"]
    members = world.admin.get("/admin/members").ok()["members"]
    states = [(each["signed_in"], each["link_until"]) for each in members]
    assert states == [(True, None), (False, until), (False, None)]
    assert world.admin.get(f"/admin/members?after={ids[0]}&limit=1").ok()["members"] == [members[1]]
