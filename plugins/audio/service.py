"""The route, the gateway ops, and the hooks after which a call must be looked at again."""

from oyunhane.kernel import Bucket, Host, Snowflake, User, hookimpl, op, route
from oyunhane.kernel.guilds import MISSING_PERMISSIONS, UNKNOWN_CHANNEL
from oyunhane.plugins.audio.calls import CallId, Calls
from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.audio.wire import (
    JOIN,
    LEAVE,
    SIGNAL,
    CallMembers,
    CallQuery,
    CallSignal,
    CallUpdate,
    JoinCall,
    LeaveCall,
)

MEMBERSHIP = Bucket("audio:membership", 20, 10)
SIGNALS = Bucket("audio:signal", 200, 20)
READ = Bucket("audio:read", 60, 10)
CHANNEL_ERRORS = (MISSING_PERMISSIONS, UNKNOWN_CHANNEL)


class Audio:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._calls = Calls(host, settings)

    @route("GET", "/v1/channels/{channel_id}/calls", READ, errors=CHANNEL_ERRORS)
    def list_calls(self, user: User, channel_id: Snowflake, query: CallQuery) -> list[CallMembers]:
        """The calls that are on in a room and at one of its tables."""
        return self._calls.members(user.id, channel_id, query.slot)

    @op(JOIN, MEMBERSHIP)
    def join_call(self, user: User, body: JoinCall) -> None:
        """Join the call of a table, or with no slot of a private room. Repeat it every 20 s.

        A member lapses after 90 s. This and leaving share a limit of 20 in 10 s.
        """
        self._calls.join(user.id, body)

    @op(LEAVE, MEMBERSHIP)
    def leave_call(self, user: User, body: LeaveCall) -> None:
        """Leave the call."""
        self._calls.leave(user.id, body.client_id)

    @op(SIGNAL, SIGNALS)
    def send_signal(self, user: User, body: CallSignal) -> None:
        """Pass an offer, an answer or a candidate to a peer in the same call.

        An account can send 200 in 20 s.
        """
        self._calls.pass_on(user.id, body)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {
            "CALL_UPDATE": CallUpdate,
            "CALL_SIGNAL": CallSignal,
            "CALL_MEMBERS_UPDATE": CallMembers,
        }

    @hookimpl
    def voice_changed(self, user_id: str, connected: bool) -> None:
        if not connected:
            self._calls.review_member(user_id)

    @hookimpl
    def table_changed(self, channel_id: str, slot: str) -> None:
        for call_id in (CallId(channel_id, slot), CallId(channel_id, None)):
            self._calls.review(call_id)

    @hookimpl(optionalhook=True)
    def sanction_changed(self, user_id: str) -> None:
        self._calls.review_member(user_id)

    @hookimpl(optionalhook=True)
    def talk_restricted(self, user_id: str) -> None:
        self._calls.review_member(user_id)
