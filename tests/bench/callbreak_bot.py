"""What the Call Break bot scores, and what its sampling adds to quick play.

    .venv/bin/python tests/bench/callbreak_bot.py [--rounds 1000]

Round n is dealt from seed n, so every row plays the same deals. In self-play a round's figure is
the mean of its four scores. Then one seat, taken in turn, samples against three quick players, and
is compared with quick play in that seat on that deal. Each ± is a standard error. Times are CPU.
"""

import argparse
import gc
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time

from oyunhane.kernel import Viewer
from oyunhane.plugins.callbreak.game import CallBreak

FULL = CallBreak.bot_budget


def play(seed, budgets, thoughts):
    """One round's scores in points, with a budget for each seat."""
    game, rng = CallBreak(), Random(seed)
    state = game.start(rng)
    while (seat := state.turn) is not None:
        view = game.view(state, Viewer(seat + 1))
        began = process_time()
        action = game.bot(view, rng, budgets[seat])
        thoughts.append(process_time() - began)
        state = game.apply(state, seat + 1, action, rng)
    return [tenths / 10 for tenths in state.scores[0]]


def estimate(values):
    return f"{fmean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


def self_play(name, budget, seeds):
    thoughts = []
    rounds = [play(seed, [budget] * 4, thoughts) for seed in seeds]
    made = fmean(score > 0 for scores in rounds for score in scores)
    print(
        f"| {name} | {estimate([fmean(scores) for scores in rounds])} | {made:.1%} "
        f"| {quantiles(thoughts, n=100)[-1] * 1e3:.2f} ms | {max(thoughts) * 1e3:.1f} ms |"
    )
    return rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    seeds = range(parser.parse_args().rounds)
    gc.freeze()  # as the server does once it has loaded
    print("| Self-play | Points a round | Bids made | 99% of choices within | Longest choice |")
    print("|---|---|---|---|---|")
    quick = self_play("Quick play", 0, seeds)
    self_play("Sampling", FULL, seeds)
    points, leads = [], []
    for seed in seeds:
        scores = play(seed, [FULL * (seat == seed % 4) for seat in range(4)], [])
        gains = [now - before for now, before in zip(scores, quick[seed], strict=True)]
        points.append(gains.pop(seed % 4))
        leads.append(points[-1] - fmean(gains))
    print(f"\nAgainst quick play, sampling gains {estimate(points)} points a round,")
    print(f"and {estimate(leads)} on the mean of its opponents.")


if __name__ == "__main__":
    main()
