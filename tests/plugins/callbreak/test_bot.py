from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from oyunhane.kernel import Viewer
from oyunhane.plugins.callbreak import heuristics
from oyunhane.plugins.callbreak.cards import ALL_CARDS, BIT, cards_of, legal
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.sampling import DealSampler
from oyunhane.plugins.kits.cards import Trick
from tests.plugins.callbreak.notation import cards, hand, position, trick

GAME = CallBreak()


def states(seed, budget=0):
    """Every state of one round of self-play. With no budget, the heuristics play."""
    rng = Random(seed)
    state = GAME.start(rng)
    while (seat := state.turn) is not None:
        action = GAME.bot(GAME.view(state, Viewer(seat + 1)), rng, budget)
        state = GAME.apply(state, seat + 1, action, rng)
        yield state


@pytest.mark.parametrize(("budget", "rounds"), [(0, 1000), (GAME.bot_budget, 30)])
def test_self_play_scores_two_points_a_round(budget, rounds):
    tenths = [fmean([*states(seed, budget)][-1].scores[0]) for seed in range(rounds)]
    assert fmean(tenths) >= 20


@pytest.mark.parametrize(
    ("held", "bid"),
    [
        ("2S JH 5H 4H 3H 5D 4D 3D 2D 5C 4C 3C 2C", 0),
        ("AS KS 2S AH 5H 4H 3H KD 4D 3D 5C 4C 3C", 3),  # 1 + 0.85 + 0.95 + 0.75
        ("AS KS QS JS 3S 2S AH 4H 3H 2H 4D 3D 2D", 6),  # 2.7 + 2 + 0.95 + 1.3 for the void
    ],
)
def test_a_heuristic_bid_counts_high_cards_long_spades_and_short_suits(held, bid):
    assert heuristics.bid(hand(held)) == bid


@pytest.mark.parametrize(
    ("held", "led"),
    [
        ("AS AH 3H 2H AD 2D", "AD"),
        ("AS KH 2H 3D", "AS"),
        ("KS KH 2H QD 4D 3D", "2H"),
        ("KS 4S", "4S"),
    ],
)
def test_a_heuristic_lead_cashes_a_master_or_shortens_a_side_suit(held, led):
    assert heuristics.lead(hand(held), ALL_CARDS ^ hand(held)) == hand(led)


@pytest.mark.parametrize(
    ("held", "before", "played"),
    [
        ("AH KH 10H 2H", "9H", "KH"),
        ("AH KH 10H 2H", "9H 3H 4H", "10H"),
        ("KH 10H 2H", "9H", "10H"),
        ("AH 2H", "9H 3S", "2H"),
        ("AS 4S 2D", "9H", "4S"),
        ("2S 9C 3D", "9H 5S", "3D"),
    ],
)
def test_heuristic_play_follows_with_a_master_or_else_as_low_as_it_may(held, before, played):
    state = position(*[*before.split(), held, "", ""][:4])
    for card in cards(before):
        state = state.play(state.turn, card)
    assert [GAME.bot(GAME.view(state, Viewer(state.turn + 1)), Random(0), 0).card] == cards(played)


@pytest.mark.parametrize("seed", range(10))
def test_a_sampled_deal_is_one_in_which_every_card_so_far_was_legal(seed):
    sampled = 0
    for state in states(seed):
        if deal := DealSampler(GAME.view(state, Viewer(1))).sample(Random(seed)):
            sampled += 1
            assert (deal[0], sum(deal)) == (state.hands[0], sum(state.hands))
            assert [h.bit_count() for h in deal] == [h.bit_count() for h in state.hands]
            for plays in reversed([*(past.plays for past in state.played), state.trick]):
                for index, play in enumerate(plays):
                    deal[play.seat] |= BIT[play.card]
                    assert play.card in legal(deal[play.seat], plays[:index])
    assert sampled >= 45


def test_sampling_draws_the_last_trump_where_heuristic_play_would_lose_an_ace_to_it():
    state = position("AS AH", "2S 2D", "3D 4D", "5D 6D", bids=(2, 1, 1, 1))
    gone = cards_of(ALL_CARDS ^ sum(state.hands))
    gone.sort(key=lambda card: ("DHCS".index(card.suit), card.rank))
    played = [Trick(trick(gone[at : at + 4]), 1 + at % 3) for at in range(0, 44, 4)]
    view = GAME.view(
        replace(state, played=(*played[:10], replace(played[10], winner=0))), Viewer(1)
    )
    chosen = [GAME.bot(view, Random(0), budget).card for budget in (0, GAME.bot_budget)]
    assert chosen == cards("AH AS")
