"""The queries and responses of the replay routes."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from oyunhane.kernel import Event, GameView, PartialUser, Result, Snowflake, Terms, documented_as


class ListQuery(Struct):
    before: Snowflake | None = None
    limit: Annotated[int, Meta(ge=1, le=50)] = 50


class KindQuery(Struct):
    game: Annotated[str, Meta(max_length=64)]


class FrameQuery(Struct):
    offset: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 200


class ReplayPlayer(Struct, omit_defaults=True):
    """`user` is null for a bot and for a deleted account.

    A player who was `replaced` left the game to a bot, and lost however it ended.
    """

    position: int
    user_id: str
    bot: bool
    user: PartialUser | None
    replaced: bool = False


class Replay(Terms, frozen=True):
    """A finished game, with the terms that its table was opened with."""

    id: str
    game: str
    speed: str
    ranked: bool
    guild_id: str
    channel_id: str
    slot: str
    started_at: str
    ended_at: str
    result: Result
    players: list[ReplayPlayer]
    exportable: bool
    sides: tuple[tuple[int, ...], ...] = ()


class ReplayList(Struct):
    replays: list[Replay]


class FinishedGames(ReplayList):
    """`visible` has the IDs of those whose replays the caller may open."""

    visible: list[str]


class ReplayFrame(Struct):
    """What a spectator saw, after `position` moved or ran out of time."""

    at: str
    position: int | None
    game_view: Annotated[Any, documented_as(GameView)]
    number: int
    events: Annotated[Any, documented_as(list[Event])]


class ReplayPage(Struct):
    replay: Replay
    frames: list[ReplayFrame]
    next_offset: int | None
