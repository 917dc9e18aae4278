"""What sitting down, leaving and absence mean at a voice table. All of it is pure."""

from msgspec.structs import replace

from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import TABLE_CONFLICT
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player
from oyunhane.kernel.voice import casual, lobby
from oyunhane.kernel.voice.graces import grace_name, has_stand_ins, start_grace

READABLE_MS = 300_000
TOGETHER_MS = 5_000


def sit(step: Step, position: int, user_id: str) -> None:
    """Take a position of a lobby, or take one's own back from a stand-in."""
    player = step.table.player(user_id)
    if player and player.position == position and has_stand_ins(step.table) and not player.out:
        casual.take_back(step, player)
    else:
        lobby.join(step, position, user_id)


def leave(step: Step, user_id: str) -> None:
    player, table = player_of(step, user_id), step.table
    if table.status == "lobby":
        lobby.give_up_position(step, player)
    elif has_stand_ins(table) and not (player.out or table.held):
        casual.leave_to_bot(step, player)
    else:
        if not player.out:
            step.forfeit(player.position, "leave")
        if step.table.status == "playing":
            step.update_player(player.position, left=True)
    casual.review_pause(step)


def player_of(step: Step, user_id: str) -> Player:
    player = step.table.player(user_id)
    if player is None:
        raise TABLE_CONFLICT("You do not play at this table.")
    return player


def reconcile(step: Step, leaver: str | None = None) -> None:
    """Mark who has come back, and start a grace for whoever is absent.

    Only the `leaver`, who is known to have left, loses a position at once, and only in a lobby
    that is not casual. The server may have lost anyone else.
    """
    table = step.table
    if table.status == "ended":
        return
    present = step.present()
    for player in table.humans:
        if player.id in present:
            if not player.connected:
                step.mark(player.position, connected=True)
                step.unschedule(grace_name(player))
                casual.take_back(step, replace(player, connected=True))
        elif player.id == leaver and table.status == "lobby" and not table.terms.casual:
            lobby.give_up_position(step, player)
        elif player.connected:
            start_grace(step, player, step.now)
    lobby.start_if_full(step)
    casual.review_pause(step)


def resume(step: Step, since: int) -> None:
    """After an outage the absent all have a full grace, in a lobby too."""
    present = step.present()
    for player in step.table.humans:
        if player.id not in present:
            start_grace(step, player, since)
    reconcile(step)


def settle_deadline(step: Step, name: str, due_at: int) -> None:
    if name == lobby.DEADLINE:
        step.end(Result.canceled("abandoned"))
    elif name == "gone":
        step.close()
    elif name == casual.PAUSE_DEADLINE:
        reconcile(step)
        if step.table.paused_at is not None:
            step.end(Result.canceled("abandoned"))
    # The grace of a player who has gone out meanwhile ends in nothing.
    elif player := next((p for p in step.table.humans if grace_name(p) == name), None):
        if step.table.terms.casual:
            _end_casual_grace(step, player)
        else:
            _end_grace(step, player, due_at)


def keep_readable(step: Step) -> None:
    """An ended table stays readable for a while."""
    step.unschedule(*step.table.deadlines)
    step.schedule("gone", step.now + READABLE_MS)


def _end_grace(step: Step, first: Player, due_at: int) -> None:
    """Graces are equally long, so the first to end belongs to the player who left first."""
    present, table = step.present(), step.table
    if first.id in present:
        step.mark(first.position, connected=True)
    elif table.status == "lobby":
        lobby.give_up_position(step, first)
    elif not any(player.id in present for player in table.players) and all(
        not player.connected
        and table.deadlines.get(grace_name(player), due_at) <= due_at + TOGETHER_MS
        for player in table.humans
    ):
        step.end(Result.canceled("abandoned"))
    else:
        step.forfeit(first.position, "disconnect")


def _end_casual_grace(step: Step, player: Player) -> None:
    reconcile(step)
    table = step.table
    if table.paused_at is not None or any(p.connected for p in table.players if p.id == player.id):
        return
    if table.status == "lobby":
        lobby.give_up_position(step, player)
    elif has_stand_ins(table):
        casual.stand_in(step, player)
    else:
        step.forfeit(player.position, "disconnect")
