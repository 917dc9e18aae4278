"""A bot that tries its cards on random deals of the unseen cards. Its budget counts plays.

It keeps the card that does best on its own score less a third of the others'. With a budget for
fewer than 8 deals it plays by the rules of thumb. tests/bench/callbreak_bot.py measures both.
"""

from collections.abc import Iterator
from itertools import repeat
from operator import add
from random import Random

from oyunhane.plugins.callbreak import cards, heuristics
from oyunhane.plugins.callbreak.cards import BIT, BONUS_BID, CARD, SUIT_OF, TRUMP, each, score
from oyunhane.plugins.callbreak.sampling import DealSampler
from oyunhane.plugins.callbreak.settings import Options
from oyunhane.plugins.callbreak.wire import PlayerView
from oyunhane.plugins.kits.cards import Card, winning_play

MIN_SAMPLES = 8
MAX_SAMPLES = 60
OWN_WEIGHT = 3


def choose_bid(view: PlayerView, options: Options) -> int:
    """Where there is a bonus, a bid above the least that earns it only adds risk."""
    tricks = heuristics.bid(cards.hand_of(view.hand or ()))
    return nearest_bid(min(tricks, BONUS_BID) if options.bonus_bid else tricks, options)


def nearest_bid(tricks: int, options: Options) -> int:
    return max(options.min_bid, min(options.max_bid, tricks))


def choose_card(
    view: PlayerView, rng: Random, budget: int, bonus: bool, samples: int = MAX_SAMPLES
) -> Card:
    assert view.seat is not None and view.legal
    if len(view.legal) == 1:
        return view.legal[0]
    sampler, begun = DealSampler(view), [BIT[play.card] for play in view.trick]
    obvious = _heuristic_card(view, sampler)
    # The obvious card comes first, and so wins ties.
    worth = {obvious: 0}
    for card in each(cards.hand_of(view.legal)):
        if not any(_equivalent(card, other, sampler.unseen | sum(begun)) for other in worth):
            worth[card] = 0
    leader = view.trick[0].seat if view.trick else view.seat
    affordable = budget // (len(worth) * sum(view.hand_counts)) if len(worth) > 1 else 0
    for deal in sample(sampler, rng, min(affordable, samples)):
        for card in worth:
            hands = deal.copy()
            hands[view.seat] ^= card
            tricks = map(add, view.tricks, heuristics.play_out(hands, leader, [*begun, card]))
            scores = list(map(score, filter(None, view.bids), tricks, repeat(bonus)))
            own = scores.pop(view.seat)
            worth[card] += OWN_WEIGHT * own - sum(scores)
    return CARD[max(worth, key=worth.__getitem__)]


def _heuristic_card(view: PlayerView, sampler: DealSampler) -> int:
    if not view.trick:
        return heuristics.lead(sampler.hand, sampler.unseen)
    led, best = SUIT_OF[BIT[view.trick[0].card]], BIT[winning_play(view.trick, TRUMP).card]
    return heuristics.follow(sampler.hand, sampler.unseen, led, best, len(view.trick) == 3)


def _equivalent(card: int, other: int, live: int) -> bool:
    """Two cards of a suit are equivalent if no other live card lies between them."""
    return bool(SUIT_OF[card] & other) and not abs(card - other) & live


def sample(sampler: DealSampler, rng: Random, affordable: int) -> Iterator[list[int]]:
    """Too few samples would mislead, so a small budget gets none."""
    if affordable >= MIN_SAMPLES:
        # The server's random source is slow, since it asks the operating system for every number.
        fast = Random(rng.getrandbits(64))
        yield from filter(None, (sampler.sample(fast) for _ in range(affordable)))
