"""What the engine itself does to a table: judge an action, settle a deadline, move a bot."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from oyunhane.kernel.clock import Outage
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Action
from oyunhane.kernel.contract.results import RuleViolation
from oyunhane.kernel.errors import TABLE_CONFLICT, ApiError
from oyunhane.kernel.tables import bots, offers
from oyunhane.kernel.tables.rules import RESIGN
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.timing import resumed

Decoded = Action | str | None


def decode(snapshot: Snapshot, data: Mapping[str, Any]) -> Decoded:
    """The game's action, or the type of one of the engine's, or None for what the table lacks."""
    rules, kind = snapshot.rules, data["type"]
    if rules is None:
        return None
    if kind == RESIGN and rules.game.resignable:
        return RESIGN
    if offers.is_open_to(snapshot.table, kind):
        return str(kind)
    return rules.decode_action(data)


def accepts_version(table: Table, version: int) -> bool:
    """The current version, any that only offers followed, or any within a shared turn."""
    if version == table.version:
        return True
    shared_since = table.timing.shared_since if table.timing and table.on_turn else None
    starts = (shared_since, table.unmoved_since)
    return any(since is not None and since <= version <= table.version for since in starts)


def judge(step: Step, position: int, action: Decoded) -> None:
    """Play a player's own action, or raise the first refusal that applies."""
    if (player := step.table.at(position)) and player.automatic:
        step.venue.on_return(step, player)
    if step.table.status == "lobby":
        raise TABLE_CONFLICT("The game has not started.")
    if step.table.status == "ended":
        raise RuleViolation("game_over")
    if action is None:
        raise RuleViolation("unsupported_action")
    if not isinstance(action, str):
        step.act(position, action)
    elif player and player.out:
        raise RuleViolation("not_your_turn")
    elif action == RESIGN:
        step.concede(position, RESIGN)
    else:
        offers.negotiate(step, position, action)
        return
    _moved(step)


def too_late(table: Table, position: int) -> Exception:
    """The refusal for an action that came after a deadline had changed the table."""
    if table.status == "ended":
        return RuleViolation("game_over")
    if table.status == "playing" and position not in table.on_turn:
        return RuleViolation("not_your_turn")
    return TABLE_CONFLICT("The table changed before the action arrived. Read it again.")


def settle_deadline(step: Step) -> None:
    """Settle the earliest deadline, which the caller knows to be due."""
    due = step.table.deadline_at
    for name, at in step.table.deadlines.items():
        if at == due:
            step.unschedule(name)
            step.venue.on_deadline(step, name, at)
            return
    expire(step)
    _moved(step)


def expire(step: Step) -> None:
    """The clock ran out: a bank loses the game, and a single turn is played for its owner."""
    timing = step.table.timing
    assert timing
    turn = timing.turn
    if timing.on_banks:
        late = min(turn.positions, key=timing.banks.__getitem__)
        step.tell(Event("timeout", late))
        step.concede(late, "timeout")
        return
    for position in sorted(turn.positions) if turn.counts else ():
        player = step.table.at(position)
        if player and not player.automatic and position in step.table.on_turn:
            step.tell(Event("timeout", position))
            step.update_player(position, timeouts=player.timeouts + 1)
            step.venue.on_timeout(step, replace(player, timeouts=player.timeouts + 1))
            if not _in_turn(step.table, turn.number):
                return  # The game ended, or went on without them.
    step.play_out()
    if _in_turn(step.table, turn.number):
        raise RuntimeError("expire() did not move on to a new turn")


def move_bot(step: Step, think: bool) -> None:
    """Move the first automatic position on turn, at its level, or `normal` for a pooled one."""
    table, bot, snapshot = step.table, step.table.bot_on_turn, Snapshot(step.table, step.rules)
    assert bot and table.timing
    if not table.timing.turn.counts and not snapshot.actions(bot.position):
        expire(step)  # A turn with nothing to play can only run out.
    else:
        level = bots.level_on_loop(snapshot, bot.position, bot.level) if think else None
        decision = bots.decision_for(snapshot, bot.position, level, step.rng)
        if not think:
            decision = replace(decision, turn=replace(decision.turn, budget=0))
        step.act(bot.position, decision.make())
    _moved(step)


def move_bot_as_searched(step: Step, answer: Mapping[str, Any]) -> bool:
    """Play the answer of a search for the bot on turn, or return False if the rules refuse it."""
    bot = step.table.bot_on_turn
    assert step.rules and bot
    try:
        action = step.rules.decode_action(answer) if isinstance(answer.get("type"), str) else None
        if action is None:
            return False
        step.act(bot.position, action)
    except (ApiError, RuleViolation):
        return False
    _moved(step)
    return True


def hold(step: Step, since: int) -> None:
    """Stop the clocks of a game that cannot be read. `recover` starts them again."""
    step.table = replace(step.table, held_at=max(since, step.table.changed_at))


def end_only(step: Step, handler: Callable[[Step], object]) -> None:
    """A held table stays as it is, unless the handler ends it."""
    held = step.table
    handler(step)
    if step.table.status != "ended":
        step.table = held
        step.told.clear()


def recover(step: Step, outage: Outage) -> None:
    """A table can change between the last heartbeat and a crash, and then stopped only then."""
    table = step.table
    since = min(table.held_at or max(outage.began_at, table.changed_at), outage.ended_at)
    table = resumed(table, outage.ended_at - since, since)
    step.table = replace(table, outage=outage.number, held_at=None)
    step.venue.on_outage(step, outage.ended_at)


def forget(step: Step, player_id: str) -> None:
    players = [
        replace(p, deleted=True) if player_id in (p.id, p.replaces) else p
        for p in step.table.players
    ]
    step.table = replace(step.table, players=tuple(players))


def _in_turn(table: Table, number: int) -> bool:
    return table.status == "playing" and bool(table.timing and table.timing.turn.number == number)


def _moved(step: Step) -> None:
    if step.table.status == "playing":
        step.venue.on_move(step)
