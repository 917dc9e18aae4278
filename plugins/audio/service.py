"""The gateway ops, and the hooks after which a call must be looked at again."""

from oyunhane.kernel import Bucket, Host, User, hookimpl, op
from oyunhane.plugins.audio.calls import CallId, Calls
from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.audio.wire import (
    JOIN,
    LEAVE,
    SIGNAL,
    CallSignal,
    CallUpdate,
    JoinCall,
    LeaveCall,
)

MEMBERSHIP = Bucket("audio:membership", 20, 10)
SIGNALS = Bucket("audio:signal", 200, 20)


class Audio:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._calls = Calls(host, settings)

    @op(JOIN, MEMBERSHIP)
    def join_call(self, user: User, body: JoinCall) -> None:
        """Join the call of a table, or with no slot of a private room. Repeat it every 20 s."""
        self._calls.join(user.id, body)

    @op(LEAVE, MEMBERSHIP)
    def leave_call(self, user: User, body: LeaveCall) -> None:
        """Leave the call."""
        self._calls.leave(user.id, body.client_id)

    @op(SIGNAL, SIGNALS)
    def send_signal(self, user: User, body: CallSignal) -> None:
        """Pass an offer, an answer or a candidate to a peer in the same call."""
        self._calls.pass_on(user.id, body)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {"CALL_UPDATE": CallUpdate, "CALL_SIGNAL": CallSignal}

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
