"""A game's rules as a search uses them, with every position counted against its budget."""

from random import Random
from typing import Any

from oyunhane.kernel import Action, Game, Result, Viewer
from oyunhane.plugins.kits.search.deepening import BudgetSpent


class CountedRules:
    def __init__(self, game: Game[Any, Any], budget: int) -> None:
        self.game = game
        self.left = budget

    def choices(self, state: Any) -> tuple[int, list[Action]]:
        """Who acts next, and their actions. With none, the turn can only run out."""
        game = self.game
        for position in game.turn(state).positions:
            clocks_ms = dict.fromkeys(game.positions, 0)
            view = game.view(state, Viewer(position, clocks_ms=clocks_ms))
            if actions := list(game.actions(view)):
                return position, actions
        return 0, []

    def after(self, state: Any, position: int, action: Action | None, rng: Random) -> Any:
        """The state after an action, or with None after the turn has run out."""
        self.left -= 1
        if self.left < 0:
            raise BudgetSpent
        if action is None:
            return self.game.expire(state, rng)
        return self.game.apply(state, position, action, rng)

    def shares(self, result: Result) -> dict[int, float]:
        """Each position's share of a win: 1 for coming first alone, and 0 for coming last alone."""
        places = {position: result.place_of(position) or 1 for position in self.game.positions}
        ranked = list(places.values())
        if len(ranked) == 1:
            return dict.fromkeys(places, float(result.kind == "win" and bool(result.winners)))
        return {
            position: (sum(other > place for other in ranked) + (ranked.count(place) - 1) / 2)
            / (len(ranked) - 1)
            for position, place in places.items()
        }
