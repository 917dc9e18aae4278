"""The class that a game extends to get its bots."""

from collections.abc import Mapping
from typing import Any, cast

from oyunhane.kernel import Action, BotLevel, BotTurn, Game, Level, WithBotLevels
from oyunhane.plugins.kits.search.playouts import most_promising
from oyunhane.plugins.kits.search.rules import CountedRules
from oyunhane.plugins.kits.search.tactics import soundest


class WithSearchBot(WithBotLevels):
    """A game whose bots search its own rules, on the states that its `redeal` makes."""

    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(budget=100, pooled=True, deals=4),
        "normal": BotLevel(budget=8000, pooled=True, deals=32),
        "hard": BotLevel(budget=24_000, pooled=True, deals=64),
    }

    def choose(self, turn: BotTurn) -> Action:
        game = cast(Game[Any, Any], self)
        if not turn.deals:
            raise TypeError(f"{game.kind} needs a redeal() for the search kit")
        actions: list[Action] = list(game.actions(turn.view))
        turn.rng.shuffle(actions)
        state, budget = turn.deals[0], turn.budget
        if len(actions) > 1 and _is_plain_duel(game, turn):
            exact = CountedRules(game, budget * 2 // 3)
            actions = soundest(exact, state, turn.position, actions)
            budget = budget // 3
        if len(actions) == 1:
            return actions[0]
        rules = CountedRules(game, budget)
        return most_promising(rules, turn.deals, turn.position, actions, turn.rng)


def _is_plain_duel(game: Game[Any, Any], turn: BotTurn) -> bool:
    """Two players, one on turn, and nothing hidden: every deal is then the same."""
    state = turn.deals[0]
    alone = len(game.turn(state).positions) == 1
    return len(game.positions) == 2 and alone and all(deal == state for deal in turn.deals)
