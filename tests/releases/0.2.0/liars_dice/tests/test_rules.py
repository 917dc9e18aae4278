from random import Random

import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane_liars_dice.rules import LiarsDice, State

CHALLENGE = {"type": "challenge"}


class Arranged(LiarsDice):
    def arrange(self, written, rng):
        return State(dict(written), on_turn=1)


def table_with(*cups):
    return Sandbox(Arranged, arrange=dict(enumerate(cups, 1)), players=len(cups))


def bid(count, face):
    return {"type": "bid", "count": count, "face": face}


def test_the_game_keeps_the_contract_and_leaks_nothing():
    assert check_game(LiarsDice).warning is None


def test_the_option_sets_the_dice_and_only_their_owner_sees_them():
    table = Sandbox(LiarsDice, options={"dice": 2}, players=6)
    assert (len(table.view(6)["dice"]), table.view(6)["in_play"]) == (2, 12)
    assert table.view(None)["dice"] is None


@pytest.mark.parametrize(("count", "loser"), [(3, 2), (4, 1)])
def test_whoever_was_wrong_loses_a_die_and_starts(count, loser):
    table = table_with([5, 5], [2, 5], [1, 6])
    table.act(1, bid(count, 5))
    table.act(2, CHALLENGE)
    assert (len(table.view(loser)["dice"]), table.turn) == (1, (loser,))
    assert table.view(None)["shown"] == {"1": [5, 5], "2": [2, 5], "3": [1, 6]}
    challenged, lost = table.events
    assert (challenged["values"]["found"], lost["position"]) == (3, loser)


@pytest.mark.parametrize(
    ("action", "reason"),
    [(bid(2, 4), "bid_too_low"), (bid(1, 6), "bid_too_low"), (bid(5, 1), "bid_too_high")],
)
def test_a_bid_must_be_higher_and_possible(action, reason):
    table = table_with([1, 2], [3, 4])
    table.act(1, bid(2, 4))
    with pytest.raises(RuleViolation, match=reason):
        table.act(2, action)


def test_there_is_nothing_to_challenge_before_the_first_bid():
    with pytest.raises(RuleViolation, match="no_bid"):
        table_with([1], [2]).act(1, CHALLENGE)


def test_a_player_with_no_dice_is_out_and_the_last_one_wins():
    table = table_with([1], [2], [3])
    table.act(1, bid(2, 6))
    table.act(2, CHALLENGE)
    assert (table.out, table.turn) == ((1,), (2,))
    table.act(3, {"type": "resign"})
    assert table.result == {"kind": "win", "winners": [2], "reason": "last_with_dice"}


def test_the_others_start_a_new_round_when_someone_leaves():
    table = table_with([1, 1], [2, 2], [3, 3])
    table.act(1, bid(2, 1))
    table.forfeit(2)
    view = table.view(3)
    assert (view["turn"], view["bid"], view["in_play"]) == (3, None, 4)


def test_the_bot_bids_what_it_holds_and_challenges_the_unlikely():
    table = table_with([4, 4], [1, 2])
    assert table.play_bot(1) == bid(1, 4)
    table.act(2, bid(4, 6))
    assert table.play_bot(1) == CHALLENGE


@pytest.mark.parametrize("seed", range(3))
def test_the_search_kits_bot_beats_random_play(seed):
    table, rng = Sandbox(LiarsDice, seed), Random(seed)
    while table.result is None:
        if table.turn == (1,):
            table.play_bot(1, 1000, level="easy")
        else:
            table.act(2, rng.choice(table.actions(2)))
    assert table.result["winners"] == [1]
