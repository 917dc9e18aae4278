"""`check_game`, which tests that a game keeps the contract."""

import warnings
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing.checked_table import CheckedTable, CheckFailed
from oyunhane.kernel.testing.leaks import LeakCheck
from oyunhane.kernel.testing.playout import Playout
from oyunhane.kernel.testing.watchdog import CallTimeout, limit_calls

# By default a run is sized in moves, which suits long and short games and needs no clock.
MIN_GAMES = 2
MAX_GAMES = 40
ENOUGH_MOVES = 1000
EXTRA_DEALS = 60


class Report(Struct, frozen=True):
    """A passed check. `warning` says why leaks could not be checked, if they could not."""

    games: int
    moves: int
    warning: str | None


def check_game(
    game: str | type[Game[Any, Any]],
    games: int | None = None,
    seed: int = 0,
    *,
    settings: Mapping[str, Any] | None = None,
) -> Report:
    """Play random games of an installed kind or a Game class, and raise `CheckFailed` at a fault.

    The games have the seeds `seed`, `seed + 1` and so on. Without `games`, it plays about 1,000
    moves, in 2 to 40 games. It issues a `UserWarning` if it could not check for leaks.
    """
    if games is not None and games < 1:
        raise ValueError("games must be at least 1")
    try:
        with limit_calls():
            report = _play(
                find_game(game) if isinstance(game, str) else game, games, seed, settings
            )
    except CallTimeout as timeout:
        # The timeout came outside a move, as during the import, or the game caught it and went on.
        script = "# Run the same check again."
        raise CheckFailed(str(timeout), seed, script) from timeout
    if report.warning:
        warnings.warn(report.warning, stacklevel=2)
    return report


def _play(
    kind: type[Game[Any, Any]], games: int | None, seed: int, settings: Mapping[str, Any] | None
) -> Report:
    leaks = LeakCheck()
    played = moves = 0
    while played < (games or MAX_GAMES):
        moves += Playout(kind, seed + played, settings, leaks).run()
        played += 1
        if games is None and played >= MIN_GAMES and moves >= ENOUGH_MOVES:
            break
    if leaks.has_unchanged_viewers:
        for extra in range(EXTRA_DEALS):
            table = CheckedTable(kind, seed + played + extra, settings)
            leaks.observe(table, table.views())
    reason = leaks.why_incomplete()
    warning = reason and f"Could not check {kind.kind} for leaks: {reason}."
    return Report(played, moves, warning)
