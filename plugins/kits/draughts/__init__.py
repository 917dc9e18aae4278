"""What the two damas share: one move generator, one game class and one bot."""

from oyunhane.plugins.kits.draughts.board import DIAGONAL, ORTHOGONAL
from oyunhane.plugins.kits.draughts.game import Draughts
from oyunhane.plugins.kits.draughts.variant import Variant

__all__ = ["DIAGONAL", "ORTHOGONAL", "Draughts", "Variant"]
