"""Encoding a long reply piece by piece, so that it is never whole in memory."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, structs
from msgspec.json import encode

SLICE_BYTES = 65_536


def json_slices(reply: Struct, pause: Callable[[], None]) -> Iterator[bytes]:
    """An iterator becomes an array, if it is a field of the reply or lies within its dicts."""
    unsent = bytearray()
    for piece in _pieces(structs.asdict(reply)):
        unsent += piece
        if len(unsent) >= SLICE_BYTES:
            yield bytes(unsent)
            unsent.clear()
        pause()
    if unsent:
        yield bytes(unsent)


def _pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, Iterator):
        yield b"["
        for index, item in enumerate(value):
            yield b"," + encode(item) if index else encode(item)
        yield b"]"
    elif isinstance(value, dict) and value:
        for index, (key, item) in enumerate(value.items()):
            yield (b"," if index else b"{") + encode({key: 0})[1:-2]
            yield from _pieces(item)
        yield b"}"
    else:
        yield encode(value)
