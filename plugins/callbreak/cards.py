"""Cards, and which of them may be played.

The rules and the bot hold a card as one bit, and a hand or a suit as the union of its cards.
Within a suit, a higher card is a greater number.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

Suit = Literal["S", "H", "D", "C"]


class Card(Struct, frozen=True):
    """Ranks 11 to 14 are the jack, queen, king and ace."""

    suit: Suit
    rank: Annotated[int, Meta(ge=2, le=14)]


class Play(Struct, frozen=True):
    seat: int
    card: Card


class Trick(Struct, frozen=True):
    plays: tuple[Play, ...]
    winner: int


SEATS = (0, 1, 2, 3)
HAND_SIZE = 13

_RISING: tuple[Suit, ...] = ("C", "D", "H", "S")
_DECK = [Card(suit, rank) for suit in _RISING for rank in range(2, 15)]
CARD = {1 << index: card for index, card in enumerate(_DECK)}
BIT = {card: bit for bit, card in CARD.items()}
DECK = sum(CARD)
SUITS = tuple(sum(bit for bit in CARD if CARD[bit].suit == suit) for suit in _RISING)
SIDE_SUITS, SPADES = SUITS[:3], SUITS[3]
HONOURS = sum(bit for bit in CARD if CARD[bit].rank > 10)
SUIT_OF = {bit: suit for suit in SUITS for bit in CARD if bit & suit}
BEATING = {bit: (suit | SPADES) & -2 * bit for bit, suit in SUIT_OF.items()}


def after(seat: int) -> int:
    """Play is counter-clockwise."""
    return (seat + 3) % 4


def hand_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(hand: int) -> Iterator[int]:
    """Spades, hearts, diamonds and clubs, each from the top."""
    while hand:
        card = 1 << hand.bit_length() - 1
        yield card
        hand ^= card


def cards_of(hand: int) -> list[Card]:
    return [CARD[card] for card in each(hand)]


def leading(trick: tuple[Play, ...]) -> Play:
    """The play that wins the trick so far."""
    best = trick[0]
    for play in trick[1:]:
        if BIT[play.card] & BEATING[BIT[best.card]]:
            best = play
    return best


def answers(hand: int, led: int, best: int) -> int:
    """Follow the suit led if you can, and within that, beat the best card if you can."""
    pool = hand & led or hand
    return pool & BEATING[best] or pool


def legal(hand: int, trick: tuple[Play, ...]) -> int:
    if not trick:
        return hand
    return answers(hand, SUIT_OF[BIT[trick[0].card]], BIT[leading(trick).card])


def score(bid: int, tricks: int) -> int:
    """A round's score, in tenths of a point."""
    return 10 * bid + tricks - bid if tricks >= bid else -10 * bid
