"""Entries that outlast their socket, and people who leave their match's table."""

from oyunhane.kernel import timestamp
from tests.plugins.lobby.club import is_matched, last_update, sit, wait


def test_a_kept_place_is_passed_over_and_then_is_first_again(club, world):
    (ayse,) = club.waiting(game="okey", keep_place=True)
    entry = last_update(ayse)["entry"]
    ayse.socket.close()
    world.advance(2)
    assert world.stranger.get("/lobby/overview").ok()["waiting"] == []
    others = club.waiting(3, game="okey")
    assert not any(map(is_matched, others))
    assert ayse.connect()["queue"]["entry"] == entry
    world.advance(1)
    assert all(map(is_matched, [ayse, *others]))


def test_a_place_is_kept_for_five_minutes(club, world):
    (ayse,) = club.waiting(keep_place=True)
    for seconds, is_kept in ((290, True), (290, True), (331, False)):
        ayse.socket.close()
        world.advance(seconds)
        assert ("queue" in ayse.connect()) == is_kept


def test_a_place_is_kept_through_a_restart(club, world):
    (ayse,) = club.waiting(keep_place=True)
    world.restart()
    (ali,) = club.waiting()
    assert not is_matched(ali)
    ayse.connect()
    world.advance(1)
    assert is_matched(ali)


def test_a_match_says_when_its_lobby_ends(club, world):
    ayse, _ = club.waiting(2)
    assert ayse.socket.event("MATCH_FOUND")["expires_at"] == timestamp(world.clock.now() + 20_000)


def test_whoever_sits_and_leaves_stops_waiting_and_can_ask_again_at_once(club, world):
    ayse, _ = club.waiting(2)
    ayse.delete(f"{sit(ayse).path}/players/@me").ok()
    world.advance(1)
    assert last_update(ayse) == {"entry": None, "reason": "left"}
    wait(ayse, game="okey").ok(204)
    world.advance(21)
    assert ayse.connect()["queue"]["entry"]["request"]["game"] == "okey"
