"""Themes, and choosing a seat."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.errors import FEATURE_DISABLED, TABLE_CONFLICT, ErrorCode
from oyunhane.kernel.routes.paths import ACCESS_ERRORS, CHANNEL
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.connections import NOT_IN_VOICE, check_voice
from oyunhane.kernel.voice.objects import ConnectionId
from oyunhane.kernel.voice.room import Room
from oyunhane.kernel.voice.themes import Layout
from oyunhane.kernel.wire.declarations import Bucket, compressed, route

SEAT_UNKNOWN = ErrorCode(400, "VOICE_SEAT_UNKNOWN", "This room has no such lounge or watch seat.")
SEAT_TAKEN = ErrorCode(409, "VOICE_SEAT_TAKEN", "Someone else sits there.")


class SeatChoice(Struct):
    """A null seat stands up."""

    connection_id: ConnectionId
    seat: Annotated[str, Meta(max_length=64)] | None


class Seat(Struct):
    seat: str | None


class ThemeList(Struct):
    default: str
    themes: dict[str, Layout]


class SeatRoutes:
    def __init__(self, access: Access) -> None:
        self._access = access

    @compressed
    @route("GET", "/v1/room-themes", Bucket("room_themes:read", 30, 10))
    def list_themes(self) -> ThemeList:
        """The slots and seats of each theme, and the one that a null `room_theme` means."""
        return ThemeList(self._access.rooms.default_theme(), dict(self._access.rooms.layouts))

    @route(
        "PUT",
        CHANNEL + "/voice-seat",
        Bucket("voice:seat::channel_id", 20, 10),
        errors=[*ACCESS_ERRORS, NOT_IN_VOICE, SEAT_UNKNOWN, SEAT_TAKEN, TABLE_CONFLICT],
    )
    def take_seat(self, user: User, channel_id: Snowflake, body: SeatChoice) -> Seat:
        """Move to a lounge or watch seat.

        An account has one seat in a channel. It takes the first free lounge seat on arriving, on
        leaving a table, and when a new theme lacks its seat. A player cannot move.
        """
        access, seat = self._access, body.seat
        if not access.switches.current.voice_room.rooms_enabled:
            raise FEATURE_DISABLED("Rooms are switched off.")
        guild, channel, member = access.guilds.channel(channel_id, user.id)
        check_voice(guild, channel, member)
        if not access.connections.holds(user.id, channel_id, body.connection_id):
            raise NOT_IN_VOICE()
        layout = access.rooms.layout(channel)
        if seat not in (None, *layout.lounge_seats, *layout.watch_seats):
            raise SEAT_UNKNOWN()
        if access.rooms.own_seat(user.id, channel_id):
            raise TABLE_CONFLICT("A player keeps their table seat.")

        def sit(room: Room) -> Room:
            if user.id not in room.seats:
                raise NOT_IN_VOICE()
            if seat and seat != room.seats[user.id] and seat in room.seats.values():
                raise SEAT_TAKEN()
            return room.with_seat(user.id, seat)

        access.rooms.edit(guild, channel_id, sit)
        return Seat(seat)
