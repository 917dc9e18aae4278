"""A match's transcript, as the one-hand game's `export` gets it."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from msgspec.structs import replace

from oyunhane.kernel import Action, Transcript
from oyunhane.plugins.kits.matches.wire import Ready


class _Derived(tuple[Any, ...]):
    """Walking it also walks the tuple that it came from, which lets the server run other work."""

    _source: Iterable[Any]

    def __new__(cls, items: Iterable[Any], source: Iterable[Any] = ()) -> Self:
        derived = super().__new__(cls, items)
        derived._source = source
        return derived

    def __iter__(self) -> Iterator[Any]:
        source = iter(self._source)
        for item in super().__iter__():
            next(source, None)
            yield item


def without_ready(transcript: Transcript[Action]) -> Transcript[Action]:
    actions, entries = transcript.actions, transcript.entries
    kept = (replace(entry, actions=_played(entry.actions)) for entry in entries)
    return replace(
        transcript, actions=_Derived(_played(actions), actions), entries=_Derived(kept, entries)
    )


def _played(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple(action for action in actions if not isinstance(action, Ready))
