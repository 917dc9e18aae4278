"""The halls and the queue on two nodes, one of which is lost in the middle of a match."""

from collections import Counter
from functools import partial

import pytest

from oyunhane.kernel.voice.for_plugins import VoiceForPlugins
from oyunhane.plugins.lobby.matches import Matches
from tests.plugins.cluster.nodes import at_once
from tests.plugins.lobby.club import LOBBY, Club, is_matched, last_update, sit, wait


class Killed(BaseException):
    """Passes every handler, so that the node does nothing more."""


@pytest.fixture
def config():
    return LOBBY


def move_to(node, person):
    person.server = node
    return person.connect()


def test_a_socket_on_one_node_lets_an_account_wait_through_the_other(cluster):
    one, other = cluster.nodes
    ayse = Club(one).visitor()
    ayse.server = other
    wait(ayse).ok(204)
    ayse.socket.close()
    assert wait(ayse).refusal == (409, "TABLE_GAME_CONFLICT", "no_socket")
    assert not is_matched(Club(other).waiting()[0])


def test_a_socket_still_counts_after_redis_goes_back_in_time(cluster):
    one, other = cluster.nodes
    with cluster.store.redis.rolled_back():
        ayse = Club(one).visitor()
    cluster.advance(3)
    ayse.server = other
    wait(ayse).ok(204)


def test_each_node_lists_what_happens_on_the_other_even_if_it_missed_the_news(cluster):
    here, there = map(Club, cluster.nodes)
    assert here.listed() == there.listed()
    hall = here.hall()
    hall.table().open(hall.admit(here.visitor()), "chess").ok()
    assert len(there.listed()[0]["tables"]) == there.listed()[0]["online"] == 1
    cluster.deaf.add(there.server)
    hall.table("T02").open(hall.admit(here.visitor()), "chess").ok()
    cluster.advance(30)
    assert len(there.listed()[0]["tables"]) == 2


@pytest.mark.parametrize(
    ("owner", "stage", "after"),
    [(VoiceForPlugins, "open_table", False), (Matches, "attach", False), (Matches, "attach", True)],
    ids=["claimed", "opened", "untold"],
)
def test_the_other_node_takes_over_a_match_and_nobody_is_a_no_show(
    cluster, monkeypatch, owner, stage, after
):
    doomed, survivor = cluster.nodes
    (ayse,), ali = Club(survivor).waiting(), Club(survivor).visitor()
    real = getattr(owner, stage)

    def die(*arguments, **named):
        if after:
            real(*arguments, **named)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(owner, stage, die)
        ali.server = doomed
        wait(ali)
    cluster.lose(doomed)
    ali.server = survivor
    assert not is_matched(ayse)
    cluster.advance(21 if after else 7)
    assert last_update(ayse)["reason"] == "returned"
    sit(ayse)
    assert sit(ali).summary()["status"] == "playing"


def test_those_whose_node_is_lost_are_dropped_with_no_wait(cluster):
    doomed, survivor = cluster.nodes
    (gone,), (ayse,) = Club(doomed).waiting(), Club(survivor).waiting()
    Club(doomed).waiting(speed="fast")
    cluster.lose(doomed)
    sit(ayse)
    cluster.advance(21)
    assert last_update(ayse)["reason"] == "returned"
    assert not is_matched(Club(survivor).waiting(speed="fast")[0])
    move_to(survivor, gone)
    wait(gone).ok(204)
    assert is_matched(ayse)


def test_two_real_nodes_match_each_account_once_and_outlive_a_kill_in_mid_match(live_cluster):
    cluster = live_cluster.start(LOBBY, LOBBY)
    doomed, survivor = cluster.nodes
    assert len(Club(doomed).listed()) == 1 and Club(doomed).listed() == Club(survivor).listed()
    people = [Club(node).visitor() for node in cluster.nodes * 8]
    at_once(*(partial(wait, person, game="okey") for person in people))
    matches = [person.socket.event("MATCH_FOUND") for person in people]
    for person in people:
        person.socket.catch_up()
        assert not is_matched(person)
    assert list(Counter(match["slot"] for match in matches).values()) == [4] * 4

    cluster.lose(doomed)
    for person, match in zip(people, matches, strict=True):
        if person.server is doomed:
            assert move_to(survivor, person)["queue"]["match"] == match
    tables = [sit(person, match) for person, match in zip(people, matches, strict=True)]
    assert {table.summary()["status"] for table in tables} == {"playing"}


def test_two_real_nodes_match_an_account_with_several_entries_once(live_cluster):
    cluster, speeds = live_cluster.start(LOBBY, LOBBY), ["fast", "normal", "slow"]
    for _ in range(3):
        ayse, *others = [Club(node).visitor() for node in cluster.nodes * 2]
        at_once(*(partial(wait, ayse, speed=speed, also=True) for speed in speeds))
        assert len(ayse.get("/lobby/queue").ok()["entries"]) == 3
        asks = (partial(wait, one, speed=speed) for one, speed in zip(others, speeds, strict=True))
        assert [reply.status for reply in at_once(*asks)] == [204] * 3
        ayse.socket.event("MATCH_FOUND")
        assert sorted(len(one.get("/lobby/queue").ok()["entries"]) for one in others) == [0, 1, 1]
        for person in others:
            person.delete("/lobby/queue").ok()
