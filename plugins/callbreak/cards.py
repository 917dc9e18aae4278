"""Call Break's cards as bit masks, and its rules for a trick and a score.

The stored state and the bot hold a card as one bit, and a hand or a suit as the union of its
cards. Within a suit, a higher card is a greater number.
"""

from collections.abc import Iterable, Iterator

from oyunhane.plugins.kits.cards import DECK, Card, Play, Suit, legal_cards

TRUMP: Suit = "S"
SEATS = (0, 1, 2, 3)
HAND_SIZE = 13
BONUS_BID = 8
BONUS_POINTS = 13

CARD = {1 << index: card for index, card in enumerate(DECK)}
BIT = {card: bit for bit, card in CARD.items()}
ALL_CARDS = sum(CARD)
SUITS = tuple(sum(bit for bit in CARD if CARD[bit].suit == suit) for suit in "CDHS")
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


def legal(hand: int, trick: tuple[Play, ...]) -> list[Card]:
    """Follow the suit led if you can, and within that, beat the best card if you can."""
    return legal_cards(cards_of(hand), trick, TRUMP, must_beat=True)


def score(bid: int, tricks: int, bonus: bool = False) -> int:
    """A round's score, in tenths of a point."""
    if bonus and tricks >= bid >= BONUS_BID:
        return 10 * BONUS_POINTS
    return 10 * bid + tricks - bid if tricks >= bid else -10 * bid


def in_points(tenths: Iterable[int]) -> list[float]:
    """Whole points are written with no fraction."""
    return [each / 10 if each % 10 else each // 10 for each in tenths]
