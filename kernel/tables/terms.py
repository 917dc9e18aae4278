"""Checking the terms of a new table against its game."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from oyunhane.kernel.contract.clocks import Speed
from oyunhane.kernel.contract.options import (
    TableOptions,
    Terms,
    WithDrawOffers,
    WithFirst,
    WithOptions,
    WithPlayerCounts,
    WithTakebacks,
)
from oyunhane.kernel.decoding import convert
from oyunhane.kernel.errors import invalid
from oyunhane.kernel.tables.rules import Catalog, Rules

Minutes = Annotated[int, Meta(ge=1, le=180)]
Increment = Annotated[int, Meta(ge=0, le=60)]
GraceSeconds = Annotated[int, Meta(ge=30, le=300)]


class TableRequest(Struct):
    """What a client sends to say which table it wants. A route's body can extend it."""

    game: str
    speed: Speed
    ranked: bool = False
    options: dict[str, Any] | None = None
    players: Annotated[int, Meta(ge=1, le=1000)] | None = None
    casual: bool | None = None
    minutes: Minutes | None = None
    increment: Increment | None = None
    draw_offers: bool | None = None
    takebacks: bool | None = None
    first: Annotated[int, Meta(ge=1, le=1000)] | None = None
    grace_seconds: GraceSeconds | None = None


class TablePlan(Struct, frozen=True):
    """What a request comes to. `options` has all of the game's, as JSON.

    `sides` has the positions of partners, if there are any. `allows_first` is about that term.
    """

    positions: tuple[int, ...]
    options: str | None
    sides: tuple[tuple[int, ...], ...] = ()
    allows_first: bool = False


def terms_of(request: TableRequest, reserved: dict[int, str] | None = None) -> Terms:
    return Terms(
        options=request.options,
        player_count=request.players,
        casual=request.casual,
        minutes=request.minutes,
        increment=request.increment,
        draw_offers=request.draw_offers,
        reserved=reserved,
        takebacks=request.takebacks,
        first=request.first,
        grace_seconds=request.grace_seconds,
    )


def rules_for(catalog: Catalog, kind: str, terms: Terms, ranked: bool) -> Rules:
    """The rules of a new table. Raises `INVALID_FORM_BODY`, naming the term that it refuses."""
    usual = catalog.current[kind]
    _check_player_count(usual, terms.player_count, ranked)
    options = _complete_options(usual, terms.options or {})
    rules = catalog.rules(kind, usual.settings, options, terms.player_count)
    assert rules
    if isinstance(rules.declared, WithOptions):
        rules.declared.check_options()
    if ranked:
        _check_ranked(rules, usual, terms)
    _check_clock(rules, terms)
    if terms.draw_offers is not None and not allows_draw_offers(rules):
        raise invalid("draw_offers", "This game has no draw offers")
    if terms.takebacks is not None and not allows_takebacks(rules):
        raise invalid("takebacks", "This game has no takebacks")
    if terms.first is not None:
        _check_first(rules, terms.first)
    if terms.grace_seconds is not None:
        convert(terms.grace_seconds, GraceSeconds, "grace_seconds")
    return rules


def allows_draw_offers(rules: Rules) -> bool:
    return isinstance(rules.declared, WithDrawOffers) and len(rules.game.positions) == 2


def allows_takebacks(rules: Rules) -> bool:
    return isinstance(rules.game, WithTakebacks) and len(rules.game.positions) == 2


def allows_first(rules: Rules) -> bool:
    return isinstance(rules.declared, WithFirst) and isinstance(rules.game, WithFirst)


def ranked_options(rules: Rules) -> list[str]:
    return list(rules.declared.ranked_options) if isinstance(rules.declared, WithOptions) else []


def options_schema(usual: Rules) -> dict[str, Any]:
    """A JSON Schema of a game's options, with the defaults of a table that chooses none."""
    options_type = _options_type(usual)
    (reference,), parts = msgspec.json.schema_components([options_type])
    schema = parts.pop(reference["$ref"].rpartition("/")[2])
    for name, default in msgspec.json.decode(usual.options or "{}").items():
        schema["properties"][name]["default"] = default
    schema.pop("description", None)
    return {**schema, "$defs": parts} if parts else schema


def _options_type(rules: Rules) -> type[TableOptions]:
    return rules.declared.options_type if isinstance(rules.declared, WithOptions) else TableOptions


def _complete_options(usual: Rules, given: Mapping[str, Any]) -> str | None:
    """All of a table's options as JSON, so that a later change of a default leaves it alone."""
    game, options_type = usual.declared, _options_type(usual)
    known = options_type.__struct_encode_fields__
    for name in given:
        if name not in known:
            expected = f"one of: {', '.join(known)}" if known else "none for this game"
            raise invalid(f"options.{name[:64]}", f"Unknown option. Expected {expected}")
    if not isinstance(game, WithOptions):
        return None
    defaults = game.default_options(convert(given, options_type, "options"))
    return msgspec.json.encode(convert({**defaults, **given}, options_type, "options")).decode()


def _check_player_count(usual: Rules, count: int | None, ranked: bool) -> None:
    game, counts = usual.declared, usual.player_counts
    if count is None:
        return
    if not isinstance(game, WithPlayerCounts):
        raise invalid("players", f"This game is always for {counts[0]}, so leave this out")
    if count not in counts:
        raise invalid("players", f"Expected one of: {', '.join(map(str, counts))}")
    if ranked and count not in (counts[0], *game.ranked_counts):
        raise invalid("players", f"A table of {count} cannot be ranked")


def _check_ranked(rules: Rules, usual: Rules, terms: Terms) -> None:
    if terms.casual:
        raise invalid("casual", "A casual table cannot be ranked")
    if terms.takebacks:
        raise invalid("takebacks", "A ranked table has no takebacks")
    chosen, defaults = (msgspec.json.decode(each.options or "{}") for each in (rules, usual))
    for name in (*(terms.options or ()), *chosen):
        if chosen.get(name) != defaults.get(name) and name not in ranked_options(rules):
            raise invalid(f"options.{name}", "A ranked table must leave this at its default")


def _check_first(rules: Rules, position: int) -> None:
    if not allows_first(rules):
        raise invalid("first", "This game does not let a table choose who is first")
    if position not in (positions := rules.game.positions):
        raise invalid("first", f"Expected one of: {', '.join(map(str, positions))}")


def _check_clock(rules: Rules, terms: Terms) -> None:
    for name, limits in (("minutes", Minutes), ("increment", Increment)):
        if (value := getattr(terms, name)) is not None:
            convert(value, limits, name)
            if not rules.banked:
                raise invalid(name, "This game has a clock for each turn, and no bank")
