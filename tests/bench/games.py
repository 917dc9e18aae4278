"""How strong each game's bot is, and how long its rules take.

    .venv/bin/python tests/bench/games.py [--games 200] KIND...

One bot plays random legal play at every other position, from each position in turn. Times are
CPU time. A move is the engine's step and every view of it, with no socket and no store.
"""

import argparse
import gc
from random import Random
from statistics import median
from time import process_time

from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing import Sandbox


def play(game, seed, moves, thoughts):
    """The bot's position, and the result."""
    table, rng = Sandbox(game, seed), Random(seed)
    bot = game.positions[seed % len(game.positions)]
    while table.result is None:
        position = table.turn[0]
        if position == bot:
            began = process_time()
            table.play_bot(position)
            thoughts.append(process_time() - began)
            continue
        action = rng.choice(table.actions(position))
        began = process_time()
        table.act(position, action)
        for viewer in (*game.positions, None):
            table.view(viewer)
        moves.append(process_time() - began)
    return bot, table.result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    print(
        "| Game | Wins alone | Shared wins | Draws | Median move | Longest move | Longest choice |"
    )
    print("|---|---|---|---|---|---|---|")
    for kind in options.kinds:
        game, moves, thoughts = find_game(kind), [], []
        gc.freeze()  # as the server does once it has loaded
        played = [play(game, seed, moves, thoughts) for seed in range(options.games)]
        wins = sum(result.get("winners") == [bot] for bot, result in played)
        shared = sum(bot in result.get("winners", ()) for bot, result in played) - wins
        draws = sum(result["kind"] == "draw" for _, result in played)
        print(
            f"| `{kind}` | {wins} of {options.games} | {shared} | {draws} "
            f"| {median(moves) * 1e3:.2f} ms | {max(moves) * 1e3:.1f} ms "
            f"| {max(thoughts) * 1e3:.1f} ms |"
        )


if __name__ == "__main__":
    main()
