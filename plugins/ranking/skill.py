"""The rating itself, which no response carries."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

POINT = 1_000_000


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def score(self) -> int:
        """The cautious estimate in millionths of a point, so that every database orders alike."""
        return round((self.mu - 3 * self.sigma) * POINT)


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """A lower place is better, and equal places tie."""
    model = PlackettLuce()
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(places))
    return [Skill(player.mu, player.sigma) for (player,) in teams]
