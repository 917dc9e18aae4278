"""A plugin of board and tile games, which start from the position that a test last wrote down."""

import json
import os
from pathlib import Path

from msgspec.structs import replace

from oyunhane.kernel import hookimpl
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.dama import Dama
from oyunhane.plugins.dama_normal import DamaNormal
from oyunhane.plugins.kits.matches import match
from oyunhane.plugins.okey.game import Okey
from oyunhane.plugins.okey101.game import Okey101
from oyunhane.plugins.tavla.game import Tavla

# No slow turn runs out by itself on a busy machine. A test that wants a timeout skips this long.
TURN_SECONDS = 300


def arranged(game):
    class Arranged(game):
        clock = replace(game.clock, slow=max(game.clock.slow, TURN_SECONDS))

        def start(self, rng):
            white, position = json.loads(Path(os.environ["ARRANGEMENT"]).read_text())
            state = self.arrange(position, rng) if position else super().start(rng)
            return replace(state, white=white) if hasattr(state, "white") else state

        def next_hand(self, previous, starter, rng):
            """A hand that was arranged with an empty pile comes again, so that all are short."""
            _, position = json.loads(Path(os.environ["ARRANGEMENT"]).read_text())
            if position.get("pile") == []:
                return self.start(rng)
            return super().next_hand(previous, starter, rng)

    return Arranged


@hookimpl
def games():
    match.READY_SECONDS = 600  # A busy machine can need more than 15 to look at a finished hand.
    return [arranged(game) for game in (Chess, Dama, DamaNormal, Tavla, Okey, Okey101)]
