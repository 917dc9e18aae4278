"""Guessing where the unseen cards lie, from one seat's view."""

from itertools import islice
from random import Random

from oyunhane.plugins.callbreak.cards import ALL_CARDS, BEATING, BIT, SEATS, SUIT_OF, each, hand_of
from oyunhane.plugins.callbreak.wire import PlayerView


class DealSampler:
    """A player must follow suit and beat if able, so each play rules out cards in their hand."""

    def __init__(self, view: PlayerView) -> None:
        self.hand = hand_of(view.hand or ())
        self.unseen = ALL_CARDS ^ self.hand
        possible = [0 if seat == view.seat else ALL_CARDS for seat in SEATS]
        for plays in filter(None, [*(trick.plays for trick in view.played), view.trick]):
            best = BIT[plays[0].card]
            led = SUIT_OF[best]
            self.unseen ^= hand_of(play.card for play in plays)
            for play in plays[1:]:
                card = BIT[play.card]
                if not card & led:
                    possible[play.seat] &= ~led
                if card & BEATING[best]:
                    best = card
                else:
                    possible[play.seat] &= ~(BEATING[best] & (led if card & led else ALL_CARDS))
        holders = {card: [s for s in SEATS if possible[s] & card] for card in each(self.unseen)}
        self._unconstrained = [card for card, seats in holders.items() if len(seats) == 3]
        self._constrained = [
            (c, seats) for n in (1, 2) for c, seats in holders.items() if len(seats) == n
        ]
        self._known = [self.hand if seat == view.seat else 0 for seat in SEATS]
        self._counts = [0 if seat == view.seat else view.hand_counts[seat] for seat in SEATS]

    def sample(self, rng: Random) -> list[int] | None:
        """Four hands that fit all that was seen. None if this try left a card with no holder."""
        hands, missing = self._known.copy(), self._counts.copy()
        for card, seats in self._constrained:
            first, last = seats[0], seats[-1]
            if not (space := missing[first] + missing[last]):
                return None
            seat = first if rng.random() * space < missing[first] else last
            hands[seat] |= card
            missing[seat] -= 1
        rng.shuffle(self._unconstrained)
        free = iter(self._unconstrained)
        return [hands[seat] + sum(islice(free, missing[seat])) for seat in SEATS]
