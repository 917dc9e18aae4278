"""The routes."""

from typing import Literal, cast

from msgspec import Raw

from oyunhane.kernel import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    ApiError,
    Bucket,
    ErrorCode,
    Host,
    Request,
    Snowflake,
    User,
    route,
)
from oyunhane.plugins.lobby.calls import call_partner
from oyunhane.plugins.lobby.entries import Entry
from oyunhane.plugins.lobby.halls import Halls
from oyunhane.plugins.lobby.listing import Body, Listing
from oyunhane.plugins.lobby.matcher import BANNED, Matcher
from oyunhane.plugins.lobby.matches import Matches
from oyunhane.plugins.lobby.no_shows import NoShows
from oyunhane.plugins.lobby.pairing import has_pairs
from oyunhane.plugins.lobby.partners import NOT_FRIENDS, invitations
from oyunhane.plugins.lobby.queue import CONFLICT, Queue, describe
from oyunhane.plugins.lobby.wire import (
    EntryStatus,
    HallList,
    Overview,
    QueueRequest,
    QueueStatus,
    WaitId,
)

UNKNOWN_HALL = ErrorCode(404, "UNKNOWN_CHANNEL", "There is no such hall.")

READ = Bucket("lobby:read", 300, 10)
JOIN = Bucket("lobby:join", 20, 60)
QUEUE = Bucket("lobby:queue", 30, 60)
LEAVE = Bucket("lobby:leave", 30, 60)
QUEUE_A_DAY = Bucket("lobby:queue:daily", 1_000, 86_400)


def is_public(host: Host) -> bool:
    """The halls need no credential while anyone may register, since anyone could get one."""
    return host.registration is True


def listing_routes(host: Host, listing: Listing) -> object:
    credential: Literal["none", "user"] = "none" if is_public(host) else "user"

    class ListingRoutes:
        @route("GET", "/v1/lobby", READ, credential=credential, etag=True)
        def list_halls(self, request: Request) -> HallList:
            """The halls, with their open tables."""
            return cast(HallList, _ready(listing.body(), request))

        @route("GET", "/v1/lobby/overview", READ, credential=credential, etag=True)
        def get_lobby_overview(self, request: Request) -> Overview:
            """For a home page: some people, tables to join or watch, and what others wait for."""
            return cast(Overview, _ready(listing.overview(), request))

    return ListingRoutes()


def _ready(body: Body, request: Request) -> Raw:
    """The reply as it was encoded, unless the client has it already."""
    request.revalidate(body.tag)
    return Raw(body.data)


class QueueRoutes:
    def __init__(
        self,
        host: Host,
        halls: Halls,
        queue: Queue,
        matches: Matches,
        matcher: Matcher,
        no_shows: NoShows,
    ) -> None:
        self._host = host
        self._halls = halls
        self._queue = queue
        self._matches = matches
        self._matcher = matcher
        self._no_shows = no_shows

    @route("PUT", "/v1/lobby/halls/{channel_id}/members/@me", JOIN, errors=[UNKNOWN_HALL, BANNED])
    def join_hall(self, user: User, channel_id: Snowflake) -> None:
        """Join the guild of the halls, with no invite."""
        if not self._halls.includes(channel_id):
            raise UNKNOWN_HALL()
        self._host.site_guilds.add_member(self._halls.guild_id, user.id)

    @route(
        "PUT",
        "/v1/lobby/queue",
        QUEUE,
        errors=[CONFLICT, BANNED, FEATURE_DISABLED, NOT_ELIGIBLE, NOT_FRIENDS],
        quota=QUEUE_A_DAY,
    )
    def join_queue(self, user: User, body: QueueRequest) -> None:
        """Wait, in place of other waits unless `also`. `MATCH_FOUND` says where to sit."""
        plan = self._host.voice.plan(body)
        for entry in self._queue.entries.of(user.id)[:1]:
            if entry.match_id:
                self._matches.settle_match(entry.match_id)
        self._no_shows.check(user.id)
        self._matcher.check(user, body, plan, next(iter(self._halls.all())))
        rating_of = self._host.service("rating") if body.ranked else None
        rating = rating_of(user.id, body.game) if rating_of else None
        entry = self._queue.put(user.id, body, plan, rating)
        call_partner(self._host, self._queue.entries, user, entry)
        self._matcher.match(entry.pool)

    @route("DELETE", "/v1/lobby/queue", LEAVE)
    def leave_queue(self, user: User) -> None:
        """Stop waiting."""
        self._queue.withdraw(user.id)

    @route("DELETE", "/v1/lobby/queue/{wait_id}", LEAVE)
    def leave_wait(self, user: User, wait_id: WaitId) -> None:
        """End the one entry that has this `id`."""
        self._queue.withdraw(user.id, wait_id)

    @route("GET", "/v1/lobby/queue", READ)
    def get_queue(self, user: User) -> QueueStatus:
        """The caller's entries with how many wait, and friends who want them as a partner."""
        entries = self._queue.entries
        own = [self._status(entry) for entry in entries.of(user.id) if not entry.match_id]
        return QueueStatus(own, invitations(self._host, entries, user.id))

    def _status(self, entry: Entry) -> EntryStatus:
        entries, own = self._queue.entries, entry.own()
        is_whole = not entry.partner_id or any(
            (each.user_id, each.pool, each.away_since) == (entry.partner_id, entry.pool, None)
            for each in entries.naming(entry.user_id)
        )
        pool = entries.pool(entry.pool) if is_whole else None
        try:
            may_pair = has_pairs(self._host.voice.plan(own.request))
        except ApiError:  # The config has changed since.
            may_pair = False
        return EntryStatus(
            own.id, own.request, own.since, describe(pool) if pool else None, may_pair
        )
