"""The replay routes. They serve the stored spectator views, and never a game's state."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.json import encode
from msgspec.structs import asdict

from oyunhane.kernel import (
    ADMIN,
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
from oyunhane.plugins.replays.files import GameFile, collection, download
from oyunhane.plugins.replays.wire import (
    FinishedGames,
    FrameQuery,
    KindQuery,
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
EXPORT_ALL = Bucket("replays:export_all", 10, 600)

FRAMES_PER_READ = 256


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
        return (
            record if record and _in_a_channel(record) and self._may_see(user_id, record) else None
        )

    @route("GET", "/v1/users/@me/table-game-replays", LIST)
    def list_mine(self, user: User, query: ListQuery) -> ReplayList:
        """The caller's finished games, newest first."""
        return ReplayList(self._describe(list(islice(self._played(user, query), query.limit))))

    @route("GET", "/v1/users/@me/table-game-replays/export", EXPORT_ALL, errors=[UNKNOWN_REPLAY])
    def export_mine(self, user: User, query: KindQuery) -> Content:
        """All of the caller's finished games of one kind in one file, newest first."""
        files = (
            self._in_notation(record) or self._as_frames(record)
            for record in self._host.archive.all_of_player(user.id)
            if record.kind == query.game and _in_a_channel(record)
        )
        if (first := next(files, None)) is None:
            raise UNKNOWN_REPLAY("You have no finished game of this kind.")
        return collection(first, files, self._host.clock.pause)

    @route(
        "GET",
        "/v1/admin/table-game-replays",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_REPLAY],
    )
    def list_finished(self, user: User | None, query: ListQuery) -> FinishedGames:
        """Everyone's finished games, latest end first."""
        last = self._host.archive.get(query.before) if query.before else None
        if query.before and not last:
            raise UNKNOWN_REPLAY()
        records = list(islice(self._ended_before(last, query.limit), query.limit))
        visible = [record.id for record in records if user and self._may_see(user.id, record)]
        return FinishedGames(self._describe(records), visible)

    @route("GET", "/v1/table-games/replays/{replay_id}", READ, errors=[UNKNOWN_REPLAY])
    def read(self, user: User, replay_id: Snowflake, query: FrameQuery) -> ReplayPage:
        """A finished game as its public views, in order."""
        [replay] = self._describe([self._visible(user, replay_id)])
        frames = self._frames(replay_id, query.offset, query.limit + 1)
        next_offset = query.offset + query.limit if len(frames) > query.limit else None
        return ReplayPage(replay, frames[: query.limit], next_offset)

    @route(
        "GET",
        "/v1/table-games/replays/{replay_id}/export",
        EXPORT,
        errors=[UNKNOWN_REPLAY, EXPORT_UNAVAILABLE],
    )
    def export(self, user: User, replay_id: Snowflake) -> Content:
        """A finished game as a file in its standard notation."""
        if (file := self._in_notation(self._visible(user, replay_id))) is None:
            raise EXPORT_UNAVAILABLE()
        return download(file.name, file.media_type, b"".join(file.pieces))

    def _in_notation(self, record: GameRecord) -> GameFile | None:
        [replay] = self._describe([record])
        names = {player.position: _name(player) for player in replay.players}
        export = self._host.archive.export(record, names) if replay.exportable else None
        if export is None:
            return None
        return GameFile(record, export.extension, export.media_type, [export.text.encode()])

    def _as_frames(self, record: GameRecord) -> GameFile:
        def lines() -> Iterator[bytes]:
            yield encode(self._describe([record])[0]) + b"\n"
            after = 0
            while frames := self._frames(record.id, after, FRAMES_PER_READ):
                yield from (encode(frame) + b"\n" for frame in frames)
                after = frames[-1].number

        return GameFile(record, "jsonl", "application/jsonl", lines())

    def _frames(self, game_id: str, offset: int, limit: int) -> list[ReplayFrame]:
        return [
            ReplayFrame(timestamp(f.at), f.position, f.view, f.number, f.events)
            for f in self._host.archive.frames(game_id, offset, limit)
        ]

    def _ended_before(self, last: GameRecord | None, limit: int) -> Iterator[GameRecord]:
        while records := self._host.archive.ended_before(last, limit):
            yield from filter(_in_a_channel, records)
            last = records[-1]
            self._host.clock.pause()

    def _may_see(self, user_id: str, record: GameRecord) -> bool:
        moderation = self._host.service("moderation")
        return bool(
            any(player.id == user_id for player in record.players)
            or self._host.guilds.can_view(user_id, record.labels["channel_id"])
            or (moderation and moderation.can_review(user_id, record.id))
        )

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
