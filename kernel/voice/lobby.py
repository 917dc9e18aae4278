"""Filling the lobby of a voice table, and what its host may do. All of it is pure."""

from msgspec.structs import replace

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.errors import TABLE_CONFLICT, invalid
from oyunhane.kernel.guilds.guild import MISSING_PERMISSIONS
from oyunhane.kernel.tables.attendance import Attendance
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.voice.table_data import data_of, host_of

DEADLINE = "lobby"


def check_reservations(
    reserved: dict[int, str], positions: tuple[int, ...], opener: str | None
) -> None:
    placed = {opener}
    for position, user_id in reserved.items():
        if position not in (positions[1:] if opener else positions):
            fault = "The opener sits there" if position in positions else "No such position"
            raise invalid(f"reserved.{position}", fault)
        if user_id in placed:
            raise invalid(f"reserved.{position}", "That account has a position already")
        placed.add(user_id)


def open_lobby(step: Step, user_id: str) -> None:
    step.schedule(DEADLINE, step.now + data_of(step.table).lobby_ms)
    join(step, step.free_positions()[0], user_id)


def join(step: Step, position: int, user_id: str | None, level: Level = "normal") -> None:
    """Seat an account, or with None a bot. Who sits elsewhere gives up their reservation."""
    _check_lobby(step)
    data, reserved = data_of(step.table), step.table.terms.reserved or {}
    if user_id in data.removed:
        raise TABLE_CONFLICT("The host has removed you from this table.", reason="removed")
    if reserved.get(position, user_id) != user_id:
        raise TABLE_CONFLICT("That position is reserved.", reason="reserved")
    if data.may_stand_empty and position not in reserved and user_id in reserved.values():
        raise TABLE_CONFLICT("Another position is reserved for you.", reason="reserved")
    if user_id is None:
        step.seat_bot(position, level)
    else:
        step.seat(position, user_id)
        if position not in reserved:
            _drop_reservation(step, user_id)
        if data.has_host:
            earlier = [id_ for id_ in data.seniority if id_ != user_id and step.table.player(id_)]
            step.set_venue_data(replace(data, seniority=(*earlier, user_id)))
    start_if_full(step)


def keeps_chairs(table: Table) -> bool:
    """Whether its lobby waits for someone who has dropped out."""
    return bool(table.terms.casual or table.terms.grace_seconds)


def start_if_full(step: Step) -> None:
    """A lobby that keeps chairs also waits until every person is connected."""
    table = step.table
    if table.status != "lobby" or step.rules is None or step.free_positions():
        return
    if not keeps_chairs(table) or all(player.connected for player in table.humans):
        step.unschedule(DEADLINE)
        step.start()


def close_unfilled(step: Step) -> None:
    """A lobby's time is up. Its plugin may have said what follows for those who are missing."""
    table, unfilled = step.table, data_of(step.table).unfilled
    here = {player.position for player in table.humans if player.connected}
    missing = sorted((table.terms.reserved or {}).keys() - here)
    if unfilled == "bot" and here:
        step.table = replace(table, ranked=False)
        for position in step.free_positions():
            step.seat_bot(position)
        step.start()
    elif unfilled == "forfeit" and missing:
        result = Result.forfeit(missing[0], "no_show")
        step.end(replace(result, losers=tuple(missing)) if len(missing) > 1 else result)
    else:
        step.end(Result.canceled("abandoned"))


def give_up_position(step: Step, player_id: str) -> None:
    if player := step.table.player(player_id):
        step.unseat(player.position)
    Attendance.end_wait(step, player_id)
    if not (step.table.humans or data_of(step.table).may_stand_empty):
        step.end(Result.canceled("abandoned"))


def remove_player(step: Step, host_id: str, position: int) -> None:
    if not step.table.terms.casual:
        raise TABLE_CONFLICT("Players can be removed only at a casual table.")
    _check_host(step, host_id)
    player, data = step.table.at(position), data_of(step.table)
    if player is None or player.id == host_id:
        raise TABLE_CONFLICT("There is no other player at that position.")
    if not player.bot:
        step.set_venue_data(replace(data, removed=(*data.removed, player.id)))
        _drop_reservation(step, player.id)
    give_up_position(step, player.id)


def lift_reservation(step: Step, host_id: str, position: int) -> None:
    user_id = (step.table.terms.reserved or {}).get(position)
    if user_id is None:
        raise TABLE_CONFLICT("That position is not reserved.")
    _check_host(step, host_id)
    _drop_reservation(step, user_id)


def _drop_reservation(step: Step, user_id: str) -> None:
    if reserved := step.table.terms.reserved:
        kept = {position: id_ for position, id_ in reserved.items() if id_ != user_id}
        step.table = replace(step.table, terms=replace(step.table.terms, reserved=kept))


def _check_host(step: Step, user_id: str) -> None:
    if host_of(step.table) != user_id:
        raise MISSING_PERMISSIONS("Only the table's host may do this.")
    _check_lobby(step)


def _check_lobby(step: Step) -> None:
    if step.table.status != "lobby":
        raise TABLE_CONFLICT("The table is not a lobby.")
