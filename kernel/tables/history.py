"""The history of games: a row for each move at first, and later packs of those rows.

A game's rows are nearly alike, so together they compress to a small part of their size. Packs hold
the start of a game and rows hold the rest, with no gap and no overlap.
"""

from collections.abc import Iterator
from itertools import accumulate

import brotli  # type: ignore[import-untyped]
import peewee

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.store.fixed_sql import all_rows, run_sql

MAX_ROWS = 200
ROWS_PER_PACK = 256
BROTLI_QUALITY = 5
# Four parts fill a page of SQLite's, which a whole pack would often leave half empty.
PART_BYTES = 980
GAMES_PER_QUERY = 20
PACK_SECONDS = 20

# The number, the time, the position, the action, the public view and the events.
Entry = tuple[int, int, int | None, str | None, str, str | None]

_ROWS = f"""SELECT number, at, position, action, view, events FROM history
    WHERE game_id = ? AND number > ? ORDER BY number LIMIT {ROWS_PER_PACK}"""
_PACK = """SELECT data FROM history_packs WHERE game_id = ? AND last_number =
    (SELECT MIN(last_number) FROM history_packs WHERE game_id = ? AND last_number > ?)
    ORDER BY part"""
_ADD_PART = "INSERT INTO history_packs (game_id, last_number, part, data) VALUES (?, ?, ?, ?)"
# The games that have rows, each with the number up to which they are to be packed, or null.
_ENDS = f"""SELECT game_id, CASE
        WHEN total >= {MAX_ROWS} OR EXISTS (SELECT 1 FROM finished_games WHERE id = games.game_id)
        THEN latest
        ELSE (SELECT MAX(number) FROM history WHERE game_id = games.game_id AND events LIKE ?) END
    FROM (SELECT game_id, COUNT(*) AS total, MAX(number) AS latest FROM history WHERE game_id < ?
        GROUP BY game_id ORDER BY game_id DESC LIMIT {GAMES_PER_QUERY}) AS games
    ORDER BY game_id DESC"""
# A game of several hands tells this event, so that each can be packed while the game goes on.
_HAND_ENDED = '%"key":"hand_ended"%'
_ABOVE_EVERY_ID = "9" * 21


class History:
    def __init__(self, database: peewee.Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def entries(self, game_id: str, after: int = 0) -> Iterator[Entry]:
        """Rows are looked for before packs, so none is missed while another node packs it."""
        while True:
            found = all_rows(self._database, _ROWS, game_id, after)
            is_next = found and found[0][0] == after + 1
            if not is_next and (parts := all_rows(self._database, _PACK, game_id, game_id, after)):
                found = [e for e in _unpacked(b"".join(data for (data,) in parts)) if e[0] > after]
            if not found:
                return
            yield from found
            after = found[-1][0]

    def delete(self, game_id: str) -> None:
        """Rows go first. That waits for whoever is packing them, and then their pack goes too."""
        for table in ("history", "history_packs"):
            run_sql(self._database, f"DELETE FROM {table} WHERE game_id = ?", game_id)

    def pack(self) -> None:
        """Pack ended games and hands, and whatever has gone on for `MAX_ROWS` without an end.

        A run starts at the latest game and has limited time, so no backlog keeps new games waiting.
        """
        before, until = _ABOVE_EVERY_ID, self._clock.now() + PACK_SECONDS * 1000
        while games := all_rows(self._database, _ENDS, _HAND_ENDED, before):
            for game_id, end in games:
                while end and self._pack_some(game_id, end):
                    self._clock.pause()
                    if self._clock.now() > until:
                        return
            before = games[-1][0]
            self._clock.pause()

    def _pack_some(self, game_id: str, end: int) -> bool:
        database = self._database
        rows = [row for row in all_rows(database, _ROWS, game_id, 0) if row[0] <= end]
        if not rows:
            return False
        data, last = _packed(rows), rows[-1][0]
        with database.atomic() as transaction:
            delete = "DELETE FROM history WHERE game_id = ? AND number <= ?"
            if run_sql(database, delete, game_id, last).rowcount == len(rows):
                for part, start in enumerate(range(0, len(data), PART_BYTES)):
                    run_sql(database, _ADD_PART, game_id, last, part, data[start:][:PART_BYTES])
            else:  # Another node has packed or pruned some of them.
                transaction.rollback()
        return True


def _packed(entries: list[Entry]) -> bytes:
    """The fields, between NULs, which no JSON holds. Numbers and times are steps from the last."""
    fields: list[object] = []
    last_number = last_at = 0
    for number, at, *rest in entries:
        fields += number - last_number, at - last_at, *rest
        last_number, last_at = number, at
    text = "\0".join("" if field is None else str(field) for field in fields)
    data: bytes = brotli.compress(text.encode(), quality=BROTLI_QUALITY)
    return data


def _unpacked(data: bytes) -> Iterator[Entry]:
    fields = brotli.decompress(data).decode().split("\0")
    return zip(
        accumulate(map(int, fields[0::6])),
        accumulate(map(int, fields[1::6])),
        (int(position) if position else None for position in fields[2::6]),
        (action or None for action in fields[3::6]),
        fields[4::6],
        (events or None for events in fields[5::6]),
        strict=True,
    )
