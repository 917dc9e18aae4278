"""The damas' bots."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.kits.draughts import beginner
from oyunhane.plugins.kits.draughts.search import search
from oyunhane.plugins.kits.draughts.state import State
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaMove

NORMAL_BUDGET = 1000
HARD_BUDGET = 12_000


class DraughtsLevels(WithBotLevels):
    variant: ClassVar[Variant]

    # Every level asks for the state, because a view does not say which positions have occurred.
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(deals=1),
        "normal": BotLevel(budget=NORMAL_BUDGET, deals=1),
        "hard": BotLevel(budget=HARD_BUDGET, pooled=True, deals=1),
    }

    def choose(self, turn: BotTurn) -> DamaMove:
        [state] = turn.deals
        if turn.level == "easy":
            return DamaMove.listed(beginner.choose(self.variant, state, turn.rng))
        return searched_move(self.variant, state, turn.rng, turn.budget)


def searched_move(variant: Variant, state: State, rng: Random, budget: int) -> DamaMove:
    is_forced = " " not in state.listed
    return DamaMove.listed(state.listed if is_forced else search(variant, state, budget, rng)[1])
