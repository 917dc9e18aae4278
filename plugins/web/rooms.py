"""The private room that the page opens for each game with friends or bots."""

from typing import Annotated

from msgspec import Struct

from oyunhane.kernel import FEATURE_DISABLED, Bucket, Host, User, invalid, is_blank, matching, route

OPEN = Bucket("web:rooms", 20, 60)
DAILY = Bucket("web:rooms:daily", 500, 86_400)


class NewPrivateRoom(Struct):
    name: Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,100}", "1 to 100 characters on a line")]


class PrivateRoom(Struct):
    guild_id: str
    channel_id: str


class Rooms:
    def __init__(self, host: Host) -> None:
        self._host = host

    @route("POST", "/web/rooms", OPEN, quota=DAILY, errors=[FEATURE_DISABLED])
    def open_private_room(self, user: User, body: NewPrivateRoom) -> PrivateRoom:
        """Open a temporary room with one table, which the caller owns."""
        if is_blank(body.name):
            raise invalid("name", "Expected at least one visible character")
        rooms = self._host.service("private_rooms")
        if rooms is None:
            raise FEATURE_DISABLED("Private rooms need the plugin `guilds`.")
        return PrivateRoom(*rooms.open(user.id, body.name))
