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


def arranged(game):
    class Arranged(game):
        # Short enough for a test to wait for a timeout.
        clock = replace(game.clock, fast=6)

        def start(self, rng):
            white, position = json.loads(Path(os.environ["ARRANGEMENT"]).read_text())
            state = self.arrange(position, rng) if position else super().start(rng)
            return replace(state, white=white) if hasattr(state, "white") else state

    return Arranged


@hookimpl
def games():
    match.READY_SECONDS = 600  # A busy machine can need more than 15 to look at a finished hand.
    return [arranged(game) for game in (Chess, Dama, DamaNormal, Tavla, Okey, Okey101)]
