"""A bot for any game, by searching its rules. docs/kits.md describes it."""

from oyunhane.plugins.kits.search.levels import WithSearchBot

__all__ = ["WithSearchBot"]
