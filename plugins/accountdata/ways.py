"""An account's ways in: its password, and whatever plugins answer to `ways_in`."""

from functools import partial
from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec import Struct

from oyunhane.kernel import (
    Bucket,
    ErrorCode,
    Host,
    PasswordAttempt,
    User,
    WayIn,
    matching,
    route,
    timestamp,
)
from oyunhane.plugins.accountdata.guests import has_something_to_lose

UNKNOWN_WAY = ErrorCode(404, "UNKNOWN_WAY_IN", "The account has no such way in.")
LAST_WAY = ErrorCode(
    409, "LAST_WAY_IN", "Without this, nobody could sign in again. Send even_if_last to remove it."
)
READ = Bucket("user:ways:read", 60, 60)
REMOVE = Bucket("user:ways:remove", 10, 60)

WayId = Annotated[str, matching("[0-9a-f]{32}", "the ID of a way in")]


class ListedWay(Struct):
    """The password has no `plugin`, and its `name` is the email that goes with it."""

    id: str
    plugin: str | None
    kind: str
    name: str
    created_at: str | None
    works: bool


class WayList(Struct):
    """An account is `at_risk` if it has no way in that works, and something to lose."""

    ways: list[ListedWay]
    has_password: bool
    at_risk: bool


class WayRemoval(Struct):
    current_password: PasswordAttempt = ""
    even_if_last: bool = False


class WayRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host

    @route("GET", "/v1/users/@me/ways-in", READ)
    def list_ways_in(self, user: User) -> WayList:
        """Everything with which the caller can sign in again."""
        ways = [
            ListedWay(id_, plugin, way.kind, way.name, _when(way), way.works)
            for id_, (plugin, way) in self._ways(user).items()
        ]
        at_risk = not any(way.works for way in ways) and has_something_to_lose(self._host, user)
        return WayList(ways, self._host.accounts.has_password(user.id), at_risk)

    @route("DELETE", "/v1/users/@me/ways-in/{way_id}", REMOVE, errors=[UNKNOWN_WAY, LAST_WAY])
    def remove_way_in(self, user: User, way_id: WayId, body: WayRemoval) -> None:
        """Remove a way in. This needs the password if there is one, and signs no device out."""
        with self._host.accounts.confirmed(user, body.current_password):
            ways = self._ways(user)
            if way_id not in ways:
                raise UNKNOWN_WAY()
            working = [id_ for id_, (_, way) in ways.items() if way.works]
            if working == [way_id] and not body.even_if_last:
                raise LAST_WAY()
            _, way = ways[way_id]
            way.remove()

    def _ways(self, user: User) -> dict[str, tuple[str | None, WayIn]]:
        """Each with its plugin, by an ID that is fit for a path."""
        accounts = self._host.accounts
        found: list[tuple[str | None, WayIn]] = []
        if user.email and accounts.has_password(user.id):
            remove = partial(accounts.remove_password, user.id)
            found.append((None, WayIn("password", "", user.email, None, remove)))
        for plugin, ways in sorted(self._host.gather("ways_in", user=user).items()):
            found += [(plugin, way) for way in ways]
        return {_id(plugin, way): (plugin, way) for plugin, way in found}


def _id(plugin: str | None, way: WayIn) -> str:
    return sha256(msgspec.json.encode([plugin, way.kind, way.id])).hexdigest()[:32]


def _when(way: WayIn) -> str | None:
    return None if way.created_at is None else timestamp(way.created_at)
