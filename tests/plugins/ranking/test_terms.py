"""Ranked tables with terms, agreed draws and players who are out."""

import pytest

from tests.kernel.tables.able_toys import KNOCK, install_toys, knockout
from tests.plugins.ranking.harness import RESIGN, play_and_resign


@pytest.fixture
def config(install_plugin):
    plugins = install_toys(install_plugin, "ranking")["plugins"]
    return {"plugins": {**plugins, "ranking": {"min_account_age_days": 0}}}


def ledgers(harness, table):
    return [entry for person in table.players.values() for entry in harness.ledger(person)]


def test_defaults_clock_terms_and_ranked_options_may_be_ranked(harness):
    assert harness.play("relay", options={"hands": 1, "loud": True}).summary()["ranked"]
    table = harness.play("duel", slot="T02", minutes=3, increment=2)
    play_and_resign(table, table.players[1])
    assert ledgers(harness, table) == [("loss", None), ("win", None)]


@pytest.mark.parametrize(("moves", "unrated"), [(19, "too_early"), (20, None)])
def test_an_agreed_draw_is_rated_once_both_had_ten_turns(harness, moves, unrated):
    table = harness.play("duel", draw_offers=True)
    for _ in range(moves):
        table.move()
    for person in table.players.values():
        table.act(person, {"type": "offer_draw"}).ok()
    assert ledgers(harness, table) == [("draw", unrated)] * 2


def test_who_is_out_keeps_their_place_when_the_game_ends_too_early(harness):
    table = knockout(harness.room, 3, [harness.enter() for _ in range(3)], ranked=True)
    table.act(table.players[1], KNOCK).ok()
    table.act(table.players[3], RESIGN).ok()
    assert ledgers(harness, table) == [("win", "too_early"), ("loss", None), ("loss", None)]


def test_a_moderator_who_is_out_cannot_end_the_game_by_removing_a_player(harness):
    room, people = harness.room, [harness.enter() for _ in range(3)]
    room.give_role(people[1], 1 << 1)
    table = knockout(room, 3, people, ranked=True)
    table.act(people[0], KNOCK).ok()
    people[1].delete(f"/guilds/{room.guild}/members/{people[2].id}").ok()
    assert table.result() is None
