"""The gateway's frames, and the data of its dispatches."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType, defstruct

from oyunhane.kernel.accounts.user import OwnUser
from oyunhane.kernel.contract.documented import GameAction, documented_as
from oyunhane.kernel.decoding import Snowflake
from oyunhane.kernel.guilds.objects import ChannelObject, GuildObject, MemberObject, RoleObject
from oyunhane.kernel.voice.objects import (
    Nonce,
    Slot,
    SummaryUpdate,
    TableUpdate,
    Version,
    VoiceRequest,
    VoiceServer,
    VoiceState,
)


class Frame(Struct, tag_field="op"):
    pass


class Heartbeat(Frame, tag=1):
    """The last `s` received, or null. Everything up to it leaves the Resume buffer."""

    d: int | None = None


class Credentials(Struct):
    """With `scope`, the session hears of voice and members only in its account's channels."""

    token: str
    scope: Literal["channel"] | None = None


class Identify(Frame, tag=2):
    """Start a session. Answered by READY."""

    d: Credentials


class Presence(Frame, tag=3):
    """Accepted and ignored."""


class VoiceUpdate(Frame, tag=4):
    """Join, move within or leave voice."""

    d: VoiceRequest


class Resumption(Struct):
    token: str
    session_id: str
    seq: int


class Resume(Frame, tag=6):
    """Take up a dropped session. Answered by what was missed and RESUMED, or by op 9."""

    d: Resumption


class Move(Struct):
    channel_id: Snowflake
    slot: Slot
    action: Annotated[dict[str, Any], documented_as(GameAction)]
    version: Version | None = None
    nonce: Nonce | None = None


class TableAction(Frame, tag=40):
    """Act at a table. Answered by TABLE_GAME_UPDATE or TABLE_GAME_ERROR with the same nonce."""

    d: Move


ClientFrame = Heartbeat | Identify | Presence | VoiceUpdate | Resume | TableAction


class GuildState(Struct):
    """`members` holds the caller and those in `voice_states`. Only `scope` brings `head_counts`."""

    id: str
    properties: GuildObject
    roles: list[RoleObject]
    channels: list[ChannelObject]
    members: list[MemberObject]
    voice_states: list[VoiceState]
    head_counts: dict[str, int] | UnsetType = UNSET


class ChannelVoiceStates(Struct):
    """Everyone in a channel that the account has joined. It replaces all that was known of it.

    Only a session with `scope` gets it, before the update of the connection that entered.
    """

    guild_id: str
    channel_id: str
    voice_states: list[VoiceState]


class HeadCounts(Struct):
    """How many accounts are in voice, by channel ID, for the channels where that has changed.

    Only a session with `scope` gets it, at most once a second for each guild, and less often when
    thousands listen. A channel that emptied has 0.
    """

    guild_id: str
    head_counts: dict[str, int]


class OwnTable(Struct):
    guild_id: str
    channel_id: str
    slot: str


class Ready(Struct):
    """`table_game` names the account's open table, if it has one."""

    session_id: str
    version: int
    user: OwnUser
    user_settings: dict[str, Any]
    guilds: list[GuildState]
    table_game: OwnTable | None


class GuildUpdate(GuildObject, kw_only=True):
    roles: list[RoleObject]


class GuildDelete(Struct):
    id: str


class TableError(Struct):
    """The status and body with which the actions route would have refused."""

    nonce: Nonce | None
    status: int
    code: str
    message: str
    reason: str | UnsetType = UNSET


class VoiceError(Struct):
    code: str
    message: str


class OpError(TableError, kw_only=True):
    """A plugin refused one of its ops. `nonce` is that of the op's `d`, if it had one."""

    op: int


DISPATCHES = {
    "READY": Ready,
    "RESUMED": dict[str, Any],
    "USER_UPDATE": OwnUser,
    "GUILD_CREATE": GuildState,
    "GUILD_UPDATE": GuildUpdate,
    "GUILD_DELETE": GuildDelete,
    "CHANNEL_CREATE": ChannelObject,
    "CHANNEL_UPDATE": ChannelObject,
    "CHANNEL_DELETE": ChannelObject,
    "GUILD_MEMBER_ADD": MemberObject,
    "GUILD_MEMBER_UPDATE": MemberObject,
    "GUILD_MEMBER_REMOVE": MemberObject,
    "VOICE_SERVER_UPDATE": VoiceServer,
    "VOICE_STATE_UPDATE": VoiceState,
    "CHANNEL_VOICE_STATES": ChannelVoiceStates,
    "CHANNEL_HEAD_COUNTS": HeadCounts,
    "VOICE_STATE_ERROR": VoiceError,
    "TABLE_GAME_UPDATE": TableUpdate,
    "TABLE_GAME_SUMMARY": SummaryUpdate,
    "TABLE_GAME_ERROR": TableError,
    "OP_ERROR": OpError,
}


class HeartbeatRequest(Frame, tag=1):
    """The client has been silent. It has 15 seconds to send a heartbeat."""

    d: None = None


class Reconnect(Frame, tag=7):
    """The server is about to stop. Connect again."""

    d: None = None


class InvalidSession(Frame, tag=9):
    """The session cannot be resumed. Identify."""

    d: bool = False


class Greeting(Struct):
    heartbeat_interval: int
    server_time: int


class Hello(Frame, tag=10):
    """The first frame on every socket."""

    d: Greeting


class HeartbeatAck(Frame, tag=11):
    """Answers a heartbeat."""

    d: None = None


def server_frames(dispatches: Mapping[str, Any]) -> list[type[Struct]]:
    """Every frame that the server sends, for the AsyncAPI document."""
    return [
        *(
            defstruct(name, [("s", int), ("t", Literal[name]), ("d", kind)], bases=(Frame,), tag=0)
            for name, kind in dispatches.items()
        ),
        HeartbeatRequest,
        Reconnect,
        InvalidSession,
        Hello,
        HeartbeatAck,
    ]
