"""What a one-hand game says in order to be played in matches."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, cast

from oyunhane.kernel import Game, WithOptions
from oyunhane.plugins.kits.matches.match import Match
from oyunhane.plugins.kits.matches.wire import MatchView, Ready


class WithMatches(WithOptions, ABC):
    """A game whose options can make a table a match. All its other methods are about one hand."""

    lowest_total_wins: ClassVar[bool] = False
    added_actions = (Ready,)
    added_view_fields: ClassVar[Mapping[str, Any]] = {"match": MatchView}

    @abstractmethod
    def is_match(self) -> bool:
        """Whether `self.options` ask for a match. Otherwise the kit plays no part.

        The view must then be a struct or a dict. `actions` and `bot` get it with its `match` field,
        whose `sheet` is encoded JSON.
        """

    @abstractmethod
    def hand_points(self, state: Any) -> Mapping[int, int]:
        """What a finished hand adds to each position's total. Those left out get 0.

        Give each partner the side's points.
        """

    @abstractmethod
    def is_match_over(self, totals: Mapping[int, int], hands: int) -> bool:
        """Asked after each hand, with the number played. The kit has its own limits too."""

    def starting_total(self) -> int:
        return 0

    def next_hand(self, previous: Any, starter: int, rng: Random) -> Any:
        """Deal after a finished hand. `starter` is the position after the one that began that."""
        return cast(Game[Any, Any], self).start(rng)

    def for_table(self) -> Game[Any, Any]:
        return Match(self) if self.is_match() else super().for_table()
