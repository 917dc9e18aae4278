"""The simulation behind the league floors. It prints the tables and draws the plot.

    nice .venv/bin/python tests/bench/ranking_floors.py

Each player has a true strength, and performs at it plus Gumbel noise, which is the Plackett-Luce
model. The better performance places higher, and partners add their strengths. Players meet at
random, some far more often than others, and the plugin's own code rates them.

The spread of true strength is an assumption. A player one standard deviation above the average
outplays an average one 73% of the time in the board games, 60% in 101 and Call Break, and 57% in
okey. The floors are fitted to single hands without partners.
"""

from collections import Counter
from math import floor, log
from pathlib import Path
from random import Random
from typing import NamedTuple

from oyunhane.plugins.ranking.leagues import LEAGUES, floors_of, grade
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.skill import POINT, Skill, after_game, no_worse_than

PLOT = Path(__file__).parents[2] / "docs" / "images" / "leagues.svg"
PLAYERS = 5000
GAMES_EACH = 100
ACTIVITY_SPREAD = 0.8
BELOW_EACH_FLOOR = (0.15, 0.50, 0.82, 0.95, 0.99)
COLORS = ("#a9683a", "#9aa3ad", "#dba617", "#2fa8c9", "#7c55c7", "#d1383d")
LOWEST, HIGHEST = -12, 42
LEFT, WIDTH, PANEL, BARS = 20, 720, 170, 100


class Population(NamedTuple):
    title: str
    kind: str
    seats: int
    strength_spread: float
    one_winner: bool
    sides: tuple[tuple[int, ...], ...] = ()


POPULATIONS = (
    Population("Chess and the damas", "chess", 2, 1.0, True),
    Population("101 and Call Break", "okey101", 4, 0.4, False),
    Population("Okey", "okey", 4, 0.3, True),
    Population("101, partners only", "okey101", 4, 0.4, False, ((0, 2), (1, 3))),
    Population("Okey, partners only", "okey", 4, 0.3, True, ((0, 2), (1, 3))),
)


def simulate(population, seed, games_each=GAMES_EACH):
    """The scores of those past placement, lowest first."""
    rng, everyone = Random(seed), range(PLAYERS)
    strengths = [rng.gauss(0, population.strength_spread) for _ in everyone]
    activity = [rng.lognormvariate(0, ACTIVITY_SPREAD) for _ in everyone]
    arrivals = iter(rng.choices(everyone, activity, k=PLAYERS * games_each))
    skills, games = [Skill()] * PLAYERS, Counter()
    for table in zip(*[arrivals] * population.seats, strict=False):
        if len(set(table)) == population.seats:
            shown = [strengths[player] - log(rng.expovariate(1)) for player in table]
            for side in population.sides:
                together = sum(strengths[table[seat]] for seat in side) - log(rng.expovariate(1))
                shown = [together if seat in side else own for seat, own in enumerate(shown)]
            places = [1 + sum(other > own for other in shown) for own in shown]
            places = [min(place, 2) for place in places] if population.one_winner else places
            rated = after_game([skills[player] for player in table], places, population.sides)
            for player, place, skill in zip(table, places, rated, strict=True):
                skills[player] = no_worse_than(skills[player], skill) if place == 1 else skill
            games.update(table)
    return sorted(skills[p].score for p in everyone if games[p] >= Settings().placement_games)


def shares(scores, kind):
    counts = Counter(grade(score, kind, Settings()).league for score in scores)
    return [f"{counts[league] / len(scores):.1%}" for league in LEAGUES]


def x_of(points):
    return round(LEFT + (points - LOWEST) * WIDTH / (HIGHEST - LOWEST), 1)


def panel(population, scores, top):
    """A histogram in steps of half a point, with one path for each league."""
    kind, base = population.kind, top + 30 + BARS
    bins = Counter(floor(2 * score / POINT) / 2 for score in scores)
    paths = dict.fromkeys(LEAGUES, "")
    for points, count in bins.items():
        if LOWEST <= points < HIGHEST:
            league = grade(round(points * POINT), kind, Settings()).league
            height = max(1, round(BARS * count / max(bins.values())))
            paths[league] += f"M{x_of(points)} {base}v-{height}h6v{height}z"
    yield f'<text x="{LEFT}" y="{top + 14}" font-weight="bold">{population.title}</text>'
    for index, (league, share) in enumerate(zip(LEAGUES, shares(scores, kind), strict=True)):
        x, color = 178 + 96 * index, COLORS[index]
        yield f'<path fill="{color}" d="{paths[league]}M{x} {top + 5}h9v9h-9z"/>'
        yield f'<text x="{x + 12}" y="{top + 14}" font-size="11">{league} {share}</text>'
    yield f'<path stroke="#555" d="M{LEFT} {base}h{WIDTH}"/>'
    for points in (-10, 0, *floors_of(kind, Settings()), 40):
        yield f'<path stroke="#555" d="M{x_of(points)} {base}v4"/>'
        yield f'<text x="{x_of(points)}" y="{base + 17}" text-anchor="middle">{points:g}</text>'


def plot(results):
    height = PANEL * len(results) + 25
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}"'
        ' font-family="sans-serif" font-size="12" fill="#222">',
        "<title>Simulated players by cautious estimate and league</title>",
        f'<rect width="760" height="{height}" fill="#fff"/>',
    ]
    for index, (population, scores) in enumerate(results.items()):
        lines += panel(population, scores, 10 + PANEL * index)
    caption = "Players by cautious estimate (μ − 3σ), with the league floors marked"
    lines += [f'<text x="380" y="{height - 10}" text-anchor="middle">{caption}</text>', "</svg>\n"]
    return "\n".join(lines)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    row("Floors that fit", *LEAGUES[1:])
    for population in POPULATIONS:
        scores = simulate(population, seed=1)
        fitted = [scores[int(share * len(scores))] / POINT for share in BELOW_EACH_FLOOR]
        row(population.title, *(f"{round(2 * points) / 2:g}" for points in fitted))
    row("The plugin's floors, other players", "Games each", *LEAGUES)
    results = {}
    for population in POPULATIONS:
        for games_each in (30, GAMES_EACH, 300):
            scores = simulate(population, 2, games_each)
            row(population.title, games_each, *shares(scores, population.kind))
            if games_each == GAMES_EACH and not population.sides:
                results[population] = scores
    PLOT.write_text(plot(results), "utf-8")


if __name__ == "__main__":
    main()
