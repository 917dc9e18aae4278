"""Which levels of bot a game offers, and what the bot on turn is told."""

import shlex
from collections.abc import Mapping, Sequence
from random import Random
from shutil import which
from typing import get_args

from oyunhane.kernel.contract.bots import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.kernel.errors import StartError, invalid
from oyunhane.kernel.tables.rules import Catalog, Rules
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Player, Table

Command = Sequence[str]

LEVELS: tuple[Level, ...] = get_args(Level)


def read_engines(configured: Mapping[str, str], catalog: Catalog) -> dict[str, Command]:
    """The operator's command for each kind of game, checked."""
    engines: dict[str, Command] = {}
    for kind, line in configured.items():
        key, rules = f"bots.engines.{kind}", catalog.current.get(kind)
        if rules is None or not any(level.engine for level in _declared(rules).values()):
            raise StartError(f"{key}: no enabled game of that name can use an engine")
        try:
            engines[kind] = command = shlex.split(line)
        except ValueError as error:
            raise StartError(f"{key}: {error}") from None
        if not (command and which(command[0])):
            raise StartError(f"{key}: {line!r} is not a program that can be run")
    return engines


def offered(rules: Rules, engine: Command = ()) -> list[Level]:
    """From the weakest to the strongest."""
    usable = {name for name, level in _declared(rules).items() if engine or not level.engine}
    return [name for name in LEVELS if name in usable or name == "normal"]


def check_offered(rules: Rules, level: str, engine: Command) -> None:
    if level not in (levels := offered(rules, engine)):
        raise invalid("level", f"Expected a level that this game has here: {', '.join(levels)}")


def bot_on_turn(table: Table) -> Player:
    return next(p for p in table.players if p.automatic and p.position in table.on_turn)


def level_for(
    snapshot: Snapshot, position: int, asked: Level, engine: Command = ()
) -> Level | None:
    """The level that plays this turn, or None for `Game.bot`.

    One that is no longer offered gives way to the strongest below it.
    """
    rules, timing = snapshot.rules, snapshot.table.timing
    assert rules and timing
    declared = _declared(rules)
    if not declared or timing.turn.intermission:
        return None
    if not timing.turn.counts and not snapshot.actions(position):
        return None
    weaker = [name for name in offered(rules, engine) if LEVELS.index(name) <= LEVELS.index(asked)]
    return weaker[-1] if weaker and weaker[-1] in declared else None


def is_pooled(rules: Rules, level: Level) -> bool:
    declared = _declared(rules)[level]
    return declared.pooled or declared.engine


def prepare_turn(
    snapshot: Snapshot, position: int, level: Level, rng: Random, engine: Command = ()
) -> tuple[WithBotLevels, BotTurn]:
    """The game and what its bot may know. The real state and random source stay behind."""
    rules = snapshot.rules
    assert rules and rules.bots
    declared, own_rng = rules.bots.bot_levels[level], Random(rng.getrandbits(64))
    state = snapshot.table.state
    deals = (rules.game.redeal(state, position, own_rng) for _ in range(declared.deals))
    return rules.bots, BotTurn(
        level=level,
        position=position,
        view=snapshot.view(position),
        rng=own_rng,
        budget=declared.budget,
        deals=[deal for deal in deals if deal is not None],
        engine=engine if declared.engine else (),
    )


def _declared(rules: Rules) -> Mapping[Level, BotLevel]:
    return rules.bots.bot_levels if rules.bots else {}
