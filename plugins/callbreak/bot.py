"""A bot that tries its cards on layouts of the unseen cards. Its budget counts cards played."""

from collections.abc import Iterator
from operator import add
from random import Random

from oyunhane.plugins.callbreak import cards, quick
from oyunhane.plugins.callbreak.cards import BIT, CARD, SUIT_OF, Card, each, score
from oyunhane.plugins.callbreak.layouts import Layouts
from oyunhane.plugins.callbreak.wire import PlayerView

FEWEST_LAYOUTS = 8
MOST_LAYOUTS = 60
OWN_WEIGHT = 3


def choose_bid(view: PlayerView, most: int) -> int:
    return max(1, min(most, quick.bid(cards.hand_of(view.hand or ()))))


def choose_card(view: PlayerView, rng: Random, budget: int) -> Card:
    assert view.seat is not None and view.legal
    if len(view.legal) == 1:
        return view.legal[0]
    layouts, begun = Layouts(view), [BIT[play.card] for play in view.trick]
    obvious = _quick_card(view, layouts)
    # The obvious card comes first, and so wins ties.
    worth = {obvious: 0}
    for card in each(cards.hand_of(view.legal)):
        if not any(_alike(card, other, layouts.unseen | sum(begun)) for other in worth):
            worth[card] = 0
    leader = view.trick[0].seat if view.trick else view.seat
    affordable = budget // (len(worth) * sum(view.hand_counts)) if len(worth) > 1 else 0
    for layout in _sample(layouts, rng, affordable):
        for card in worth:
            hands = layout.copy()
            hands[view.seat] ^= card
            tricks = map(add, view.tricks, quick.play_out(hands, leader, [*begun, card]))
            scores = list(map(score, filter(None, view.bids), tricks))
            own = scores.pop(view.seat)
            worth[card] += OWN_WEIGHT * own - sum(scores)
    return CARD[max(worth, key=worth.__getitem__)]


def _quick_card(view: PlayerView, layouts: Layouts) -> int:
    if not view.trick:
        return quick.lead(layouts.hand, layouts.unseen)
    led, best = SUIT_OF[BIT[view.trick[0].card]], BIT[cards.leading(view.trick).card]
    return quick.follow(layouts.hand, layouts.unseen, led, best, len(view.trick) == 3)


def _alike(card: int, other: int, rivals: int) -> bool:
    """Two cards of a suit do the same work if no rival card lies between them."""
    return bool(SUIT_OF[card] & other) and not abs(card - other) & rivals


def _sample(layouts: Layouts, rng: Random, affordable: int) -> Iterator[list[int]]:
    """Too few layouts would mislead, so a small budget gets none."""
    if affordable >= FEWEST_LAYOUTS:
        # The server's source asks the operating system for every number.
        fast = Random(rng.getrandbits(64))
        tries = range(min(affordable, MOST_LAYOUTS))
        yield from filter(None, (layouts.sample(fast) for _ in tries))
