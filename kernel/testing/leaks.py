"""Checks that no view depends on what its viewer cannot see."""

from itertools import permutations
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel.testing.checked_table import CheckedTable, Views, name_of


class LeakCheck:
    """Compares views before and after `redeal`, and records the viewers it could not check."""

    def __init__(self) -> None:
        self._declined: set[int | None] = set()
        self._asked: set[int | None] = set()
        self._changed: set[int | None] = set()
        self._seeing_less: set[int | None] = set()
        self._other_views: dict[tuple[str, int | None, int | None, int], int] = {}

    def check(self, table: CheckedTable, views: Views, rng: Random) -> None:
        for viewer, view in views.items():
            self._asked.add(viewer)
            redealt = table.redealt(table.state, viewer, rng)
            if redealt is None:
                self._declined.add(viewer)
            elif redealt is not table.state:
                # Equal states can still differ in the order of a dict, which a view can show.
                if redealt != table.state:
                    self._changed.add(viewer)
                if (other := table.encoded(viewer, redealt)) != view:
                    found = difference(msgspec.json.decode(view), msgspec.json.decode(other))
                    problem = f"the view of {name_of(viewer)} leaks: after redeal(), {found}"
                    raise table.fail(problem, f"table.view({viewer})")
        self.observe(table, views)

    def observe(self, table: CheckedTable, views: Views) -> None:
        """Record the viewers from whom something is hidden: their view repeats as another's varies.

        The view of a player on turn is compared only at the deal. Later it may list legal moves
        that depend on earlier public play, and those are no secret.
        """
        for viewer, other in permutations(views, 2):
            if viewer not in self._changed and not (table.moves and other in table.turn):
                theirs = hash(views[other])
                key = table.setup, viewer, other, hash(views[viewer])
                if self._other_views.setdefault(key, theirs) != theirs:
                    self._seeing_less.add(viewer)

    @property
    def has_unchanged_viewers(self) -> bool:
        """Whether `redeal` changed nothing for some viewer, as if they could see everything."""
        return bool(self._asked - self._changed - self._declined)

    def why_incomplete(self) -> str | None:
        """Why the check could have missed a leak, or None if it was complete."""
        if self._declined == self._asked and not self._changed:
            return "there is no redeal(), or it returned None"
        if self._declined:
            return f"redeal() returned None for {_names(self._declined)}"
        if missed := self._seeing_less - self._changed:
            return f"redeal() never changed anything for {_names(missed)}, though others see more"
        return None


def _names(viewers: set[int | None]) -> str:
    return " and ".join(sorted(map(name_of, viewers)))


def difference(before: Any, after: Any, path: str = "view") -> str:
    """The innermost field that differs between two pieces of JSON data."""
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            if repr(before[key]) != repr(after[key]):
                return difference(before[key], after[key], f"{path}[{key!r}]")
    return f"{path} went from {before!r:.200} to {after!r:.200}"
