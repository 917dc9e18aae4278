"""Which levels of bot a game offers, and what the bot on turn is told."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from oyunhane.kernel.contract.bots import BotTurn, Decision, Level, WithBotLevels
from oyunhane.kernel.errors import invalid
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.snapshot import Snapshot

Command = Sequence[str]

LEVELS: tuple[Level, ...] = get_args(Level)


def offered(rules: Rules, engine: Command = ()) -> list[Level]:
    """From the weakest to the strongest."""
    usable = {name for name, level in rules.bot_levels.items() if engine or not level.engine}
    return [name for name in LEVELS if name in usable or name == "normal"]


def check_offered(rules: Rules, level: str, engine: Command) -> None:
    retired = rules.declared.retired_levels if isinstance(rules.declared, WithBotLevels) else ()
    if level not in (levels := offered(rules, engine)) and level not in retired:
        raise invalid("level", f"Expected a level that this game has here: {', '.join(levels)}")


def decision_for(
    snapshot: Snapshot, position: int, asked: Level | None, rng: Random, engine: Command = ()
) -> Decision:
    """What a bot of this level, or with None the game's plain bot, may know of its move.

    A level that is no longer offered gives way to the strongest below it.
    """
    rules, state = snapshot.rules, snapshot.table.state
    assert rules
    game, view = rules.game, snapshot.view(position)
    level = asked and _listed_level(snapshot, position, asked, engine)
    if level is None:
        return Decision(
            game,
            BotTurn(level="normal", position=position, view=view, rng=rng, budget=game.bot_budget),
        )
    # The real state and random source stay behind.
    listed, own_rng = rules.bot_levels[level], Random(rng.getrandbits(64))
    deals = (game.redeal(state, position, own_rng) for _ in range(listed.deals))
    turn = BotTurn(
        level=level,
        position=position,
        view=view,
        rng=own_rng,
        budget=listed.budget,
        deals=[deal for deal in deals if deal is not None],
        engine=engine if listed.engine else (),
    )
    return Decision(game, turn, listed=True)


def is_pooled(snapshot: Snapshot, position: int, asked: Level, engine: Command = ()) -> bool:
    """Whether this move would take too long for the event loop."""
    assert snapshot.rules
    level = _listed_level(snapshot, position, asked, engine)
    listed = level and snapshot.rules.bot_levels[level]
    return bool(listed and (listed.pooled or listed.engine))


def level_on_loop(snapshot: Snapshot, position: int, asked: Level) -> Level | None:
    """The level that moves when there is no answer from the pool, or None for the plain bot."""
    levels: tuple[Level, ...] = (asked, "normal")
    return next((level for level in levels if not is_pooled(snapshot, position, level)), None)


def _listed_level(snapshot: Snapshot, position: int, asked: Level, engine: Command) -> Level | None:
    rules, timing = snapshot.rules, snapshot.table.timing
    assert rules and timing
    if not rules.bot_levels or timing.turn.intermission:
        return None
    if not timing.turn.counts and not snapshot.actions(position):
        return None
    weaker = [name for name in offered(rules, engine) if LEVELS.index(name) <= LEVELS.index(asked)]
    return weaker[-1] if weaker and weaker[-1] in rules.bot_levels else None


def pooled_decision(snapshot: Snapshot, rng: Random, engine: Command = ()) -> Decision | None:
    """The move of the bot on turn, if its level is one that must search in another process."""
    bot = snapshot.table.bot_on_turn
    if bot and is_pooled(snapshot, bot.position, bot.level, engine):
        return decision_for(snapshot, bot.position, bot.level, rng, engine)
    return None
