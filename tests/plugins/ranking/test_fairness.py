"""Fairness of rating, over seeded random tables of two to eight players, and of teams."""

from itertools import combinations, count, permutations
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace
from pytest import approx

from oyunhane.kernel import GameRecord, Result
from oyunhane.kernel.tables.records import RecordedPlayer
from oyunhane.plugins.ranking import skill
from oyunhane.plugins.ranking.policy import Entry, make_entries
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.skill import Skill, after_game

NEW = Skill()
MEASURES = [lambda rating: rating.mu, lambda rating: rating.mu - 3 * rating.sigma]
TOLERANCE = 1e-9


def random_skill(rng):
    return Skill(rng.uniform(-10, 70), rng.choice([NEW.sigma, rng.uniform(0.3, NEW.sigma)]))


def random_tables(seeds=120):
    """A random source, and places with any pattern of ties."""
    for seed in range(seeds):
        rng = Random(seed)
        scores = [rng.randrange(5) for _ in range(rng.randint(2, 8))]
        yield rng, [1 + sum(other > own for other in scores) for own in scores]


def rate(skills, places=None, sides=()):
    """The ratings after a finished game. With no places it is a draw."""
    positions = range(1, len(skills) + 1)
    result = Result.draw("stalemate")
    if places:
        by_position = dict(zip(positions, places, strict=True))
        winners = [position for position in positions if by_position[position] == 1]
        result = Result.win(*winners, reason="score", places=by_position)
    players = tuple(RecordedPlayer(p, str(p), False, result.place_of(p), 20) for p in positions)
    record = GameRecord("1", "voice", {}, "any", "normal", True, 0, 0, result, None, players)
    record = replace(record, sides=sides)
    latest = {
        player.id: Entry("0", player.id, "any", 1, None, 0, "win", None, *NEW, *rating)
        for player, rating in zip(players, skills, strict=True)
    }
    return [entry.after for entry in make_entries(record, latest, (), Settings())]


def test_two_who_share_first_place_gain_the_most(harness):
    people = [harness.member() for _ in range(4)]
    result = Result.win(1, 2, reason="score", places={1: 1, 2: 1, 3: 3, 4: 4})
    harness.finish(*people, kind="okey101", result=result)
    after = [Skill(*harness.ledger(person, "mu_after, sigma_after")[0]) for person in people]
    assert after[0] == after[1]
    assert after[1].score > after[2].score > after[3].score


def test_among_equals_a_better_place_never_gains_less():
    for rng, places in random_tables():
        kinds = [random_skill(rng) for _ in range(rng.randint(1, 2))]
        before = [rng.choice(kinds) for _ in places]
        after = rate(before, places)
        for one, other in permutations(range(len(places)), 2):
            if before[one] == before[other] and places[one] <= places[other]:
                for measure in MEASURES:
                    assert measure(after[one]) >= measure(after[other]) - TOLERANCE, places


def test_among_equals_a_shared_place_gains_between_the_places_that_it_covers():
    for rng, places in random_tables():
        before = [random_skill(rng)] * len(places)
        untied = rate(before, range(1, len(places) + 1))
        for place, rating in zip(places, rate(before, places), strict=True):
            covered = untied[place - 1 :][: places.count(place)]
            assert rating.mu == approx(fmean(each.mu for each in covered)), places
            for measure in MEASURES:
                lowest, highest = measure(covered[-1]), measure(covered[0])
                assert lowest - TOLERANCE <= measure(rating) <= highest + TOLERANCE, places


def test_a_win_never_lowers_the_cautious_estimate():
    for rng, places in random_tables():
        before = [random_skill(rng) for _ in places]
        for place, old, new in zip(places, before, rate(before, places), strict=True):
            assert place > 1 or new.score >= old.score, (before, places)


@pytest.mark.parametrize("places", [(1, 2), (1, 2, 2, 2), (1, 2, 1, 2), (1, 1, 1, 4), (1, 1, 1, 1)])
def test_a_heavy_favourite_loses_nothing_by_winning(places):
    before = [Skill(60, 1), *[Skill(10, 1)] * (len(places) - 1)]
    assert rate(before, places)[0].score >= before[0].score


def test_a_draw_moves_unequal_players_toward_each_other():
    for rng, places in random_tables():
        before = sorted(random_skill(rng) for _ in places)
        after = rate(before)
        assert before[0].mu < after[0].mu
        assert after[-1].mu < before[-1].mu

        before = [rating._replace(sigma=before[0].sigma) for rating in before]
        pairs = zip(combinations(before, 2), combinations(rate(before), 2), strict=True)
        for (low, high), (new_low, new_high) in pairs:
            assert 0 < new_high.mu - new_low.mu < high.mu - low.mu


def test_the_order_of_positions_changes_nothing():
    for rng, places in random_tables(40):
        before = [random_skill(rng) for _ in places]
        after, mirrored = rate(before, places), rate(before[::-1], places[::-1])
        assert after == [approx(rating) for rating in mirrored[::-1]]


def test_the_library_is_never_given_a_tie(monkeypatch):
    def refuse_ties(model, teams, ranks=None, scores=None):
        assert all(len(set(given)) == len(teams) for given in (ranks, scores) if given)
        return original(model, teams, ranks, scores)

    original = skill.PlackettLuce.rate
    monkeypatch.setattr(skill.PlackettLuce, "rate", refuse_ties)
    for rng, places in random_tables(20):
        assert len(after_game([random_skill(rng) for _ in places], places)) == len(places)


def rate_sides(teams, places=None):
    """As `rate`, with a list of ratings for each side."""
    positions = count(1)
    sides = tuple(tuple(next(positions) for _ in team) for team in teams)
    places = places and [place for team, place in zip(teams, places, strict=True) for _ in team]
    after = rate([rating for team in teams for rating in team], places, sides)
    return [[after[position - 1] for position in side] for side in sides]


def random_teams(seeds=100):
    """A random source, a maker of sides of one size, and places for two to four sides."""
    for rng, places in random_tables(seeds):
        size, some = rng.randint(2, 3), places[: rng.randint(2, 4)]
        ranks = [1 + sum(other < own for other in some) for own in some]
        yield rng, lambda rng=rng, size=size: [random_skill(rng) for _ in range(size)], ranks


def test_among_equal_sides_a_better_place_never_gains_less():
    for rng, make_team, places in random_teams():
        kinds = [make_team() for _ in range(rng.randint(1, 2))]
        before = [rng.choice(kinds) for _ in places]
        after = rate_sides(before, places)
        for one, other in permutations(range(len(places)), 2):
            if before[one] == before[other] and places[one] <= places[other]:
                for ahead, behind in zip(after[one], after[other], strict=True):
                    assert all(m(ahead) >= m(behind) - TOLERANCE for m in MEASURES), places


def test_among_equal_sides_a_shared_place_gains_between_the_places_that_it_covers():
    for _, make_team, places in random_teams():
        before = [make_team()] * len(places)
        untied = rate_sides(before, range(1, len(places) + 1))
        for place, team in zip(places, rate_sides(before, places), strict=True):
            covered = untied[place - 1 :][: places.count(place)]
            for worst, rating, best in zip(covered[-1], team, covered[0], strict=True):
                for m in MEASURES:
                    assert m(worst) - TOLERANCE <= m(rating) <= m(best) + TOLERANCE, places


def test_a_sides_win_lowers_no_partners_cautious_estimate():
    for _, make_team, places in random_teams():
        before = [make_team() for _ in places]
        for place, old, new in zip(places, before, rate_sides(before, places), strict=True):
            assert place > 1 or all(b.score >= a.score for a, b in zip(old, new, strict=True))


def test_a_draw_moves_unequal_sides_toward_each_other():
    for _, make_team, places in random_teams():
        before = sorted((make_team() for _ in places), key=lambda team: sum(r.mu for r in team))
        after = rate_sides(before)
        assert all(new.mu > old.mu for old, new in zip(before[0], after[0], strict=True))
        assert all(new.mu < old.mu for old, new in zip(before[-1], after[-1], strict=True))


def test_two_sides_are_rated_as_the_library_rates_two_teams():
    model = skill.PlackettLuce()
    for _, make_team, _ in random_teams(20):
        before = [make_team(), make_team()]
        _, losers = model.rate([[model.rating(*rating) for rating in team] for team in before])
        assert rate_sides(before, [1, 2])[1] == [approx((r.mu, r.sigma)) for r in losers]


def test_a_win_beside_a_stronger_partner_gains_less():
    gains = [rate_sides([[NEW, Skill(mu, 3)], [NEW, NEW]], [1, 2])[0][0].mu for mu in (15, 25, 35)]
    assert gains[0] > gains[1] > gains[2] > NEW.mu


def test_equals_are_evenly_matched_whatever_the_sizes_of_their_sides():
    alone, pair = rate_sides([[NEW], [NEW, NEW]])
    assert [rating.mu for rating in (*alone, *pair)] == approx([NEW.mu] * 3)


FIELD = [Skill(31, 3), Skill(22, 6), NEW, Skill(27.5, 1.5)]


@pytest.mark.parametrize(
    ("places", "released"),
    [
        ((2, 1), [21291110, 7495655]),
        ((1, 1), [21795446, 5479477]),
        ((3, 1, 4, 2), [21791099, 6283799, -2681647, 23063173]),
        ((2, 1, 2, 2), [21741051, 6283799, 289543, 22952898]),
        ((1, 1, 1, 1), [21947412, 4304567, 646878, 22991391]),
    ],
)
def test_results_that_the_league_floors_were_fitted_to_rate_as_in_the_first_release(
    places, released
):
    after = after_game(FIELD[: len(places)], places)
    assert [rating.score for rating in after] == approx(released, abs=1)
