"""`check_game`, which tests that a game keeps the contract."""

import warnings
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing.checked_table import CheckedTable, CheckFailed
from oyunhane.kernel.testing.chosen_terms import check_terms
from oyunhane.kernel.testing.leaks import LeakCheck
from oyunhane.kernel.testing.playout import Playout
from oyunhane.kernel.testing.setups import Setup, plan
from oyunhane.kernel.testing.watchdog import CallTimeout, limit_calls

# By default a run is sized in moves, which suits long and short games and needs no clock.
MIN_GAMES = 2
MAX_GAMES = 40
ENOUGH_MOVES = 1000
EXTRA_DEALS = 60


class Report(Struct, frozen=True):
    """A passed check. `warning` says what could not be checked, and why.

    `setups` counts the choices of options and player count that the games took in turn.
    """

    games: int
    moves: int
    warning: str | None
    setups: int


def check_game(
    game: str | type[Game[Any, Any]],
    games: int | None = None,
    seed: int = 0,
    *,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    players: int | None = None,
) -> Report:
    """Play random games of an installed kind or a Game class, and raise `CheckFailed` at a fault.

    The games have the seeds `seed`, `seed + 1` and so on. They vary the game's options and player
    count, unless `options` or `players` fixes those. Without `games`, it plays each setup once,
    and about 1,000 moves or 40 games. It issues a `UserWarning` for what it could not check.
    """
    if games is not None and games < 1:
        raise ValueError("games must be at least 1")
    try:
        with limit_calls():
            kind = find_game(game) if isinstance(game, str) else game
            report = _play(kind, games, seed, Setup(settings, options, players))
    except CallTimeout as timeout:
        # The timeout came outside a move, as during the import, or the game caught it and went on.
        script = "# Run the same check again."
        raise CheckFailed(str(timeout), seed, script) from timeout
    if report.warning:
        warnings.warn(report.warning, stacklevel=2)
    return report


def _play(kind: type[Game[Any, Any]], games: int | None, seed: int, given: Setup) -> Report:
    CheckedTable(kind, seed, given)  # A game that cannot be opened fails here, with a script.
    setups, unvaried = plan(kind, given)
    leaks = LeakCheck()
    played = moves = 0
    while played < (games or max(MAX_GAMES, len(setups))):
        moves += Playout(kind, seed + played, setups[played % len(setups)], leaks).run()
        played += 1
        if games is None and played >= max(MIN_GAMES, len(setups)) and moves >= ENOUGH_MOVES:
            break
    if leaks.has_unchanged_viewers:
        for extra in range(EXTRA_DEALS):
            table = CheckedTable(kind, seed + played + extra, setups[0])
            leaks.observe(table, table.views())
    check_terms(kind, seed, setups[0])
    gaps = []
    if reason := leaks.why_incomplete():
        gaps.append(f"Could not check {kind.kind} for leaks: {reason}.")
    if unvaried:
        gaps.append(
            f"Could not check {kind.kind} with other values of {', '.join(unvaried)}: "
            "list some with Meta(examples=[...])."
        )
    return Report(played, moves, " ".join(gaps) or None, len(setups))
