"""The replay routes. They serve the stored spectator views, and never a game's state."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import asdict

from oyunhane.kernel import (
    Bucket,
    Content,
    ErrorCode,
    Game,
    GameRecord,
    Host,
    Snowflake,
    User,
    hookimpl,
    route,
    timestamp,
)
from oyunhane.plugins.replays.wire import (
    FrameQuery,
    ListQuery,
    Replay,
    ReplayFrame,
    ReplayList,
    ReplayPage,
    ReplayPlayer,
)

UNKNOWN_REPLAY = ErrorCode(404, "UNKNOWN_REPLAY", "There is no such replay.")
EXPORT_UNAVAILABLE = ErrorCode(404, "EXPORT_UNAVAILABLE", "This game has no notation to export.")

LIST = Bucket("replays:list", 20, 10)
READ = Bucket("replays:read", 30, 10)
EXPORT = Bucket("replays:export", 10, 60)


class Replays:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._exportable = {
            kind for kind, game in host.games.items() if type(game).export is not Game.export
        }

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"replays": self}

    def visible(self, user_id: str, replay_id: str) -> GameRecord | None:
        """A finished game's record, if this account may see its replay."""
        record = self._host.archive.get(replay_id)
        if record and _in_a_channel(record):
            played = any(player.id == user_id for player in record.players)
            if played or self._host.guilds.can_view(user_id, record.labels["channel_id"]):
                return record
            moderation = self._host.service("moderation")
            if moderation and moderation.can_review(user_id, record.id):
                return record
        return None

    @route("GET", "/v1/users/@me/table-game-replays", LIST)
    def list_mine(self, user: User, query: ListQuery) -> ReplayList:
        """The caller's finished games, newest first."""
        return ReplayList(self._describe(list(islice(self._played(user, query), query.limit))))

    @route("GET", "/v1/table-games/replays/{replay_id}", READ, errors=[UNKNOWN_REPLAY])
    def read(self, user: User, replay_id: Snowflake, query: FrameQuery) -> ReplayPage:
        """A finished game as its public views, in order."""
        [replay] = self._describe([self._visible(user, replay_id)])
        frames = self._host.archive.frames(replay_id, query.offset, query.limit + 1)
        return ReplayPage(
            replay,
            [
                ReplayFrame(timestamp(f.at), f.position, f.view, f.number, f.events)
                for f in frames[: query.limit]
            ],
            query.offset + query.limit if len(frames) > query.limit else None,
        )

    @route(
        "GET",
        "/v1/table-games/replays/{replay_id}/export",
        EXPORT,
        errors=[UNKNOWN_REPLAY, EXPORT_UNAVAILABLE],
    )
    def export(self, user: User, replay_id: Snowflake) -> Content:
        """A finished game as a file in its standard notation."""
        record = self._visible(user, replay_id)
        [replay] = self._describe([record])
        names = {player.position: _name(player) for player in replay.players}
        export = self._host.archive.export(record, names) if replay.exportable else None
        if export is None:
            raise EXPORT_UNAVAILABLE()
        file_name = f"{record.kind}-{record.id}.{export.extension}"
        headers = {
            "Content-Disposition": f'attachment; filename="{file_name}"',
            "X-Content-Type-Options": "nosniff",
        }
        return Content(export.media_type, export.text.encode(), headers)

    def _played(self, user: User, query: ListQuery) -> Iterator[GameRecord]:
        before = query.before
        while records := self._host.archive.of_player(user.id, before, query.limit):
            yield from filter(_in_a_channel, records)
            before = records[-1].id
            self._host.clock.pause()

    def _visible(self, user: User, replay_id: str) -> GameRecord:
        if (record := self.visible(user.id, replay_id)) is None:
            raise UNKNOWN_REPLAY()
        return record

    def _describe(self, records: Sequence[GameRecord]) -> list[Replay]:
        ids = {player.id for record in records for player in record.players}
        users = {id_: user.partial() for id_, user in self._host.accounts.get_many(ids).items()}
        return [
            Replay(
                id=record.id,
                game=record.kind,
                speed=record.speed,
                ranked=record.ranked,
                guild_id=record.labels["guild_id"],
                channel_id=record.labels["channel_id"],
                slot=record.labels["slot"],
                started_at=timestamp(record.started_at),
                ended_at=timestamp(record.ended_at),
                result=record.result.public(),
                players=[
                    ReplayPlayer(p.position, p.id, p.bot, users.get(p.id), p.replaced)
                    for p in record.players
                ],
                exportable=record.kind in self._exportable,
                sides=record.sides,
                **asdict(record.terms),
            )
            for record in records
        ]


def _in_a_channel(record: GameRecord) -> bool:
    """Only voice tables seat accounts. In other venues a player ID may equal one by chance."""
    return record.venue == "voice"


def _name(player: ReplayPlayer) -> str:
    if player.user:
        return player.user.global_name or player.user.username
    return "Bot" if player.bot else "?"
