"""Sitting down, leaving and absence at a voice table, plain or casual. All of it is pure."""

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.options import NO_TERMS
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import TABLE_CONFLICT
from oyunhane.kernel.tables.attendance import Attendance
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.voice import lobby
from oyunhane.kernel.voice.table_data import data_of

READABLE_MS = 300_000
GRACE_MS = 30_000
LONG_GRACE_MS = 300_000

PLAIN = Attendance(vacate=lobby.give_up_position, grace_ms=GRACE_MS)


def policy_of(table: Table) -> Attendance:
    """In a casual game of more than two, a bot soon plays for whoever is away."""
    casual, chosen = table.terms.casual, table.terms.grace_seconds
    if not (casual or chosen):
        return PLAIN
    stand_ins = bool(casual and table.status == "playing" and len(table.players) > 2)
    grace_ms = chosen * 1000 if chosen else GRACE_MS
    return Attendance(
        vacate=lobby.give_up_position,
        grace_ms=LONG_GRACE_MS if casual and not stand_ins else grace_ms,
        stand_ins=stand_ins,
        timeouts="strict" if stand_ins and not chosen else "lenient",
        pause_ms=data_of(table).pause_ms if casual else None,
    )


def sit(step: Step, position: int, user_id: str) -> None:
    """Take a position of a lobby, or take one's own back from a stand-in."""
    player, policy = step.table.player(user_id), policy_of(step.table)
    if player and player.position == position and policy.stand_ins and not player.out:
        policy.take_back(step, player)
    else:
        lobby.join(step, position, user_id)


def leave(step: Step, user_id: str) -> None:
    player, table, policy = player_of(step, user_id), step.table, policy_of(step.table)
    if table.status == "lobby":
        lobby.give_up_position(step, user_id)
    elif policy.stand_ins and not (player.out or table.held):
        _leave_to_bot(step, player)
    else:
        if not player.out:
            step.forfeit(player.position, "leave")
        if step.table.status == "playing":
            step.update_player(player.position, left=True)
    policy.review_pause(step)


def note_removal(step: Step, user_id: str) -> None:
    """Mark a player who may no longer enter the room. Their grace runs as anyone's does."""
    player, table = step.table.player(user_id), step.table
    if player and table.status == "playing" and table.terms != NO_TERMS:
        step.update_player(player.position, removed=True)


def player_of(step: Step, user_id: str) -> Player:
    player = step.table.player(user_id)
    if player is None:
        raise TABLE_CONFLICT("You do not play at this table.")
    return player


def reconcile(step: Step, leaver: str | None = None) -> None:
    """Match the table to who is in voice.

    Only the `leaver`, who is known to have left, loses a position at once, and only in a lobby
    that keeps no chairs. The server may have lost anyone else.
    """
    table = step.table
    gives_up = table.status == "lobby" and not lobby.keeps_chairs(table)
    if leaver and gives_up and table.player(leaver) and leaver not in step.present():
        lobby.give_up_position(step, leaver)
    policy_of(table).review(step)
    lobby.start_if_full(step)


def settle_deadline(step: Step, name: str, due_at: int) -> None:
    if name == lobby.DEADLINE:
        lobby.close_unfilled(step)
    elif name == "gone":
        step.close()
    else:
        policy_of(step.table).on_deadline(step, name, due_at)
        lobby.start_if_full(step)


def keep_readable(step: Step) -> None:
    """An ended table stays readable for a while."""
    step.unschedule(*step.table.deadlines)
    step.schedule("gone", step.now + READABLE_MS)


def _leave_to_bot(step: Step, player: Player) -> None:
    """Give a person's position to a bot for good, or end the game if they were the last."""
    if all(other.bot or other.left or other.id == player.id for other in step.table.players):
        step.end(Result.canceled("abandoned"))
        return
    Attendance.end_wait(step, player.id)
    bot = {"id": step.new_id(), "bot": True, "automatic": True, "connected": True}
    step.update_player(player.position, **bot, timeouts=0, removed=False, replaces=player.id)
    step.tell(Event("left", player.position))
