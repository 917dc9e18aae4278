import pytest
from msgspec.structs import replace

from oyunhane.kernel import Result
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.ranking.policy import make_entries
from oyunhane.plugins.ranking.settings import Settings
from tests.plugins.ranking.harness import Harness, names, play_and_resign, ranking, summary, tally

WON, LOST, NOTHING = (1, 0, 0), (0, 1, 0), (0, 0, 0)
BY_SCORE = Result.win(1, reason="score", places={1: 1, 2: 2, 3: 3, 4: 4})


def mu(harness, person):
    return harness.ledger(person, "mu_after")[-1][0]


@pytest.mark.parametrize(("moves", "winner"), [(0, NOTHING), (5, NOTHING), (6, WON)])
def test_a_resignation_counts_for_the_winner_once_both_had_three_turns(harness, moves, winner):
    table = harness.play()
    play_and_resign(table, table.players[1], moves)
    assert (tally(table.players[1]), tally(table.players[3])) == (LOST, winner)


def test_an_early_loss_on_time_counts_for_the_loser_alone(harness):
    table = harness.play(speed="fast")
    slow = table.mover()
    harness.world.advance(181)
    assert table.result()["reason"] == "timeout"
    assert {person: harness.ledger(person) for person in table.players.values()} == {
        person: [("loss", None) if person is slow else ("win", "too_early")]
        for person in table.players.values()
    }


def test_a_checkmate_is_never_too_early(harness):
    table = harness.play()
    white = table.mover()
    for start, end in [("f2", "f3"), ("e7", "e5"), ("g2", "g4"), ("d8", "h4")]:
        black = table.mover()
        table.act(black, {"type": "move", "from": start, "to": end}).ok()
    assert (tally(white), tally(black)) == (LOST, WON)


def test_a_late_forfeit_among_four_is_a_loss_and_unrated_for_the_others(harness):
    people = [harness.member() for _ in range(4)]
    harness.finish(*people, kind="okey", result=Result.forfeit(2, "timeouts"))
    assert [tally(person, "okey") for person in people] == [NOTHING, LOST, NOTHING, NOTHING]
    assert mu(harness, people[0]) == 25


def test_leaving_a_hand_costs_no_less_than_finishing_last(harness):
    last, leaver = harness.member(), harness.member()
    harness.finish(None, None, None, last, kind="okey101", result=BY_SCORE)
    harness.finish(leaver, None, None, None, kind="okey101", result=Result.forfeit(1, "leave"))
    assert mu(harness, leaver) == pytest.approx(mu(harness, last))


def test_scores_order_the_players_and_only_the_first_wins(harness):
    people = [harness.member() for _ in range(4)]
    harness.finish(*people, kind="okey101", result=BY_SCORE)
    first, second, third, fourth = (mu(harness, person) for person in people)
    assert first > second > third > fourth
    assert [tally(person, "okey101") for person in people] == [WON, LOST, LOST, LOST]


def test_a_call_break_table_is_rated_in_the_order_of_its_totals(make_world):
    config = ranking()
    config["plugins"]["callbreak"] = {"rounds": 1}
    harness = Harness(make_world(config))
    table = harness.play("callbreak")
    while not (view := table.move())["summary"]["result"]:
        pass
    totals, mus = view["game_view"]["totals"], [mu(harness, p) for p in table.players.values()]
    assert len(set(totals)) > 2
    assert [[a < b for a in totals] for b in totals] == [[a < b - 1e-9 for a in mus] for b in mus]


def test_a_player_who_deletes_their_account_still_loses_the_game(harness):
    table = harness.play()
    for _ in range(6):
        table.move()
    table.players[1].post("/users/@me/delete").ok()
    harness.world.advance(30)
    assert tally(table.players[3]) == WON


def test_winners_place_equally_and_so_do_the_others(harness):
    people = [harness.member() for _ in range(4)]
    harness.finish(*people, kind="okey101", result=Result.win(1, 3, reason="score"))
    first, second, third, fourth = (mu(harness, person) for person in people)
    assert first == pytest.approx(third)
    assert second == pytest.approx(fourth)
    assert first > 25 > second


def test_a_draw_is_a_tie_of_all(harness):
    people = [harness.member() for _ in range(4)]
    harness.finish(*people, kind="okey", result=Result.draw("pile_empty"))
    assert [tally(person, "okey") for person in people] == [(0, 0, 1)] * 4
    assert [mu(harness, person) for person in people] == pytest.approx([25] * 4)


def test_each_kind_has_its_own_rating_and_each_entry_starts_where_the_last_ended(harness):
    ayse = harness.rated_member("ayse", "WL")
    harness.games(ayse, "L", kind="dama")
    first, second, dama = harness.ledger(ayse, "mu_before, sigma_before, mu_after, sigma_after")
    assert first[2:] == second[:2] != first[:2] == dama[:2]


def test_a_sixth_game_with_one_opponent_is_unrated_until_the_first_is_a_day_old(harness):
    ayse, friend = harness.member(), harness.member()
    harness.finish(ayse, friend)
    harness.world.clock.skip(3600)
    for _ in range(5):
        harness.finish(ayse, friend)
    assert (tally(ayse), tally(friend)) == ((5, 0, 0), (0, 5, 0))
    assert harness.ledger(ayse)[-1] == ("win", "repeated_pairing")

    harness.finish(ayse, None)
    harness.finish(ayse, friend, kind="dama")
    assert (tally(ayse), tally(ayse, "dama")) == ((6, 0, 0), WON)

    harness.world.clock.skip(23 * 3600 - 0.001)
    harness.finish(ayse, friend)
    assert tally(friend) == (0, 5, 0)
    harness.world.clock.skip(0.001)
    harness.finish(ayse, friend)
    assert tally(friend) == (0, 6, 0)


def test_among_four_a_repeated_pairing_is_unrated_for_that_pair_alone(harness):
    ayse, friend, third = harness.member(), harness.member(), harness.member()
    for _ in range(5):
        harness.finish(ayse, friend, None, None, kind="okey")
    harness.finish(ayse, friend, third, None, kind="okey")
    assert [summary(person, "okey")["games"] for person in (ayse, friend, third)] == [5, 5, 1]


def test_only_a_players_own_rated_games_count_towards_a_repeated_pairing(harness):
    ayse, quitter = harness.member(), harness.member()
    for _ in range(5):
        harness.finish(ayse, quitter, turns=0, by=2)
    harness.finish(quitter, ayse)
    assert (tally(ayse), tally(quitter)) == (LOST, (0, 5, 0))


def test_a_game_with_a_bot_or_with_no_opponent_is_unrated(harness):
    record = harness.record(None, None)
    human, other = record.players

    def reasons(*players):
        return [
            entry.unrated
            for entry in make_entries(replace(record, players=players), {}, (), Settings())
        ]

    assert reasons(human, replace(other, bot=True)) == ["bot", "bot"]
    assert reasons(human) == ["canceled"]


def test_a_third_partys_game_is_ranked_too(make_world, install_plugin):
    class Shatranj(Chess):
        kind = "shatranj"

    install_plugin("shatranj", games=lambda: [Shatranj])
    config = ranking(season_games=1)
    config["plugins"]["enabled"].append("shatranj")
    harness = Harness(make_world(config))
    table = harness.play("shatranj", [harness.enter("ayse"), harness.enter("burak")])
    play_and_resign(table, table.players[1])
    assert names(harness.board(kind="shatranj")) == ["burak", "ayse"]


@pytest.mark.parametrize(("opening", "unrated"), [(0, "too_early"), (6, None)])
def test_a_repetition_is_rated_only_when_an_agreed_draw_would_be(harness, opening, unrated):
    table = harness.play()
    pawns = [uci for file in "abcdef"[:opening] for uci in (f"{file}2{file}3", f"{file}7{file}6")]
    for uci in pawns + ["g1h3", "g8h6", "h3g1", "h6g8"] * 2:
        table.act(table.mover(), {"type": "move", "from": uci[:2], "to": uci[2:]}).ok()
    assert table.result()["reason"] == "threefold"
    assert [harness.ledger(each) for each in table.players.values()] == [[("draw", unrated)]] * 2
