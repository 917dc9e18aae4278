"""The card kit: a deck, dealing, tricks and the browser's cards. docs/kits.md describes it."""

from oyunhane.plugins.kits.cards.deck import DECK, Card, Hand, Suit, deal, redeal, shuffled
from oyunhane.plugins.kits.cards.tricks import Play, Trick, legal_cards, winning_play
from oyunhane.plugins.kits.static_files import static_files

CARD_FILES = static_files(__file__)

__all__ = [
    "CARD_FILES",
    "DECK",
    "Card",
    "Hand",
    "Play",
    "Suit",
    "Trick",
    "deal",
    "legal_cards",
    "redeal",
    "shuffled",
    "winning_play",
]
