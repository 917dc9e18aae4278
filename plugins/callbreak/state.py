"""A game of Call Break as a value."""

from itertools import repeat
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import RuleViolation
from oyunhane.plugins.callbreak import cards
from oyunhane.plugins.callbreak.cards import BIT, HAND_SIZE, SEATS, TRUMP, after
from oyunhane.plugins.callbreak.settings import Options
from oyunhane.plugins.kits.cards import DECK, Card, Play, Trick, deal, shuffled, winning_play

Phase = Literal["bidding", "playing", "roundOver", "gameOver"]

MAX_REDEALS = 3


class State(Struct, frozen=True, kw_only=True):
    """`seq` counts deals, bids and cards. `scores` has a row of tenths for each finished round.

    `redeals` counts the times that this round was dealt again for its low bids.
    """

    rounds: int
    seq: int
    dealer: int
    hands: tuple[int, ...]
    bids: tuple[int | None, ...] = (None,) * 4
    trick: tuple[Play, ...] = ()
    played: tuple[Trick, ...] = ()
    scores: tuple[tuple[int, ...], ...] = ()
    ready: tuple[bool, ...] = (False,) * 4
    redeals: int = 0

    @property
    def phase(self) -> Phase:
        if len(self.played) == HAND_SIZE:
            return "gameOver" if len(self.scores) == self.rounds else "roundOver"
        return "bidding" if None in self.bids else "playing"

    @property
    def round(self) -> int:
        return len(self.scores) + (len(self.played) < HAND_SIZE)

    @property
    def turn(self) -> int | None:
        """The seat that is to bid or play."""
        if self.trick:
            return after(self.trick[-1].seat)
        if self.played:
            return self.played[-1].winner if len(self.played) < HAND_SIZE else None
        seat = after(self.dealer)
        for _ in range(4 - self.bids.count(None)):
            seat = after(seat)
        return seat

    @property
    def tricks(self) -> list[int]:
        winners = [trick.winner for trick in self.played]
        return [winners.count(seat) for seat in SEATS]

    @property
    def totals(self) -> list[int]:
        return [sum([row[seat] for row in self.scores]) for seat in SEATS]

    @property
    def leaders(self) -> list[int]:
        totals = self.totals
        return [seat for seat in SEATS if totals[seat] == max(totals)]

    def bid(self, seat: int, bid: int, options: Options, rng: Random) -> "State":
        self._require("bidding")
        if bid not in options.bids:
            raise RuleViolation("invalid_bid")
        bids = (*self.bids[:seat], bid, *self.bids[seat + 1 :])
        state = replace(self, seq=self.seq + 1, bids=bids)
        is_low = None not in bids and sum(filter(None, bids)) < options.min_total
        if is_low and self.redeals < MAX_REDEALS:
            return replace(state, hands=deal_hands(rng), bids=(None,) * 4, redeals=self.redeals + 1)
        return state

    def play(self, seat: int, card: Card, bonus: bool = False) -> "State":
        self._require("playing")
        hand, bit = self.hands[seat], BIT[card]
        if not bit & hand:
            raise RuleViolation("card_not_in_hand")
        if card not in cards.legal(hand, self.trick):
            raise RuleViolation("illegal_move")
        hands = (*self.hands[:seat], hand ^ bit, *self.hands[seat + 1 :])
        state = replace(self, seq=self.seq + 1, hands=hands, trick=(*self.trick, Play(seat, card)))
        return state._finish_trick(bonus) if len(state.trick) == 4 else state

    def make_ready(self, seat: int, rng: Random) -> "State":
        """The next round is dealt when the last seat is ready."""
        self._require("roundOver")
        ready = (*self.ready[:seat], True, *self.ready[seat + 1 :])
        if not all(ready):
            return replace(self, ready=ready)
        return State(
            rounds=self.rounds,
            seq=self.seq + 1,
            dealer=after(self.dealer),
            hands=deal_hands(rng),
            scores=self.scores,
        )

    def _finish_trick(self, bonus: bool) -> "State":
        trick = Trick(self.trick, winning_play(self.trick, TRUMP).seat)
        state = replace(self, trick=(), played=(*self.played, trick))
        if len(state.played) < HAND_SIZE:
            return state
        row = tuple(map(cards.score, filter(None, state.bids), state.tricks, repeat(bonus)))
        return replace(state, scores=(*state.scores, row))

    def _require(self, phase: Phase) -> None:
        if self.phase != phase:
            raise RuleViolation("wrong_phase")


def deal_hands(rng: Random) -> tuple[int, ...]:
    """Shuffle until every hand has a spade, and a card above the ten."""
    deck = DECK
    while True:
        deck = shuffled(deck, rng)
        dealt, _ = deal(deck, len(SEATS), HAND_SIZE)
        hands = tuple(map(cards.hand_of, dealt))
        if all(hand & cards.SPADES and hand & cards.HONOURS for hand in hands):
            return hands
