"""The game or message that a report names. Its sender must be able to see it."""

import msgspec
from msgspec import Struct

from oyunhane.kernel import GameRecord, Host, User, invalid, timestamp

GAMES_SEARCHED = 50
GAMES_OFFERED = 5


class ReportedGame(Struct):
    id: str
    game: str
    started_at: str


class ReportedMessage(Struct):
    author_id: str
    content: str
    timestamp: str


class Evidence:
    def __init__(self, host: Host) -> None:
        self._host = host

    def recent_games(self, reporter: User, user_id: str) -> list[ReportedGame]:
        own = self._host.archive.of_player(reporter.id, None, GAMES_SEARCHED)
        together = [_described(record) for record in own if _played(record, user_id)]
        return [*self._running(reporter, user_id), *together][:GAMES_OFFERED]

    def game(self, reporter: User, user_id: str, game_id: str) -> ReportedGame:
        for running in self._running(reporter, user_id):
            if running.id == game_id:
                return running
        record = self._host.archive.get(game_id)
        if record and _played(record, user_id):
            channel_id = record.labels.get("channel_id", "")
            if _played(record, reporter.id) or self._host.guilds.can_view(reporter.id, channel_id):
                return _described(record)
        raise invalid("game_id", "Expected a game of that account that you can see")

    def message(self, reporter: User, user_id: str, message_id: str) -> ReportedMessage:
        answers = self._host.gather("reported_message", user=reporter, message_id=message_id)
        for answer in answers.values():
            message = msgspec.convert(answer, ReportedMessage)
            if message.author_id == user_id:
                return message
        raise invalid("message_id", "Expected a message of that account that you can read")

    def _running(self, reporter: User, user_id: str) -> list[ReportedGame]:
        table = self._host.voice.table_of(user_id)
        if not (table and table.play and table.status == "playing"):
            return []
        if not self._host.guilds.can_view(reporter.id, table.location.split("/")[1]):
            return []
        return [ReportedGame(table.play.id, table.kind, timestamp(table.play.started_at))]


def _played(record: GameRecord, user_id: str) -> bool:
    return record.venue == "voice" and any(player.id == user_id for player in record.players)


def _described(record: GameRecord) -> ReportedGame:
    return ReportedGame(record.id, record.kind, timestamp(record.started_at))
