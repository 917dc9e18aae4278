"""Cards as a person writes them: "AS 10H 2C"."""

from oyunhane.plugins.callbreak.cards import after, hand_of
from oyunhane.plugins.callbreak.state import State
from oyunhane.plugins.kits.cards import Card, Play

RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14}


def cards(written):
    return [Card(card[-1], RANKS.get(card[:-1]) or int(card[:-1])) for card in written.split()]


def hand(written):
    return hand_of(cards(written))


def trick(played, leader=0):
    plays = []
    for card in played:
        plays.append(Play(after(plays[-1].seat) if plays else leader, card))
    return tuple(plays)


def position(*hands, **fields):
    """Seat 0 leads, and then come seats 3, 2 and 1. The hands are given in that order."""
    first, *others = map(hand, hands)
    fields = {"rounds": 5, "seq": 1, "dealer": 1, "bids": (1, 1, 1, 1), **fields}
    return State(hands=(first, *reversed(others)), **fields)
