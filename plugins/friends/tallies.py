"""Wins, draws and losses, counted as each game ends, so that a profile reads no old games."""

from collections.abc import Collection, Iterator
from typing import Any

from oyunhane.kernel import GameRecord, Host, in_slices, run_sql
from oyunhane.plugins.friends.models import TallyRow as Row
from oyunhane.plugins.friends.wire import Outcome, Score
from oyunhane.plugins.kits.rows import marks, read_in_slices

OUTCOMES = ("won", "drawn", "lost")
PARTNERS_READ = 20

_ADD = """INSERT INTO friends_tallies
    (user_id, relation, other_id, kind, channel_id, won, drawn, lost)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, relation, other_id, kind, channel_id)
    DO UPDATE SET won = friends_tallies.won + excluded.won,
    drawn = friends_tallies.drawn + excluded.drawn, lost = friends_tallies.lost + excluded.lost"""
_ROWS = "FROM friends_tallies WHERE user_id = ? AND relation = ?"
_SCORES = f"""SELECT kind, SUM(won), SUM(drawn), SUM(lost) {_ROWS} AND other_id = ? {{}}
    GROUP BY kind ORDER BY SUM(won + drawn + lost) DESC, kind"""
_PARTNERS = f"""SELECT other_id, SUM(won), SUM(won + drawn + lost) {_ROWS} {{}}
    GROUP BY other_id HAVING SUM(won) > 0 ORDER BY 2 DESC, 3, 1 LIMIT {PARTNERS_READ}"""


def places_in(record: GameRecord) -> dict[str, int]:
    """Of all its players, bots too. Empty for a game that does not count."""
    if record.venue != "voice" or record.result.kind == "canceled":
        return {}
    return {player.id: player.place for player in record.players if player.place}


def outcome_of(place: int, places: Collection[int]) -> Outcome:
    """Against one player or against all, only the best place wins."""
    return "lost" if place > min(places) else "won" if place < max(places) else "drawn"


class Tallies:
    """Where a method takes `channels`, it counts only those rooms, or with None all of them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def take(self, record: GameRecord) -> None:
        if not (places := places_in(record)):
            return
        guild = self._host.guilds.of_channel(record.labels["channel_id"])
        room = record.labels["channel_id"] if guild and not guild.temporary else ""
        accounts = self._host.accounts.get_many(record.people)
        people = [player for player in record.players if player.id in accounts]

        def add(user_id: str, relation: str, other_id: str, outcome: Outcome) -> None:
            counts = (int(outcome == each) for each in OUTCOMES)
            run_sql(self._database, _ADD, user_id, relation, other_id, record.kind, room, *counts)

        for one in people:
            place = places[one.id]
            side = next((side for side in record.sides if one.position in side), [one.position])
            add(one.id, "all", "", outcome := outcome_of(place, places.values()))
            for other in people:
                if other.position not in side:
                    add(one.id, "against", other.id, outcome_of(place, (place, places[other.id])))
                elif other is not one:
                    add(one.id, "with", other.id, outcome)

    def channels(self, user_id: str) -> set[str]:
        sql = f"SELECT DISTINCT channel_id {_ROWS}"
        return {id_ for (id_,) in run_sql(self._database, sql, user_id, "all")}

    def record(self, user_id: str, channels: Collection[str] | None) -> list[Score]:
        only = "" if channels is None else f"AND channel_id IN ({marks(channels)})"
        rows = run_sql(self._database, _SCORES.format(only), user_id, "all", "", *(channels or ()))
        return [Score(*row) for row in rows]

    def against(self, user_id: str, other_id: str) -> list[Score]:
        rows = run_sql(self._database, _SCORES.format(""), user_id, "against", other_id)
        return [Score(*row) for row in rows]

    def partners(
        self, user_id: str, channels: Collection[str] | None, reader_id: str
    ) -> list[tuple[str, int, int]]:
        """The best first, each with the games won and played. The reader's own games all count."""
        only, values = "", [user_id, "with"]
        if channels is not None:
            only = f"AND (other_id = ? OR channel_id IN ({marks(channels)}))"
            values += [reader_id, *channels]
        return list(run_sql(self._database, _PARTNERS.format(only), *values))

    def all_of(self, user_id: str) -> Iterator[dict[str, Any]]:
        key = Row.relation, Row.other_id, Row.kind, Row.channel_id
        rows = Row.select(*key, Row.won, Row.drawn, Row.lost).where(Row.user_id == user_id)
        return (row._asdict() for row in read_in_slices(self._host, rows, *key))

    def forget(self, user_id: str) -> None:
        for column in (Row.user_id, Row.other_id):
            in_slices(self._host, Row.delete(), column == user_id)
