"""Matches of several hands, for a game that knows one. docs/kits.md describes it."""

from oyunhane.plugins.kits.matches.rules import WithMatches

__all__ = ["WithMatches"]
