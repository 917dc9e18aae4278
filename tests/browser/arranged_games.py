"""A plugin of the four board games, which start from whatever position a test last wrote down."""

import json
import os
from pathlib import Path

from msgspec.structs import replace

from oyunhane.kernel import hookimpl
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.dama import Dama
from oyunhane.plugins.dama_normal import DamaNormal
from oyunhane.plugins.tavla.game import Tavla


def arranged(game):
    class Arranged(game):
        def start(self, rng):
            white, position = json.loads(Path(os.environ["ARRANGEMENT"]).read_text())
            state = self.arrange(position, rng) if position else super().start(rng)
            return replace(state, white=white)

    return Arranged


@hookimpl
def games():
    return [arranged(game) for game in (Chess, Dama, DamaNormal, Tavla)]
