"""Ranked matches and partners, at real tables."""

from random import Random

import pytest
from msgspec import to_builtins

from oyunhane.kernel import Result, Standing
from oyunhane.plugins.kits.matches.match import Match
from tests.plugins.ranking.harness import run, summary, tally

WON, LOST, NOTHING = (1, 0, 0), (0, 1, 0), (0, 0, 0)
PARTNERS = ((1, 3), (2, 4))
FIRST_SIDE_WINS = Result.win(1, 3, reason="score")


def play_hand(harness, table):
    """The game's own bot chooses, until the hand is over. Returns the totals by position."""
    host, rng = harness.world.host, Random(1)
    location = host.voice.table_at(harness.room.channel, table.slot).location
    while True:
        snapshot = host.tables.get("voice", location)
        position = snapshot.table.on_turn[0]
        action = snapshot.rules.game.bot(snapshot.view(position), rng, 1)
        view = table.act(table.players[position], to_builtins(action), snapshot.table.version).ok()
        match = view["game_view"]["match"]
        if view["summary"]["result"] or match.get("waiting") == [1, 2, 3, 4]:
            return {int(position): total for position, total in match["totals"].items()}


def tallies(table, kind="okey101"):
    return [tally(person, kind) for person in table.players.values()]


def mus(harness, table):
    return {p: harness.ledger(person, "mu_after")[-1][0] for p, person in table.players.items()}


def test_every_option_of_a_bundled_game_may_be_ranked_but_tavla_may_not(harness):
    games = harness.owner.get("/table-games/games").ok()["games"]
    assert [game["game"] for game in games if not game["rankable"]] == ["tavla"]
    for game in games:
        assert not game["rankable"] or game["ranked_options"] == [*game["options"]["properties"]]
    table = harness.play("okey", options={"points": 20, "partners": True})
    assert table.summary()["ranked"]


@pytest.mark.parametrize("partners", [False, True])
def test_a_match_is_one_rated_game_with_places_by_its_totals(harness, partners):
    table = harness.play("okey101", options={"hands": 2, "partners": partners})
    play_hand(harness, table)
    assert tallies(table) == [NOTHING] * 4
    totals, after = play_hand(harness, table), mus(harness, table)
    assert tallies(table) == [WON if n == min(totals.values()) else LOST for n in totals.values()]
    assert len(set(totals.values())) > 1
    for one in totals:
        assert [totals[one] < n for n in totals.values()] == [
            after[one] > mu + 1e-9 for mu in after.values()
        ]
    assert harness.world.host.archive.get(table.view()["game_id"]).standing is None


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"partners": True}, [NOTHING, LOST, NOTHING, LOST]),
        ({"partners": True, "hands": 3}, [NOTHING, LOST, NOTHING, LOST]),
        ({"hands": 3}, [NOTHING, LOST, NOTHING, NOTHING]),
    ],
)
def test_a_forfeit_in_the_first_hand_counts_for_the_leavers_side_alone(harness, options, expected):
    table = harness.play("okey101", options=options)
    table.leave(table.players[2]).ok()
    assert tallies(table) == expected


@pytest.mark.parametrize("dealt_again", [False, True])
def test_after_the_first_hand_the_leaver_is_last_and_totals_place_the_rest(harness, dealt_again):
    table = harness.play("okey101", options={"hands": 3})
    totals, game_id = play_hand(harness, table), table.view()["game_id"]
    harness.world.advance(15 * dealt_again)
    leader, *rest = sorted(totals, key=totals.get)
    table.leave(table.players[leader]).ok()

    places = {p: 1 + sum(total < own for total in totals.values()) for p, own in totals.items()}
    assert harness.world.host.archive.get(game_id).standing == Standing(1, totals, places)
    assert totals[rest[0]] < totals[rest[-1]]
    after = mus(harness, table)
    assert after[rest[0]] > after[rest[-1]] > after[leader]
    assert tallies(table) == [WON if totals[p] == totals[rest[0]] else LOST for p in totals]


def test_partners_who_lead_lose_together_when_one_leaves_after_the_first_hand(harness):
    table = harness.play("okey101", options={"hands": 3, "partners": True})
    totals = play_hand(harness, table)
    leader = min(totals, key=totals.get)
    table.leave(table.players[leader]).ok()
    assert tallies(table) == [LOST if p % 2 == leader % 2 else WON for p in totals]


def test_a_player_can_leave_a_game_whose_standing_raises(harness, monkeypatch, caplog):
    table = harness.play("okey101", options={"hands": 3})
    monkeypatch.setattr(Match, "standing", lambda game, state: 1 / 0)
    table.leave(table.players[1]).ok()
    assert tallies(table) == [LOST, NOTHING, NOTHING, NOTHING]
    assert "ends with no standing" in caplog.text


def test_a_partner_is_no_opponent_in_a_repeated_pairing(harness):
    ayse, friend = harness.member(), harness.member()
    how = {"kind": "okey", "sides": PARTNERS, "result": FIRST_SIDE_WINS}
    for _ in range(6):
        harness.finish(ayse, None, friend, None, **how)
    for _ in range(6):
        harness.finish(ayse, friend, None, None, **how)
    harness.finish(ayse, None, friend, None, **how)
    reasons = [unrated for _, unrated in harness.ledger(ayse)]
    assert reasons == [None] * 11 + ["repeated_pairing", None]


def test_a_rebuild_gives_the_same_from_a_ledger_of_partners(harness):
    people = [harness.member() for _ in range(4)]
    for turn in range(6):
        seated = people[turn % 4 :] + people[: turn % 4]
        harness.finish(*seated, kind="okey", sides=PARTNERS, result=FIRST_SIDE_WINS)
    table = harness.play("okey101", options={"hands": 3})
    play_hand(harness, table)
    table.leave(table.players[1]).ok()

    def stored():
        ledger = harness.sql("SELECT * FROM ranking_ledger ORDER BY game_id, user_id")
        return ledger, [summary(person, "okey") for person in people], tallies(table)

    before = stored()
    harness.sql("DELETE FROM ranking_ratings")
    harness.sql("DELETE FROM ranking_ledger WHERE kind = 'okey101' OR number = 6")
    run(harness, "rebuild")
    assert stored() == before
