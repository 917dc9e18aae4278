"""Chooses the options and player counts that `check_game` plays."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.contract.options import Terms, WithPlayerCounts
from oyunhane.kernel.decoding import convert
from oyunhane.kernel.errors import ApiError
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.terms import options_schema, rules_for

Schema = dict[str, Any]


class Setup(Struct, frozen=True):
    """What a Sandbox is opened with. With `at_highest`, a number is as high as its option goes."""

    settings: Mapping[str, Any] | None = None
    options: Mapping[str, Any] | None = None
    players: int | None = None
    at_highest: bool = False

    @property
    def arguments(self) -> dict[str, Any]:
        given = {
            "settings": dict(self.settings or {}),
            "options": dict(self.options or {}),
            "players": self.players,
        }
        return {name: value for name, value in given.items() if value}


def plan(game: type[Game[Any, Any]], given: Setup) -> tuple[list[Setup], list[str]]:
    """The setups to play, and the names of the options for which no other value was found.

    The defaults come first, then everything changed at once, and then each change alone.
    """
    return _Planner(game, given).plan()


class _Planner:
    def __init__(self, game: type[Game[Any, Any]], given: Setup) -> None:
        self._given = given
        self._kind = game.kind
        self._catalog = Catalog(
            [game(convert(given.settings or {}, game.settings_type, "settings"))]
        )
        self._usual = self._catalog.current[game.kind]
        self._schema = options_schema(self._usual)

    def plan(self) -> tuple[list[Setup], list[str]]:
        given, values = self._given, self._other_values()
        varies = isinstance(self._usual.declared, WithPlayerCounts) and given.players is None
        counts = self._usual.player_counts[1:] if varies else []
        changes = [(name, value) for name, others in values.items() for value in others]
        together = replace(given, players=counts[-1]) if counts else given
        # An option may depend on one that comes after it, so they are offered twice.
        for name, value in changes * 2:
            together = self._changed(together, name, value) or together
        alone = [
            self._changed(given, *change) or self._changed(together, *change) for change in changes
        ]
        sized = [replace(given, players=count) for count in counts]
        setups: list[Setup] = [given]
        for setup in (together, *alone, *sized):
            if setup and setup not in setups and self._is_allowed(setup):
                setups.append(setup)
        varied = {name for setup in setups for name in setup.options or ()}
        return setups, [name for name in values if name not in varied]

    def _other_values(self) -> dict[str, list[Any]]:
        options = self._schema["properties"] if self._given.options is None else {}
        return {
            name: [v for v in self._values(option, option["default"]) if v != option["default"]]
            for name, option in options.items()
        }

    def _values(self, schema: Schema, default: Any) -> Iterator[Any]:
        """Some values that a JSON Schema may allow. A number's highest comes last."""
        if "$ref" in schema:
            yield from self._values(
                self._schema["$defs"][schema["$ref"].rpartition("/")[2]], default
            )
        for part in schema.get("anyOf", ()):
            yield from self._values(part, default)
        yield from (*schema.get("examples", ()), *schema.get("enum", ()))
        match schema.get("type"):
            case "null":
                yield None
            case "boolean":
                yield from (False, True)
            case "integer" | "number":
                lowest, highest = _bounds(schema)
                step = default + 1 if isinstance(default, int | float) else 1
                yield from (value for value in (lowest, step, highest) if value is not None)

    def _changed(self, setup: Setup, name: str, value: Any) -> Setup | None:
        options = {**(setup.options or {}), name: value}
        highest = any(self._is_highest(*option) for option in options.items())
        changed = replace(setup, options=options, at_highest=highest)
        return changed if self._is_allowed(changed) else None

    def _is_highest(self, name: str, value: Any) -> bool:
        option = self._schema["properties"][name]
        parts = (option, *option.get("anyOf", ()))
        return value is not None and any(value == _bounds(part)[1] for part in parts)

    def _is_allowed(self, setup: Setup) -> bool:
        terms = Terms(options=dict(setup.options or {}), player_count=setup.players)
        try:
            rules_for(self._catalog, self._kind, terms, ranked=False)
        except ApiError:
            return False
        except Exception:
            return True  # Playing it will report the fault, with a script.
        return True


def _bounds(schema: Schema) -> tuple[Any, Any]:
    above, below = schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum")
    return (
        schema.get("minimum") if above is None else above + 1,
        schema.get("maximum") if below is None else below - 1,
    )
