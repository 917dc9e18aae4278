"""Shared commits: moves that are ready in one pass of the event loop take one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from oyunhane.kernel.clock import Loop
from oyunhane.kernel.tables.commit import Commit
from oyunhane.kernel.tables.delivery import Key
from oyunhane.kernel.tables.rows import LostRace, TableRows


@dataclass(slots=True)
class Change:
    commit: Commit
    announce: Callable[[], Any]
    error: Exception | None = None
    reply: Any = None


class CommitGroups:
    """A table has at most one change that is waiting, or written and not yet announced."""

    def __init__(self, rows: TableRows, loop: Loop) -> None:
        self._rows = rows
        self._loop = loop
        self._waiting: dict[Key, Change] = {}
        self._written: dict[Key, Change] = {}

    def commit(self, key: Key, commit: Commit, announce: Callable[[], Any], *, wait: bool) -> Any:
        """Write a change and return what announcing it returns, or raise with nothing changed.

        With `wait`, the other work that is ready runs first, and its moves join the group. A change
        that finds an earlier one of its table lets that one finish, and loses the race.
        """
        if earlier := self._waiting.get(key) or self._written.get(key):
            self._finish(key, earlier)
            raise LostRace
        if not (wait and self._rows.groups_commits):
            self._rows.write(commit)
            return announce()
        change = self._waiting[key] = Change(commit, announce)
        self._loop.wait_for_pass()
        self._finish(key, change)
        if change.error:
            raise change.error
        return change.reply

    def _finish(self, key: Key, change: Change) -> None:
        """The first of a group to come here writes it all. Each change is announced only once."""
        if self._waiting.get(key) is change:
            group, self._waiting = self._waiting, {}
            self._write(group)
        if self._written.get(key) is change:
            del self._written[key]
            change.reply = change.announce()

    def _write(self, group: dict[Key, Change]) -> None:
        """If a group fails, each change is tried alone, so that one table fails no other."""
        try:
            self._rows.write(*[change.commit for change in group.values()])
        except Exception as error:
            for key, change in group.items():
                if len(group) == 1:
                    change.error = error
                else:
                    self._write({key: change})
        else:
            self._written.update(group)
