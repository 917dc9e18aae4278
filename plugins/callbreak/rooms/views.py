"""Builds the socket's messages from a room's table. Cards come only from the game's views."""

from msgspec.structs import astuple

from oyunhane.kernel import Attendance, Player, Snapshot, Table
from oyunhane.plugins.callbreak.cards import SEATS
from oyunhane.plugins.callbreak.rooms import room
from oyunhane.plugins.callbreak.rooms.messages import LastGame, Progress, RoomInfo, Seat, State
from oyunhane.plugins.callbreak.wire import PlayerView


def ms_left(deadline: int, now: int) -> int:
    return max(0, deadline - now)


def room_info(table: Table, player_id: str, now: int) -> RoomInfo:
    host, own, founders = (
        room.host_player(table),
        table.player(player_id),
        table.location == room.FOUNDERS,
    )
    starts_at = table.deadlines.get(room.AUTO_START)
    bench = [
        Seat(member.name, member.avatar, "human", Attendance.is_connected(table, member.id), False)
        for member in room.bench(table)
    ]
    return RoomInfo(
        code=table.location,
        is_public=room.is_public(table),
        status="finished" if table.status == "ended" else table.status,
        host_seat=host.position - 1 if host else None,
        you=own.position - 1 if own else None,
        seats=[_seat(table, player) if (player := table.at(seat + 1)) else None for seat in SEATS],
        auto_start_ms=ms_left(starts_at, now) if starts_at else None,
        founders=founders,
        bench=bench if founders else None,
        last_game=_last_game(table, player_id),
    )


def state(snapshot: Snapshot, position: int, now: int) -> State | None:
    table, view = snapshot.table, snapshot.view(position)
    if view is None or table.timing is None:
        return None
    ms, player = ms_left(table.timing.deadline_at, now), table.at(position)
    return State(
        view=PlayerView(*astuple(view)[: len(PlayerView.__struct_fields__)]),
        turn_ms_left=None if view.turn is None else ms,
        ready=table.state.ready,
        next_round_ms=ms if view.phase == "roundOver" else None,
        seq=room.seq(table),
        missed=player.timeouts if player else 0,
    )


def progress(snapshot: Snapshot) -> Progress | None:
    view = snapshot.view(None)
    if view is None:
        return None
    return Progress(view.round, view.phase, view.turn, view.bids, view.tricks, view.totals)


def _seat(table: Table, player: Player) -> Seat:
    if member := room.member_of(table, player.id):
        return Seat(member.name, member.avatar, "human", player.connected, player.automatic)
    return _bot(player.position)


def _bot(position: int) -> Seat:
    return Seat(f"Bot {position}", position, "bot", True, True)


def _last_game(table: Table, player_id: str) -> LastGame | None:
    played: tuple[room.Member | None, ...] = table.venue_data.lineup
    if table.status != "ended" or not played:
        return None
    then, now = ([each and each.id for each in humans] for humans in (played, room.lineup(table)))
    if then == now:
        return None
    seats = [
        Seat(each.name, each.avatar, "human", each.id in now, False) if each else _bot(seat + 1)
        for seat, each in enumerate(played)
    ]
    own = next((seat for seat in SEATS if then[seat] == now[seat] == player_id), None)
    return LastGame(seats, own)
