"""A player's rating, and how a game changes it. No response contains a rating."""

from collections.abc import Sequence
from functools import cache
from math import sqrt
from statistics import fmean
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
    """The new ratings. A lower place is better, and players with the same place are tied.

    openskill is only given finishing orders with no ties. Its own rule for ties can give third
    place more than a shared first place, and may change between its versions.
    """
    model, players = PlackettLuce(), range(len(skills))
    # Tied players are ordered by rating, so that their positions at the table make no difference.
    finish = sorted(players, key=lambda player: (places[player], -skills[player].mu))

    @cache
    def rate_order(order: tuple[int, ...]) -> list[Skill]:
        teams = model.rate([[model.rating(*skills[player])] for player in order])
        return [Skill(rating.mu, rating.sigma) for (rating,) in teams]

    def rate_at(player: int, index: int) -> Skill:
        others = [other for other in finish if other != player]
        return rate_order((*others[:index], player, *others[index:]))[index]

    def rate_player(player: int) -> Skill:
        ahead = sum(place < places[player] for place in places)
        tied = sum(place == places[player] for place in places)
        if ahead + tied < len(skills):
            covered = [rate_at(player, index) for index in range(ahead, ahead + tied)]
            return Skill(fmean(each.mu for each in covered), fmean(each.sigma for each in covered))
        # Those who share last place, such as okey's three losers, were never put in order. To
        # average over every order would treat them as having drawn several games, and would pull
        # their ratings together. So they share the credit for only the best of their places.
        best = rate_at(player, ahead)
        return Skill(best.mu - (1 - 1 / tied) * _credit(model, skills, player), best.sigma)

    return [rate_player(player) for player in players]


def no_worse_than(before: Skill, after: Skill) -> Skill:
    """A winner's new rating, with the cautious estimate held level if it would fall.

    That happens to a heavy favourite, because the model adds uncertainty before every game.
    """
    if after.score >= before.score:
        return after
    mu = max(before.mu, after.mu)
    return Skill(mu, (mu - before.score / POINT) / 3)


def _credit(model: PlackettLuce, skills: Sequence[Skill], player: int) -> float:
    """What the model adds to a player's mu for taking a place: sigma squared over c."""
    variances = [skill.sigma**2 + model.tau**2 for skill in skills]
    return variances[player] / sqrt(sum(variances) + len(skills) * model.beta**2)
