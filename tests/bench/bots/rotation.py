"""One bot of a level against three normal bots, in the games for four.

    .venv/bin/python -m tests.bench.bots.rotation okey101 --level hard --deals 500

Deal n comes from seed n, and is played four times, with the bot in each seat. A deal is one hand,
or one round of Call Break. The bot's lead is its result less the mean of its opponents': in percent
of hands won for Okey, and otherwise in points, which for 101 are negated. The four leads of a deal
are averaged, and the standard error is taken over deals. Times are CPU time.
"""

import argparse
import gc
from random import Random
from statistics import fmean, stdev
from time import process_time

from oyunhane.kernel import BotTurn, Viewer
from oyunhane.kernel.plugins import find_game

POSITIONS = (1, 2, 3, 4)


def okey_wins(game, state):
    result = game.result(state)
    return result and [100 * (position in (result.winners or ())) for position in POSITIONS]


# Each gives what the four positions made of a finished deal, or None until then.
RESULTS = {
    "okey": okey_wins,
    "okey101": lambda game, state: state.scores and [-score for score in state.scores],
    "callbreak": lambda game, state: state.scores and [each / 10 for each in state.scores[0]],
}


def play(game, seed, seat, level, thoughts, known):
    """The bot's result, and the mean of its opponents'. `known` saves their choices by state."""
    state = game.start(Random(seed))
    while not (results := RESULTS[game.kind](game, state)):
        turn = game.turn(state)
        (position,) = turn.positions
        # A choice has its own seed, so that the normal bots repeat themselves in every rotation.
        view, rng = game.view(state, Viewer(position)), Random(f"{seed} {turn.number}")
        if position == seat:
            budget, began = game.bot_levels[level].budget, process_time()
            action = game.choose(
                BotTurn(level=level, position=seat, view=view, rng=rng, budget=budget)
            )
            thoughts.append(process_time() - began)
        else:
            action = known[state] = known.get(state) or game.bot(view, rng, game.bot_budget)
        state = game.apply(state, position, action, rng)
    own = results.pop(seat - 1)
    return own, fmean(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=RESULTS)
    parser.add_argument("--level", choices=["easy", "hard"], default="hard")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--first", type=int, default=10_000, help="tuning used lower seeds")
    options = parser.parse_args()
    game, thoughts, owns, leads = find_game(options.kind)(), [], [], []
    gc.freeze()  # as the server does once it has loaded
    for seed in range(options.first, options.first + options.deals):
        known = {}
        played = [play(game, seed, seat, options.level, thoughts, known) for seat in POSITIONS]
        owns += [own for own, _ in played]
        leads.append(fmean(own - others for own, others in played))
    own, lead, error = fmean(owns), fmean(leads), stdev(leads) / len(leads) ** 0.5
    print("| Game | Level | Deals | Its mean | Opponents' | Lead | Longest choice |")
    print(
        f"| {options.kind} | `{options.level}` | {options.deals} | {own:.2f} | {own - lead:.2f} "
        f"| {lead:.2f} ± {error:.2f} | {max(thoughts) * 1e3:.0f} ms |"
    )


if __name__ == "__main__":
    main()
