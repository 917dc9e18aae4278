"""A player's rating, and how a game changes it. No response contains a rating.

Among equals, a better place never gains less, and a shared place gains something between the places
that it covers. A draw moves unequal sides toward each other. A side's strength is the sum of its
players' means above the table's, so sides of different sizes are evenly matched.

A shared place above the last gets the mean of the places that it covers. A shared last place or a
draw is rated as the best of them, with the credit divided. That pulls unequal players together
less, which suits a game whose losers are never put in order.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

POINT = 1_000_000

Side = tuple[int, ...]


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def score(self) -> int:
        """The cautious estimate in millionths of a point, so that every database orders alike."""
        return round((self.mu - 3 * self.sigma) * POINT)


def after_game(
    skills: Sequence[Skill], places: Sequence[int], sides: Sequence[Side] = ()
) -> list[Skill]:
    """The new ratings. A lower place is better, and sides with the same place are tied.

    `sides` has the indexes of those who are rated as a team. Everyone else is a side of one.

    openskill is only given finishing orders with no ties. Its own rule for ties can give third
    place more than a shared first place, and may change between its versions.
    """
    model, players = PlackettLuce(), range(len(skills))
    side_of = {p: next((side for side in sides if p in side), (p,)) for p in players}
    place_of = {side: min(places[p] for p in side) for side in side_of.values()}
    # The model adds up a side's ratings. Measured from the table's mean, size is no strength.
    mean = fmean(skill.mu for skill in skills)
    ratings = [model.rating(skill.mu - mean, skill.sigma) for skill in skills]
    # Tied sides are ordered by rating, so that their positions at the table make no difference.
    finish = sorted(place_of, key=lambda side: (place_of[side], -sum(ratings[p].mu for p in side)))

    @cache
    def rate_order(order: tuple[Side, ...]) -> dict[int, Skill]:
        teams = model.rate([[ratings[player] for player in side] for side in order])
        rated = zip(chain(*order), chain(*teams), strict=True)
        return {player: Skill(rating.mu + mean, rating.sigma) for player, rating in rated}

    def rate_at(player: int, index: int) -> Skill:
        others = [side for side in finish if player not in side]
        return rate_order((*others[:index], side_of[player], *others[index:]))[player]

    def rate_player(player: int) -> Skill:
        own = place_of[side_of[player]]
        ahead = sum(place < own for place in place_of.values())
        tied = sum(place == own for place in place_of.values())
        if ahead + tied < len(finish):
            covered = [rate_at(player, index) for index in range(ahead, ahead + tied)]
            return Skill(fmean(each.mu for each in covered), fmean(each.sigma for each in covered))
        # Those who share last place, such as okey's three losers, were never put in order. To
        # average over every order would treat them as having drawn several games, and would pull
        # their ratings together. So they share the credit for only the best of their places.
        best, credit = rate_at(player, ahead), _credit(model, skills, player, len(finish))
        return Skill(best.mu - (1 - 1 / tied) * credit, best.sigma)

    return [rate_player(player) for player in players]


def no_worse_than(before: Skill, after: Skill) -> Skill:
    """A winner's new rating, with the cautious estimate held level if it would fall.

    That happens to a heavy favourite, because the model adds uncertainty before every game.
    """
    if after.score >= before.score:
        return after
    mu = max(before.mu, after.mu)
    return Skill(mu, (mu - before.score / POINT) / 3)


def _credit(model: PlackettLuce, skills: Sequence[Skill], player: int, sides: int) -> float:
    """What the model adds to a player's mu for taking a place: sigma squared over c."""
    variances = [skill.sigma**2 + model.tau**2 for skill in skills]
    return variances[player] / sqrt(sum(variances) + sides * model.beta**2)
