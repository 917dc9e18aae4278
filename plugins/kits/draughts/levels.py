"""The damas' bots, apart from the normal one."""

from collections.abc import Mapping
from typing import ClassVar

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.kits.draughts import beginner
from oyunhane.plugins.kits.draughts.search import best_move
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaMove


class DraughtsLevels(WithBotLevels):
    variant: ClassVar[Variant]

    # The hard bot asks for the state because a view does not say which positions have occurred.
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(),
        "hard": BotLevel(budget=12_000, pooled=True, deals=1),
    }

    def choose(self, turn: BotTurn) -> DamaMove:
        if turn.level == "easy":
            return DamaMove.listed(beginner.choose(self.variant, turn.view, turn.rng))
        return DamaMove(best_move(self.variant, turn.deals[0], turn.rng, turn.budget))
