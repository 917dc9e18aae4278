"""The lobby with friends and notifications: who is told what, and how seldom."""

import pytest

from tests.plugins.lobby.club import PARTNERS, is_matched, last_update, sit, wait


@pytest.fixture
def config():
    sections = {name: {} for name in ("lobby", "friends", "notifications", "chat")}
    return {"plugins": {"enabled": ["okey", "chess"], **sections}}


def friend_of(club, *people):
    friend = club.visitor()
    for person in people:
        person.put(f"/users/@me/friends/{friend.id}").ok()
        friend.put(f"/users/@me/friends/{person.id}").ok()
    return friend


def listed(person):
    found = person.get("/users/@me/notifications").ok()["notifications"]
    return [each for each in found if each["key"].startswith("lobby.")]


def heard(person):
    """The lobby's notifications since this was last asked."""
    keys = [each["key"] for each in person.socket.events("NOTIFICATION_CREATE")]
    return [key for key in keys if key.startswith("lobby.")]


def test_a_match_is_notified_until_its_game_starts(club):
    ayse, ali = club.waiting(2)
    (found,) = listed(ayse)
    assert (found["key"], found["link"]) == ("lobby.match", f"/#/room/{club.hall().channel}/T01")
    sit(ayse)
    sit(ali)
    assert listed(ayse) == listed(ali) == []
    assert ayse.socket.event("NOTIFICATION_DELETE")["id"] == found["id"]


def test_only_a_friend_can_be_named_and_that_is_checked_again_at_the_match(club):
    ayse, stranger = club.visitor(), club.visitor()
    for id_ in (stranger.id, "12345"):
        assert wait(ayse, **PARTNERS, partner_id=id_).refusal[:2] == (403, "NOT_FRIENDS")
    ali = friend_of(club, ayse)
    wait(ayse, **PARTNERS, partner_id=ali.id).ok()
    wait(ali, **PARTNERS, partner_id=ayse.id).ok()
    ali.delete(f"/users/@me/friends/{ayse.id}").ok()
    assert not any(map(is_matched, club.waiting(2, **PARTNERS)))
    assert last_update(ayse)["error"]["code"] == "NOT_FRIENDS"


def test_a_named_friend_is_called_once_and_can_accept_what_they_are_shown(club):
    ayse = club.visitor()
    ali = friend_of(club, ayse)
    for _ in range(3):
        ayse.delete("/lobby/queue").ok()
        wait(ayse, **PARTNERS, partner_id=ali.id).ok()
    assert heard(ali) == ["lobby.partner"]
    (invitation,) = ali.get("/lobby/queue").ok()["invitations"]
    assert invitation["user"]["id"] == ayse.id
    ali.put("/lobby/queue", invitation["request"]).ok()
    status = ali.get("/lobby/queue").ok()
    assert (status["invitations"], status["entries"][0]["waiting"]["count"]) == ([], 2)
    assert heard(ayse) == []


def test_a_block_takes_an_invitation_away_and_a_deletion_takes_the_name(club, world):
    ayse = club.visitor()
    ali = friend_of(club, ayse)
    wait(ayse, **PARTNERS, partner_id=ali.id).ok()
    ali.put(f"/users/@me/blocks/{ayse.id}").ok()
    assert ali.get("/lobby/queue").ok()["invitations"] == []
    assert len(listed(ali)) == 1
    world.admin.delete(f"/admin/users/{ayse.id}").ok()
    assert listed(ali) == []


def test_friends_are_called_once_when_a_wait_has_lacked_one_for_a_while(club, world):
    ayse, ali, third = club.waiting(3, game="okey")
    shared, blocker, blocked = (friend_of(club, ayse, ali) for _ in range(3))
    blocker.put(f"/users/@me/blocks/{third.id}").ok()
    third.put(f"/users/@me/blocks/{blocked.id}").ok()
    world.advance(10)
    assert heard(shared) == []
    world.advance(10)
    assert (heard(shared), heard(blocker), heard(blocked)) == (["lobby.one_more"], [], [])
    ayse.delete("/lobby/queue").ok()
    wait(ayse, game="okey").ok()
    world.advance(25)
    assert heard(shared) == []


@pytest.mark.parametrize("why", ["a table of two", "two are missing", "appears offline"])
def test_no_friend_is_called(club, world, why):
    people = {"a table of two": 1, "two are missing": 2, "appears offline": 3}[why]
    ayse, *_ = club.waiting(people, game="chess" if people == 1 else "okey")
    friend = friend_of(club, ayse)
    ayse.patch("/users/@me/settings", {"appear_offline": people == 3}).ok()
    world.advance(25)
    assert heard(friend) == []


def test_many_friends_together_cannot_pester(club):
    ayse = club.visitor()
    for _ in range(5):
        wait(friend_of(club, ayse), **PARTNERS, partner_id=ayse.id).ok()
    assert heard(ayse) == ["lobby.partner"] * 3
