"""The checks of a game that says how good a move is."""

import pickle
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isfinite
from typing import Any

import msgspec
from msgspec.structs import astuple

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.values import Effort, timeless_view
from oyunhane.kernel.testing.purity import ContractViolation, PurityChecker, encode

BUDGET_SHARE = 50


def check_values(
    game: Any,
    view: Mapping[str, Any],
    events: Sequence[Event],
    position: int,
    listed: Sequence[Any],
    traced: bool,
) -> None:
    """Judge the last of a position's `listed` actions, from the spectator's `view` alone."""
    scale = getattr(game, "value_scale", None)
    if not (scale and all(low < high for low, high in pairwise((0, *astuple(scale))))):
        raise ContractViolation("value_scale needs 0 < slight < mistake < blunder < decisive")
    checked: Any = PurityChecker(game, traced)
    state, effort = checked.state_of(view), Effort(game.value_budget // BUDGET_SHARE + 1)
    actions = checked.actions(timeless_view(checked, state, position))
    if _as_set(actions) != _as_set(listed):
        raise ContractViolation(
            f"state_of() gives position {position} other actions than the table does, "
            "so it is wrong or the game hides something from spectators"
        )
    try:
        pickle.loads(pickle.dumps((game, state)))
    except Exception as error:
        raise ContractViolation(f"the game and its state cannot go to the pool: {error}") from error
    action = msgspec.convert(listed[-1], game.action_type)
    judged, luck = (
        checked.judge(state, position, action, effort),
        checked.luck(state, events, effort),
    )
    if not all(map(isfinite, (judged.value, judged.best_value, *luck.values()))):
        raise ContractViolation(f"values must be finite numbers: {judged}, with the luck {luck}")
    if judged.best not in actions:
        raise ContractViolation(f"judge() finds {judged.best} best, which actions() does not list")
    if judged.best_value < judged.value:
        raise ContractViolation(f"judge() values a move above the best one: {judged}")
    if not luck.keys() <= set(game.positions):
        raise ContractViolation(f"luck() names a position that does not play: {luck}")


def _as_set(actions: Sequence[Any]) -> set[bytes]:
    return {encode(action, "an action") for action in actions}
