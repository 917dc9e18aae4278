"""How long tavla takes over the rolls with the most plays.

    .venv/bin/python tests/bench/tavla_stress.py

Times are CPU time, the median of five. "List" finds, orders and writes the plays. "Check" judges
the last of them sent a step short, which is the longest search for a matching board.
"""

import gc
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

from oyunhane.kernel import RuleViolation, Viewer
from oyunhane.plugins.tavla.game import Tavla
from oyunhane.plugins.tavla.wire import TavlaMove

VECTORS = Path(__file__).parents[1] / "vectors" / "tavla.jsonl"


def milliseconds(work):
    return f"{1e3 * median(repeat(work, gc.enable, process_time, 5, 1)):.1f} ms"


def measure(vector):
    game, rng = Tavla(), Random(0)
    written = {key: vector[key] for key in ("points", "bar", "off", "turn", "dice")}
    state = game.arrange(written, rng)
    view = game.view(state, Viewer(state.mover))
    short = TavlaMove(game.actions(view)[-1].moves[:-1])

    def check():
        with suppress(RuleViolation):
            game.apply(state, state.mover, short, rng)

    return (
        str(len(view.legal_moves)),
        "{}-{}".format(*vector["dice"]),
        milliseconds(lambda: game.arrange(written, rng)),
        milliseconds(check),
        milliseconds(lambda: game.bot(view, rng, game.bot_budget)),
    )


def main():
    vectors = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    print("| Plays | Roll | List | Check | Bot |\n|---|---|---|---|---|")
    for vector in sorted(vectors, key=lambda vector: vector["count"], reverse=True)[:5]:
        print(f"| {' | '.join(measure(vector))} |")


if __name__ == "__main__":
    main()
