"""One version of a table, with its views."""

from collections.abc import Iterable
from typing import Any

import msgspec

from oyunhane.kernel.contract.clocks import Viewer
from oyunhane.kernel.contract.game import Action
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.timestamps import timestamp


class Snapshot:
    """A committed `table`. Each view is made and encoded once, however many ask for it."""

    __slots__ = ("_encoded", "_readings", "rules", "table", "unreadable")

    def __init__(self, table: Table, rules: Rules | None, *, unreadable: bool = False) -> None:
        self.table = table
        # There are none if the game is not enabled, or is `unreadable` for the installed plugin.
        self.rules = rules
        self.unreadable = unreadable
        self._encoded: dict[int | None, bytes] = {}
        self._readings: tuple[bool, str | None, str | None, dict[int, int]] | None = None

    def view(self, position: int | None) -> Any:
        """The game's view for a position, or for a spectator. None if there is no game to show."""
        timing = self.table.timing
        if timing is None or self.rules is None:
            return None
        if self._readings is None:
            if self.table.status == "ended":
                self._readings = (True, None, None, timing.banks)
            else:
                started, deadline = timestamp(timing.started_at), timestamp(timing.deadline_at)
                self._readings = (False, started, deadline, timing.banks)
        return self.rules.game.view(self.table.state, Viewer(position, *self._readings))

    def json(self, position: int | None) -> bytes:
        """The same view, encoded."""
        encoded = self._encoded.get(position)
        if encoded is None:
            encoded = self._encoded[position] = msgspec.json.encode(self.view(position))
        return encoded

    def encoded_views(self) -> list[tuple[int | None, msgspec.Raw]]:
        """Those that have been made so far, for another node to `adopt`."""
        return [(position, msgspec.Raw(view)) for position, view in self._encoded.items()]

    def adopt(self, views: Iterable[tuple[int | None, msgspec.Raw]]) -> None:
        self._encoded.update((position, bytes(view)) for position, view in views)

    def actions(self, position: int | None) -> list[Action]:
        """Legal actions: none off turn, in a lobby or after the end."""
        if self.rules is None or position not in self.table.on_turn:
            return []
        return list(self.rules.game.actions(self.view(position)))
