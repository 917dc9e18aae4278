"""What a change of an account is refused with, and who hears of it."""

import pytest

from tests.support.plugins import install_plugin  # noqa: F401


def test_a_new_name_reaches_its_owner_and_those_at_the_table_but_no_other_scoped_session(room):
    ayse, ali, elsewhere = room.enter(), room.member(), room.member()
    for person in (ali, elsewhere):
        person.connect(scope="channel")
    ali.join_voice(room)
    room.play("chess", [ayse, ali])
    ayse.leave_voice()

    ayse.patch("/users/@me", {"global_name": "Ayşe Hanım"}).ok()

    assert ayse.socket.event("USER_UPDATE")["global_name"] == "Ayşe Hanım"
    for person in (ali, room.owner):
        (member,) = person.socket.events("GUILD_MEMBER_UPDATE")
        assert (member["user"]["id"], member["user"]["global_name"]) == (ayse.id, "Ayşe Hanım")
    assert elsewhere.socket.events("GUILD_MEMBER_UPDATE") == []


def test_what_changes_nothing_is_reported_to_nobody(make_world, install_plugin):  # noqa: F811
    heard = []
    install_plugin(
        "listener",
        account_changed=lambda user: heard.append("account"),
        member_moderated=lambda action: heard.append(action),
    )
    room = make_world({"plugins": {"enabled": ["listener"]}}).room()
    owner, troll, ali = room.owner, room.member(), room.enter()
    for _ in range(3):
        owner.patch("/users/@me", {"global_name": "Patron"}).ok()
        owner.put(f"/guilds/{room.guild}/bans/{troll.id}").ok()
        owner.patch(f"/guilds/{room.guild}/members/{ali.id}", {"channel_id": room.channel}).ok()
    assert heard == ["account", "banned"]


def test_an_admin_corrects_an_email_which_is_then_not_verified(world):
    ayse, _ = world.person(email="ayse@exmaple.com"), world.person(email="taken@example.com")
    path = f"/admin/users/{ayse.id}"
    world.admin.patch(path, {"verified": True}).ok()

    changed = world.admin.patch(path, {"email": " Ayse@Example.com"}).ok()

    assert (changed["email"], changed["verified"]) == ("ayse@example.com", False)
    assert world.admin.patch(path, {"email": "taken@example.com"}).fault == "email"
    assert world.admin.patch(path, {"email": "a@example.com", "verified": True}).ok()["verified"]


def test_turkish_capitals_find_an_email(world):
    iskele = world.person(email="iskele@example.com")
    found = world.host.accounts.search("İSKELE@EXAMPLE.COM", None, 10, emails=True)
    assert [user.id for user in found] == [iskele.id]


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("username", "ayşe", "can go in global_name"),
        ("email", "ayşe@example.com", "an email address"),
        ("global_name", "a" * 33, "at most 32 characters"),
        ("invite_code", "a b", "the code of an invite"),
    ],
)
def test_a_refused_value_is_explained_in_words(world, field, value, words):
    refused = world.stranger.post("/auth/register", {"username": "ayse", field: value})
    assert refused.fault == field
    assert words in refused.json["message"] and "regex" not in refused.json["message"]
