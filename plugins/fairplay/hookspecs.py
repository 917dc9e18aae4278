"""The hook through which a game has its dice counted. docs/fair-play.md has an example."""

from collections.abc import Mapping

from oyunhane.kernel import hookspec


class FairPlayHooks:
    @hookspec
    def roll_events(self) -> Mapping[str, Mapping[str, int]] | None:
        """By kind, the keys of the events that tell a roll as `dice`, with the sides of a die."""
