"""Pure steps for entering and leaving a room, changing seats and starting a game."""

from msgspec.structs import replace

from oyunhane.kernel import Attendance, Player, Step, Table
from oyunhane.plugins.callbreak.cards import SEATS
from oyunhane.plugins.callbreak.rooms import room
from oyunhane.plugins.callbreak.rooms.room import FOUNDERS, NO_SPACE, REFUSED, Member

MAX_FOUNDERS = 32


def require_space(table: Table, player_id: str) -> None:
    if room.member_of(table, player_id):
        raise REFUSED("You are in this room already")
    if table.location == FOUNDERS:
        if len(room.members(table)) >= MAX_FOUNDERS:
            raise NO_SPACE("The Founders lobby is full")
    elif room.is_private(table) and table.status == "ended":
        if len(room.members(table)) >= len(SEATS):
            raise NO_SPACE()
    elif table.status != "lobby" or not _has_free_seat(table):
        raise NO_SPACE()


def enter(step: Step, member: Member) -> None:
    require_space(step.table, member.id)
    _set_members(step, *room.members(step.table), member)
    if room.is_private(step.table) and step.table.status == "ended":
        _sit_for_next_game(step, member)
    elif _has_free_seat(step.table):
        _sit(step, member)
    if room.is_public(step.table) and not step.free_positions():
        start_game(step)


def apply_hello(step: Step, member: Member) -> None:
    """A `hello` can change a name and an avatar. A founder keeps the name from `founders`."""
    known = room.member_of(step.table, member.id)
    if known and step.table.location == FOUNDERS:
        member = replace(member, name=known.name)
    _set_members(step, *(member if each is known else each for each in room.members(step.table)))
    step.set_venue_data(replace(step.table.venue_data, hellos=step.table.venue_data.hellos + 1))


def remove(step: Step, player_id: str) -> None:
    """In a running game, a bot takes the seat."""
    if player := step.table.player(player_id):
        step.unseat(player.position)
        if step.table.status == "playing":
            step.seat_bot(player.position)
    _set_members(step, *(member for member in room.members(step.table) if member.id != player_id))
    Attendance.end_wait(step, player_id)
    step.unschedule(room.OFFER + player_id)


def sit_out(step: Step, player_id: str) -> None:
    _require_founders_between_games(step.table)
    position = seated(step.table, player_id).position
    step.unseat(position)
    reopen(step)


def sit_in(step: Step, member: Member) -> None:
    _require_founders_between_games(step.table)
    if step.table.player(member.id):
        raise REFUSED("You have a seat already")
    if not _has_free_seat(step.table):
        raise REFUSED("Every seat is taken")
    _sit(step, member)


def start(step: Step, player_id: str) -> None:
    table = step.table
    player = seated(table, player_id)
    if table.status == "playing":
        raise REFUSED("The game has started already")
    if table.status == "ended":
        raise REFUSED("The game is over. The host can deal another")
    if room.is_private(table) and player != room.host_player(table):
        raise REFUSED("Only the host can start the game")
    start_game(step)


def again(step: Step, player_id: str) -> None:
    if step.table.status != "ended":
        raise REFUSED("The game is not over")
    if seated(step.table, player_id) != room.host_player(step.table):
        raise REFUSED("Only the host can start another game")
    start_game(step)


def start_game(step: Step) -> None:
    _carry_seq_over(step)
    for position in step.free_positions():
        step.seat_bot(position)
    step.start()


def note_lineup(step: Step) -> None:
    """A result belongs to those who played, whoever takes their seats afterwards."""
    step.set_venue_data(replace(step.table.venue_data, lineup=room.lineup(step.table)))


def reopen(step: Step) -> None:
    """Turn a finished room into a lobby. This frees the seats of bots and of absent players."""
    _carry_seq_over(step)
    step.reopen()
    for player in step.table.players:
        if player.automatic:
            remove(step, player.id)


def seated(table: Table, player_id: str) -> Player:
    player = table.player(player_id)
    if player is None:
        raise REFUSED("You are on the bench")
    return player


def _sit(step: Step, member: Member) -> None:
    reopen(step)
    step.seat(step.free_positions()[0], member.id)
    _set_members(
        step, *(other for other in room.members(step.table) if other.id != member.id), member
    )


def _sit_for_next_game(step: Step, member: Member) -> None:
    """The room stays finished, so the others keep its scores until the host's `again`."""
    if not step.free_positions():
        step.unseat(next(player.position for player in step.table.players if player.bot))
    step.seat(step.free_positions()[0], member.id)


def _has_free_seat(table: Table) -> bool:
    staying = [player for player in table.players if not player.automatic]
    return table.status != "playing" and len(staying) < len(SEATS)


def _require_founders_between_games(table: Table) -> None:
    if table.location != FOUNDERS:
        raise REFUSED("Only the Founders lobby has a bench")
    if table.status == "playing":
        raise REFUSED("Seats cannot change during a game")


def _carry_seq_over(step: Step) -> None:
    """`seq` goes on rising across games, so a late copy of a move never matches the next one."""
    step.set_venue_data(replace(step.table.venue_data, earlier_seq=room.seq(step.table)))


def _set_members(step: Step, *members: Member) -> None:
    step.set_venue_data(replace(step.table.venue_data, members=members))
