"""Which cards may be played to a trick, and which one wins it."""

from collections.abc import Sequence

from msgspec import Struct

from oyunhane.plugins.kits.cards.deck import Card, Suit


class Play(Struct, frozen=True):
    seat: int
    card: Card


class Trick(Struct, frozen=True):
    plays: tuple[Play, ...]
    winner: int


def winning_play(plays: Sequence[Play], trump: Suit | None = None) -> Play:
    """The highest trump, or else the highest card of the suit led. The first of equals wins."""
    best = plays[0]
    for play in plays[1:]:
        if _beats(play.card, best.card, trump):
            best = play
    return best


def legal_cards(
    hand: Sequence[Card],
    plays: Sequence[Play],
    trump: Suit | None = None,
    *,
    must_beat: bool = False,
) -> list[Card]:
    """The cards of the suit led, or the whole hand if it has none, in the hand's order.

    With `must_beat`, only those of them that would win the trick so far, if any would.
    """
    if not plays:
        return list(hand)
    led = plays[0].card.suit
    allowed = [card for card in hand if card.suit == led] or list(hand)
    if not must_beat:
        return allowed
    best = winning_play(plays, trump).card
    return [card for card in allowed if _beats(card, best, trump)] or allowed


def _beats(card: Card, best: Card, trump: Suit | None) -> bool:
    return card.rank > best.rank if card.suit == best.suit else card.suit == trump
