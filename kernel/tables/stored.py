"""Reading a stored game with the plugin that is installed now."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.tables.rules import Catalog, Rules
from oyunhane.kernel.tables.table import Table


class Unreadable(Exception):
    """The game is enabled, but cannot read a table. The message tells an operator what to do."""


def read_game(table: Table, catalog: Catalog) -> tuple[Table, Rules | None]:
    """The table with its state decoded, and its rules. There are none if the game is disabled."""
    try:
        rules = catalog.rules(table.kind, table.settings, table.options, table.terms.player_count)
    except Exception as error:
        raise Unreadable(
            "the plugin refuses the settings or options that they were opened with"
        ) from error
    if rules is None or table.play is None:
        return table, rules
    return read_state(table, rules), rules


def read_state(table: Table, rules: Rules) -> Table:
    """A table whose state is JSON data, with that decoded and brought to the game's format."""
    stored, current = table.state_format, rules.game.state_format
    if stored > current:
        raise Unreadable(
            f"they have state format {stored}, and the plugin reads up to {current}; "
            "install the newer version of it again"
        )
    data = table.state
    try:
        for older in range(stored, current):
            data = rules.game.upgrade(data, older)
    except Exception as error:
        raise Unreadable(
            f"`upgrade` raised {type(error).__name__} on state format {older}; "
            "mend it, or install the older version of the plugin again"
        ) from error
    advice = "raise `state_format` and convert the old state in `upgrade`"
    encoded = msgspec.json.encode(data)
    try:
        state = msgspec.json.decode(encoded, type=rules.game.state_type)
    except Exception as error:
        raise Unreadable(f"their state does not fit the plugin's state type; {advice}") from error
    # A new format is its author's word that whatever is left over may go.
    if stored == current:
        lost = _lost_field(encoded, state, "state")
        lost = lost or _lost_field(table.settings.encode(), rules.game.settings, "settings")
        lost = lost or _lost_option(table.options, rules.options)
        if lost:
            raise Unreadable(f"the plugin has no field for their `{lost}`; {advice}")
    else:
        table = replace(table, past_turns=(), takeback_offer=None)  # They have the old format.
    return replace(
        table, state=state, state_format=current, settings=rules.settings, options=rules.options
    )


def _lost_option(stored: str | None, current: str | None) -> str | None:
    if stored is None or stored == current:
        return None
    kept = msgspec.json.decode(current or "{}")
    return next(
        (f"options.{name}" for name in msgspec.json.decode(stored) if name not in kept), None
    )


def _lost_field(stored: bytes, decoded: Any, name: str) -> str | None:
    """The path of a stored field that decoding ignored, because its type no longer has it."""
    if msgspec.json.encode(decoded) == stored:
        return None
    return next(_ignored(msgspec.json.decode(stored), decoded, name), None)


def _ignored(stored: Any, decoded: Any, path: str) -> Iterator[str]:
    fields = _fields(decoded)
    if fields is not None:
        # An array-like struct is stored without names, so only its length can be compared.
        names = list(stored) if isinstance(stored, dict) else [*fields, *range(len(stored))]
        for name, value in zip(names, _values(stored), strict=False):
            if name in fields:
                yield from _ignored(value, fields[name], f"{path}.{name}")
            else:
                yield f"{path}.{name}"
    elif isinstance(decoded, dict | list | tuple):
        for value, item in zip(_values(stored), _values(decoded), strict=False):
            yield from _ignored(value, item, path)


def _fields(value: Any) -> dict[Any, Any] | None:
    """The fields of a struct or a dataclass, by their stored names and in their stored order."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        values = msgspec.structs.astuple(value)
        return tag | dict(zip(value.__struct_encode_fields__, values, strict=True))
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return None


def _values(collection: Any) -> Any:
    return collection.values() if isinstance(collection, dict) else collection
