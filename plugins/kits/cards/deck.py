"""The 52 cards, and dealing them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

Suit = Literal["S", "H", "D", "C"]


class Card(Struct, frozen=True):
    """Ranks 11 to 14 are the jack, queen, king and ace."""

    suit: Suit
    rank: Annotated[int, Meta(ge=2, le=14)]


Hand = tuple[Card, ...]

_SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
DECK = tuple(Card(suit, rank) for suit in _SUITS for rank in range(2, 15))


def shuffled(cards: Iterable[Card], rng: Random) -> tuple[Card, ...]:
    mixed = list(cards)
    rng.shuffle(mixed)
    return tuple(mixed)


def deal(cards: Sequence[Card], seats: int, size: int) -> tuple[tuple[Hand, ...], Hand]:
    """Deal `size` cards to each seat, one at a time. Returns the hands and the cards left over."""
    needed = seats * size
    if needed > len(cards):
        raise ValueError(f"{seats} hands of {size} need {needed} cards, and there are {len(cards)}")
    return tuple(tuple(cards[seat:needed:seats]) for seat in range(seats)), tuple(cards[needed:])


def redeal(hands: Sequence[Hand], seat: int | None, rng: Random) -> tuple[Hand, ...]:
    """Shuffle all the hands but `seat`'s together, and give each as many cards as it had."""
    hidden = (card for holder, hand in enumerate(hands) if holder != seat for card in hand)
    cards = iter(shuffled(hidden, rng))
    return tuple(
        hand if holder == seat else tuple(islice(cards, len(hand)))
        for holder, hand in enumerate(hands)
    )
