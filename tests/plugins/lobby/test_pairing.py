"""Ranked entries, and people whom a plugin keeps apart."""

from collections import defaultdict
from random import Random

import pytest

from oyunhane.plugins.lobby.entries import Entry
from oyunhane.plugins.lobby.pairing import groups
from tests.plugins.lobby.club import LOBBY, is_matched, last_update, sit, verified, wait
from tests.support.world import settings


@pytest.fixture
def blocks():
    return defaultdict(set)


@pytest.fixture
def config(install_plugin, blocks):
    install_plugin("blocker", avoided_accounts=lambda user_id: blocks.get(user_id))
    enabled = [*LOBBY["plugins"]["enabled"], "blocker"]
    ranking = {"min_account_age_days": 0, "min_turns": 0}
    return settings(LOBBY, {"plugins": {"enabled": enabled, "ranking": ranking}})


def play_ranked(club, winner, loser):
    for person in (winner, loser):
        wait(person, ranked=True).ok()
    while not is_matched(winner):
        club.server.advance(1)
    sit(winner)
    sit(loser).leave(loser).ok()
    club.server.advance(2)


def ranked_groups(ratings, seats=2, waited=0):
    entries = [Entry(name, "", 0, None, rating, "") for name, rating in ratings.items()]
    found = groups(entries, seats, waited * 1000, lambda _: ())
    return ["".join(entry.user_id for entry in group) for group in found]


def test_the_longest_wait_takes_the_closest_rating():
    assert ranked_groups({"a": 25, "b": 27.5, "c": 24, "d": 28}) == ["ac", "bd"]
    assert ranked_groups({"a": 25, "b": 40, "c": 23, "d": 26, "e": 27, "f": 22}, 4) == ["adec"]


def test_the_gap_that_is_allowed_widens_with_the_wait():
    assert ranked_groups({"a": 20, "b": 33}, waited=19) == []
    assert ranked_groups({"a": 20, "b": 33}, waited=20) == ["ab"]


@pytest.mark.parametrize("seed", range(20))
def test_nobody_is_in_two_groups_or_with_someone_they_avoid_or_with_unwanted_bots(seed):
    rng, ids = Random(seed), list(map(str, range(30)))
    avoided = {id_: set(rng.sample(ids, 8)) - {id_} for id_ in ids}
    entries = [Entry(id_, "", 0, rng.choice([None, 0, 9]), None, "") for id_ in ids]
    found = list(groups(entries, 4, 5, avoided.get))
    matched = [entry.user_id for group in found for entry in group]
    assert len(set(matched)) == len(matched) > 0
    assert {entry.user_id for entry in entries if entry.bots_at == 0} <= set(matched)
    for group in found:
        assert not any(one.user_id in avoided[other.user_id] for one in group for other in group)
        assert len(group) == 4 or all(entry.bots_at is not None for entry in group)


def test_an_engine_account_waits_only_for_unranked_games(world):
    engine = world.person(engine=True)
    engine.connect()
    assert wait(engine, ranked=True).refusal[2] == "engine_account"
    wait(engine).ok()


def test_a_ranked_entry_is_checked_as_a_ranked_seat_is(club, world):
    refused = wait(club.visitor(), ranked=True).refusal
    assert refused == (403, "TABLE_GAME_RANKED_NOT_ELIGIBLE", "email_unverified")
    ayse, ali = verified(club), verified(club)
    wait(ayse, ranked=True).ok()
    world.admin.patch(f"/admin/users/{ayse.id}", {"account_limited": True}).ok()
    wait(ali, ranked=True).ok()
    assert last_update(ayse)["error"]["reason"] == "account_limited"
    assert not is_matched(ali)


def test_real_ratings_decide_who_meets_and_no_client_is_sent_one(club, world):
    strong, weak, also_strong, also_weak = people = [verified(club) for _ in range(4)]
    play_ranked(club, strong, weak)
    play_ranked(club, also_strong, also_weak)
    for person in (strong, weak, also_strong):
        wait(person, ranked=True).ok()
    assert list(map(is_matched, people)) == [True, False, True, False]
    for path in ("/lobby", "/lobby/overview", "/users/@me/export"):
        weak.get(path).ok()
    weak.connect()
    heard = b"".join([*weak.heard, *(data for socket in weak.sockets for data in socket.heard)])
    assert str(world.host.service("rating")(weak.id, "chess"))[:5].encode() not in heard
    assert b'"rating"' not in heard


@pytest.mark.parametrize("first_blocks", [True, False])
def test_a_plugin_keeps_two_people_apart_and_the_longest_wait_goes_first(
    club, blocks, first_blocks
):
    ayse, ali = club.visitor(), club.visitor()
    blocks[ayse.id if first_blocks else ali.id] = {ayse.id, ali.id}
    for person in (ayse, ali):
        wait(person).ok()
    club.waiting()
    assert (is_matched(ayse), is_matched(ali)) == (True, False)


def test_they_are_matched_within_a_second_once_that_is_lifted(club, world, blocks):
    (ayse,), ali = club.waiting(), club.visitor()
    blocks[ayse.id] = {ali.id}
    wait(ali).ok()
    world.advance(5)
    assert not is_matched(ayse)
    blocks.clear()
    world.advance(0.5)
    assert is_matched(ayse)
