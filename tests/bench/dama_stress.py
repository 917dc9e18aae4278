"""How long the damas take over their moves, and whether a deep perft agrees.

    .venv/bin/python tests/bench/dama_stress.py [--depth 6]

Times are CPU time. A turn is the engine's step into a position, with its search, and every view of
it. Exits with 1 if a stress vector or the median move is too slow, or a count is wrong.
"""

import argparse
import gc
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[2]))

from oyunhane.kernel.testing import Sandbox
from tests.plugins.kits.draughts.boards import GAMES, OVERFULL
from tests.plugins.kits.draughts.perft import perft, published
from tests.support.vectors import vectors

STRESS_MS, MEDIAN_MS, RUNS = 100, 0.5, 9
# Found by hill climbing, and far from any real game: 14 kings against 16.
HARDEST = "WWWWWWW..B..B..WB..B.B.W.B....BW..B.B..W.B...B.WB..B..BW.B..B..W"


def timed(work, *arguments):
    began = process_time()
    value = work(*arguments)
    return value, (process_time() - began) * 1e3


def viewed(table):
    return [table.view(viewer) for viewer in (1, 3, None)]


def enter(board, turn):
    table = Sandbox(GAMES["dama"], arrange={"board": board, "turn": turn})
    viewed(table)
    return table


def move(table, action):
    table.act(table.turn[0], action)
    viewed(table)


def crowded(name, board, turn="white"):
    runs = [timed(enter, board, turn) for _ in range(RUNS)]
    table, times = runs[0][0], [ms for _, ms in runs]
    listed = len(table.actions(table.turn[0]))
    _, bot = timed(table.play_bot, table.turn[0])
    print(f"| {name} | {listed} | {median(times):.1f} ms | {max(times):.1f} ms | {bot:.1f} ms |")
    return max(times)


def median_move(game):
    times = []
    for seed in range(100):
        table, rng = Sandbox(game, seed), Random(seed)
        while not table.result:
            times.append(timed(move, table, rng.choice(table.actions(table.turn[0])))[1])
    print(f"| `{game.kind}` | {len(times)} | {median(times):.2f} ms | {max(times):.1f} ms |")
    return median(times)


def agrees(kind, depth):
    count, ms = timed(perft, kind, depth)
    expected = published(kind)[depth - 1]
    print(f"| `{kind}` | {depth} | {count} | {expected} | {ms / 1e3:.1f} s |")
    return count == expected


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--depth", type=int, default=6, choices=range(1, 9))
    depth = parser.parse_args().depth
    gc.freeze()  # as the server does once it has loaded
    heading("Position", "Listed", "Median turn", "Longest turn", "Bot choice and move")
    passed = [
        crowded(f"Stress vector {number}", vector["board"], vector["turn"]) <= STRESS_MS
        for number, vector in enumerate(vectors("dama_stress"), 1)
    ]
    crowded("Most moves known", OVERFULL)
    crowded("Longest search known", HARDEST)
    heading("Game", "Random moves", "Median move", "Longest move")
    passed += [median_move(game) < MEDIAN_MS for game in GAMES.values()]
    heading("Game", "Depth", "Perft", "Expected", "Time")
    passed += [agrees(kind, depth) for kind in GAMES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
