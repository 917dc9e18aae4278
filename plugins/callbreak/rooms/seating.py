"""Coming, going, sitting and starting. All of it is pure."""

from msgspec.structs import replace

from oyunhane.kernel import Player, Step, Table
from oyunhane.plugins.callbreak.cards import SEATS
from oyunhane.plugins.callbreak.rooms import room
from oyunhane.plugins.callbreak.rooms.room import FOUNDERS, NO_SPACE, REFUSED, Guest

MOST_FOUNDERS = 32


def require_space(table: Table, player_id: str) -> None:
    if room.guest_of(table, player_id):
        raise REFUSED("You are in this room already")
    if table.place == FOUNDERS:
        if len(room.guests(table)) >= MOST_FOUNDERS:
            raise NO_SPACE("The Founders lobby is full")
    elif table.status != "lobby" or not _has_free_seat(table):
        raise NO_SPACE()


def enter(step: Step, guest: Guest) -> None:
    require_space(step.table, guest.id)
    _set_guests(step, *room.guests(step.table), guest)
    if _has_free_seat(step.table):
        _sit(step, guest)
    if room.is_public(step.table) and not step.free_positions():
        deal(step)


def greet(step: Step, guest: Guest) -> None:
    """A `hello` can change a name and an avatar. A founder keeps the name that they entered by."""
    known = room.guest_of(step.table, guest.id)
    if known and step.table.place == FOUNDERS:
        guest = replace(guest, name=known.name)
    _set_guests(step, *(guest if each is known else each for each in room.guests(step.table)))
    step.set_room(replace(step.table.room, hellos=step.table.room.hellos + 1))


def remove(step: Step, player_id: str) -> None:
    """A running game goes on with a bot."""
    if player := step.table.player(player_id):
        step.unseat(player.position)
        if step.table.status == "playing":
            step.seat_bot(player.position)
    _set_guests(step, *(guest for guest in room.guests(step.table) if guest.id != player_id))
    step.unschedule(room.GRACE + player_id, room.OFFER + player_id)


def sit_out(step: Step, player_id: str) -> None:
    _require_founders_at_rest(step.table)
    position = seated(step.table, player_id).position
    step.unseat(position)
    reopen(step)


def sit_in(step: Step, guest: Guest) -> None:
    _require_founders_at_rest(step.table)
    if step.table.player(guest.id):
        raise REFUSED("You have a seat already")
    if not _has_free_seat(step.table):
        raise REFUSED("Every seat is taken")
    _sit(step, guest)


def start(step: Step, player_id: str) -> None:
    table = step.table
    player = seated(table, player_id)
    if table.status == "playing":
        raise REFUSED("The game has started already")
    if table.status == "ended":
        raise REFUSED("The game is over. The host can deal another")
    if player != room.host(table) and not room.is_public(table) and table.place != FOUNDERS:
        raise REFUSED("Only the host can start the game")
    deal(step)


def again(step: Step, player_id: str) -> None:
    if step.table.status != "ended":
        raise REFUSED("The game is not over")
    if seated(step.table, player_id) != room.host(step.table):
        raise REFUSED("Only the host can start another game")
    deal(step)


def deal(step: Step) -> None:
    _keep_seq(step)
    for position in step.free_positions():
        step.seat_bot(position)
    step.start()


def reopen(step: Step) -> None:
    """Make a finished room a lobby, which has no bots and keeps no seat for the absent."""
    _keep_seq(step)
    step.reopen()
    for player in step.table.players:
        if player.automatic:
            remove(step, player.id)


def seated(table: Table, player_id: str) -> Player:
    player = table.player(player_id)
    if player is None:
        raise REFUSED("You are on the bench")
    return player


def _sit(step: Step, guest: Guest) -> None:
    reopen(step)
    step.seat(step.free_positions()[0], guest.id)
    _set_guests(step, *(other for other in room.guests(step.table) if other.id != guest.id), guest)


def _has_free_seat(table: Table) -> bool:
    staying = [player for player in table.players if not player.automatic]
    return table.status != "playing" and len(staying) < len(SEATS)


def _require_founders_at_rest(table: Table) -> None:
    if table.place != FOUNDERS:
        raise REFUSED("Only the Founders lobby has a bench")
    if table.status == "playing":
        raise REFUSED("Seats cannot change during a game")


def _keep_seq(step: Step) -> None:
    """So that a late copy of a move can never fit the next game."""
    step.set_room(replace(step.table.room, earlier_seq=room.seq(step.table)))


def _set_guests(step: Step, *guests: Guest) -> None:
    step.set_room(replace(step.table.room, guests=guests))
