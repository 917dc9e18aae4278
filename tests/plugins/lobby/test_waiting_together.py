"""Pairs, several entries of one account, the count of who waits, and agreeing to bots."""

from collections import defaultdict
from random import Random
from types import SimpleNamespace

import pytest

from oyunhane.kernel import TablePlan
from oyunhane.plugins.lobby.entries import Entry
from oyunhane.plugins.lobby.pairing import groups, seating
from tests.plugins.lobby.club import (
    LOBBY,
    PARTNERS,
    is_matched,
    last_update,
    sit,
    verified,
    wait,
    wait_together,
)
from tests.support.world import settings

TWO_SIDES = TablePlan((1, 2, 3, 4), None, ((1, 3), (2, 4)))


@pytest.fixture
def blocks():
    return defaultdict(set)


@pytest.fixture
def config(install_plugin, blocks):
    install_plugin("blocker", avoided_accounts=lambda user_id: blocks.get(user_id))
    enabled = [*LOBBY["plugins"]["enabled"], "blocker"]
    return settings(
        LOBBY, {"plugins": {"enabled": enabled, "ranking": {"min_account_age_days": 0}}}
    )


def are_opposite(one, other):
    first, second = (person.socket.event("MATCH_FOUND") for person in (one, other))
    return first["slot"] == second["slot"] and abs(first["position"] - second["position"]) == 2


def shown(world):
    world.advance(1)
    return world.stranger.get("/lobby/overview").ok()["waiting"]


def games_of(person):
    return [entry["request"]["game"] for entry in person.get("/lobby/queue").ok()["entries"]]


def line(*names, ratings=None):
    """Each name is a single, or the two letters of a pair."""
    return [
        Entry(id_, "", 0, None, (ratings or {}).get(id_), "", partner_id=name.strip(id_) or None)
        for name in names
        for id_ in name
    ]


def grouped(entries):
    found = groups(entries, 4, 0, lambda _: ())
    return ["".join(entry.user_id for entry in group) for group in found]


def test_two_who_name_each_other_sit_opposite(club):
    for _ in range(6):
        (single,) = club.waiting(**PARTNERS)
        pair = wait_together(club.visitor(), club.visitor())
        (other,) = club.waiting(**PARTNERS)
        assert are_opposite(*pair) and are_opposite(single, other)


def test_a_pair_plays_a_ranked_match_against_another(club):
    ranked = {**PARTNERS, "casual": False, "ranked": True}
    people = [verified(club) for _ in range(4)]
    wait_together(*people[:2], ranked)
    wait_together(*people[2:], ranked)
    summary = [sit(person) for person in people][-1].summary()
    sides = {player["user_id"]: player["position"] % 2 for player in summary["players"]}
    assert (summary["status"], summary["ranked"]) == ("playing", True)
    assert sides[people[0].id] == sides[people[1].id] != sides[people[2].id]


def test_whoever_is_not_named_in_return_is_neither_matched_nor_counted(club, world):
    ayse, ali = club.visitor(), club.visitor()
    wait(ayse, **PARTNERS, partner_id=ali.id).ok()
    wait(ali, **PARTNERS).ok()
    others = club.waiting(2, **PARTNERS)
    assert [each["count"] for each in shown(world)] == [3]
    assert not any(map(is_matched, [ayse, ali, *others]))
    assert ayse.get("/lobby/queue").ok()["entries"][0]["waiting"] is None
    assert ali.get("/lobby/queue").ok()["invitations"] == []
    wait(ali, **PARTNERS, partner_id=ayse.id).ok()
    assert are_opposite(ayse, ali)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a", "b", "c", "XY"], ["abXY"]),
        (["a", "XY", "VW"], ["XYVW"]),
        (["a", "XY", "VW", "b"], ["aXYb"]),
        (["XY", "a"], []),
    ],
)
def test_a_pair_is_never_split_and_no_table_is_missed_for_an_odd_single(names, expected):
    assert grouped(line(*names)) == expected


def test_a_pair_is_rated_by_its_mean():
    ratings = {"X": 15, "Y": 35, "a": 35, "b": 25, "c": 26}
    assert grouped(line("XY", "a", "b", "c", ratings=ratings)) == ["XYbc"]


def test_rated_singles_get_even_sides_at_positions_that_are_still_drawn():
    group, strongest_at = line(*"abcd", ratings={"a": 27, "b": 26, "c": 23, "d": 24}), set()
    for seed in range(30):
        at = {id_: seat for seat, id_ in seating(group, TWO_SIDES, Random(seed)).items()}
        assert abs(at["a"] - at["c"]) == abs(at["b"] - at["d"]) == 2
        strongest_at.add(at["a"])
    assert strongest_at == {1, 2, 3, 4}


def test_the_sides_of_a_ranked_match_follow_the_rating_service(club, world, monkeypatch):
    people = [verified(club) for _ in range(4)]
    ratings = dict(zip((person.id for person in people), (26, 24, 27, 25), strict=True))
    ledger = SimpleNamespace(
        latest=lambda ids, _: {ids[0]: SimpleNamespace(after=SimpleNamespace(mu=ratings[ids[0]]))}
    )
    monkeypatch.setattr("oyunhane.plugins.ranking.Ledger", lambda _: ledger)
    for person in people:
        wait(person, **PARTNERS | {"casual": False}, ranked=True).ok()
    assert are_opposite(people[1], people[2])


@pytest.mark.parametrize("blocker", ["partner", "single"])
def test_a_block_holds_for_either_of_a_pair(club, world, blocks, blocker):
    ayse, ali, single = club.visitor(), club.visitor(), club.visitor()
    blocks[ayse.id if blocker == "partner" else single.id] = {ali.id}
    wait_together(ayse, ali)
    wait(single, **PARTNERS).ok()
    club.waiting(**PARTNERS)
    world.advance(2)
    assert not any(map(is_matched, [ayse, ali, single]))


def test_a_partner_needs_a_table_with_partners_and_is_someone_else(club):
    ayse, ali = club.visitor(), club.visitor()
    assert wait(ayse, game="okey", partner_id=ali.id).fault == "partner_id"
    assert wait(ayse, **PARTNERS, partner_id=ayse.id).fault == "partner_id"


def test_an_entry_ends_when_its_partner_is_deleted(club, world):
    ayse, ali = wait_together(club.visitor(), club.visitor())
    world.admin.delete(f"/admin/users/{ali.id}").ok()
    assert last_update(ayse) == {"entry": None, "reason": "refused"}


def test_a_pair_returns_together_when_an_opponent_does_not_come(club, world):
    pair = wait_together(club.visitor(), club.visitor())
    club.waiting(2, **PARTNERS)
    for person in pair:
        sit(person)
    world.advance(21)
    club.waiting(2, **PARTNERS)
    assert are_opposite(*pair)


def test_an_account_has_up_to_three_entries(club):
    (ayse,) = club.waiting()
    for terms in ({"game": "okey"}, {"speed": "fast"}, {"game": "okey", "bots_after": 99}):
        wait(ayse, also=True, **terms).ok(204)
    assert wait(ayse, speed="slow", also=True).refusal[::2] == (409, "too_many_entries")
    assert games_of(ayse) == ["chess", "okey", "chess"]
    assert len(last_update(ayse)["others"]) == len(ayse.connect()["queue"]["others"]) == 2
    assert len(ayse.get("/users/@me/export").ok()["plugins"]["lobby"]["others"]) == 2
    wait(ayse, game="okey").ok()
    assert games_of(ayse) == ["okey"]


def test_one_entry_can_be_ended_or_all(club):
    (ayse,) = club.waiting()
    chess = last_update(ayse)["entry"]["id"]
    wait(ayse, game="okey", also=True).ok()
    ayse.delete(f"/lobby/queue/{chess}").ok(204)
    assert last_update(ayse)["entry"]["request"]["game"] == "okey"
    wait(ayse, also=True).ok()
    ayse.delete("/lobby/queue").ok(204)
    assert games_of(ayse) == []


def test_the_first_match_ends_every_entry_and_only_its_own_returns(club, world):
    (ayse,) = club.waiting()
    wait(ayse, speed="fast", also=True).ok()
    club.waiting()
    assert not is_matched(club.waiting(speed="fast")[0])
    assert wait(ayse, speed="slow", also=True).refusal[::2] == (409, "matched")
    assert ayse.connect()["queue"]["entry"]["request"]["speed"] == "normal"
    sit(ayse, ayse.sockets[0].event("MATCH_FOUND"))
    world.advance(21)
    entries = ayse.get("/lobby/queue").ok()["entries"]
    assert [entry["request"]["speed"] for entry in entries] == ["normal"]


def test_a_refusal_ends_only_the_entry_that_it_is_about(club, world):
    ayse = verified(club)
    wait(ayse, ranked=True).ok()
    wait(ayse, game="okey", also=True).ok()
    world.admin.patch(f"/admin/users/{ayse.id}", {"account_limited": True}).ok()
    wait(verified(club), ranked=True).ok()
    assert (last_update(ayse)["reason"], games_of(ayse)) == ("refused", ["okey"])


def test_everyone_sees_three_of_four_with_no_name_and_its_request_joins_them(club, world):
    terms = {**PARTNERS, "grace_seconds": 45}
    people = [*wait_together(club.visitor(), club.visitor(), terms), *club.waiting(**terms)]
    (wanted,) = shown(world)
    assert (wanted["count"], wanted["seats"]) == (3, 4)
    assert not any(person.id in str(wanted) for person in people)
    club.visitor().put("/lobby/queue", wanted["request"]).ok()
    assert all(map(is_matched, people))


def test_bots_come_once_all_who_wait_agree(club, world):
    *early, last = people = club.waiting(3, game="okey")
    for person in early:
        wait(person, game="okey", accept_bots=True).ok()
    assert [(each["agreed"], each["count"]) for each in shown(world)] == [(2, 3)]
    assert not any(map(is_matched, people))
    wait(last, game="okey", accept_bots=True).ok()
    summary = [sit(person) for person in people][-1].summary()
    assert summary["status"] == "playing"
    assert sum(player.get("bot", False) for player in summary["players"]) == 1


@pytest.mark.parametrize("how", ["they leave", "one starts anyway"])
def test_someone_who_never_agrees_holds_nobody_up_and_gets_no_bots(club, world, how):
    (patient,) = club.waiting(**PARTNERS)
    ayse, ali = wait_together(club.visitor(), club.visitor(), PARTNERS | {"accept_bots": True})
    if how == "they leave":
        patient.delete("/lobby/queue").ok()
    else:
        wait(ayse, **PARTNERS, partner_id=ali.id, bots_after=0).ok()
    world.advance(1)
    assert are_opposite(ayse, ali) and not is_matched(patient)


def test_a_ranked_entry_cannot_accept_bots(club):
    assert wait(verified(club), ranked=True, accept_bots=True).fault == "accept_bots"
