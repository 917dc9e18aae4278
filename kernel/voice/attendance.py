"""What leaving and absence mean at a voice table. All of it is pure."""

from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import TABLE_CONFLICT
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player

LOBBY_MS = 600_000
READABLE_MS = 300_000
GRACE_MS = 30_000
TOGETHER_MS = 5_000


def open_lobby(step: Step, user_id: str) -> None:
    step.schedule("lobby", step.now + LOBBY_MS)
    join(step, step.free_positions()[0], user_id)


def join(step: Step, position: int, user_id: str | None) -> None:
    """Seat an account, or with None a bot. The last position starts the game."""
    if step.table.status != "lobby":
        raise TABLE_CONFLICT("The table is not a lobby.")
    if user_id:
        step.seat(position, user_id)
    else:
        step.seat_bot(position)
    if not step.free_positions():
        step.unschedule("lobby")
        step.start()


def leave(step: Step, user_id: str) -> None:
    player = player_of(step, user_id)
    if step.table.status == "lobby":
        _give_up_position(step, player)
    else:
        step.end(Result.forfeit(player.position, "leave"))


def player_of(step: Step, user_id: str) -> Player:
    player = step.table.player(user_id)
    if player is None:
        raise TABLE_CONFLICT("You do not play at this table.")
    return player


def reconcile(step: Step, leaver: str | None = None) -> None:
    """Mark who has come back, and start a grace for whoever is absent.

    Only the `leaver`, who is known to have left, loses a position in a lobby at once. The server
    may have lost anyone else.
    """
    if step.table.status == "ended":
        return
    present = step.present()
    for player in step.table.humans:
        if player.id in present:
            if not player.connected:
                step.mark(player.position, connected=True)
                step.unschedule(_grace(player))
        elif player.id == leaver and step.table.status == "lobby":
            _give_up_position(step, player)
        elif player.connected:
            _start_grace(step, player, step.now)


def resume(step: Step, since: int) -> None:
    """After an outage the absent all have a full grace, in a lobby too."""
    present = step.present()
    for player in step.table.humans:
        if player.id not in present:
            _start_grace(step, player, since)
    reconcile(step)


def settle_deadline(step: Step, name: str, due_at: int) -> None:
    if name == "lobby":
        step.end(Result.canceled("abandoned"))
    elif name == "gone":
        step.close()
    else:
        _end_grace(step, next(p for p in step.table.humans if _grace(p) == name), due_at)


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
        _give_up_position(step, first)
    elif all(
        not player.connected
        and player.id not in present
        and table.deadlines.get(_grace(player), due_at) <= due_at + TOGETHER_MS
        for player in table.humans
    ):
        step.end(Result.canceled("abandoned"))
    else:
        step.end(Result.forfeit(first.position, "disconnect"))


def _give_up_position(step: Step, player: Player) -> None:
    step.unseat(player.position)
    step.unschedule(_grace(player))
    if not step.table.humans:
        step.end(Result.canceled("abandoned"))


def _start_grace(step: Step, player: Player, since: int) -> None:
    step.mark(player.position, connected=False)
    step.schedule(_grace(player), since + GRACE_MS)


def _grace(player: Player) -> str:
    return f"grace {player.position}"
