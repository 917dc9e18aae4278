"""What `GET /lobby` and its overview answer. Each node keeps both ready to send."""

from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import Host, Summary, WithPlayerCounts
from oyunhane.plugins.lobby.halls import Halls
from oyunhane.plugins.lobby.queue import Queue, describe
from oyunhane.plugins.lobby.wire import Hall, HallList, Overview

TOPIC = "lobby:changed"
REFRESH_MS = 30_000
OVERVIEW_MS = 1_000
TABLES_SHOWN = 8
PEOPLE_SHOWN = 24
POOLS_SHOWN = 12


class Changed(Struct, frozen=True):
    """With no `table`, which is a channel ID and a slot, only the halls or their people changed."""

    table: tuple[str, str] | None = None


class Body(NamedTuple):
    data: bytes
    tag: str

    @classmethod
    def of(cls, reply: HallList) -> "Body":
        data = msgspec.json.encode(reply)
        return cls(data, blake2b(data, digest_size=12).hexdigest())


class Listing:
    """Only a table that has changed is read again, and only when someone asks.

    All of them are read now and then, since moves are not reported and fan-out can lose a change.
    """

    def __init__(self, host: Host, halls: Halls, queue: Queue) -> None:
        self._host = host
        self._halls = halls
        self._queue = queue
        self._tables: dict[tuple[str, str], Summary] = {}
        self._stale: set[tuple[str, str]] = set()
        self._changes = 0
        self._list: tuple[int, list[Hall], Body] | None = None
        self._overview: tuple[int, Body] | None = None
        self._refresh_at = 0
        host.fanout.subscribe(TOPIC, Changed, self._note)

    def body(self) -> Body:
        return self._current()[1]

    def overview(self) -> Body:
        now = self._host.clock.now()
        if self._overview is None or self._overview[0] <= now:
            self._overview = now + OVERVIEW_MS, Body.of(self._build_overview())
        return self._overview[1]

    def _note(self, changed: Changed) -> None:
        self._changes += 1
        if changed.table:
            self._stale.add(changed.table)

    def _current(self) -> tuple[list[Hall], Body]:
        if (now := self._host.clock.now()) >= self._refresh_at:
            self._stale.update(self._tables)
            for channel_id in self._halls.all():
                slots = self._host.voice.slots(channel_id)
                self._stale.update((channel_id, slot) for slot in slots if slots[slot] == "open")
            self._refresh_at, self._changes = now + REFRESH_MS, self._changes + 1
        if self._list is None or self._list[0] != self._changes:
            changes = self._changes
            self._read_stale()
            halls = self._build_halls()
            self._list = changes, halls, Body.of(HallList(halls))
        return self._list[1:]

    def _read_stale(self) -> None:
        while self._stale:
            summary = self._host.voice.summary(*(key := self._stale.pop()))
            if summary and summary.status != "ended":
                self._tables[key] = summary
            else:
                self._tables.pop(key, None)

    def _build_halls(self) -> list[Hall]:
        guild_id, voice = self._halls.guild_id, self._host.voice
        halls = {
            id_: Hall(guild_id, id_, name, len(voice.connected(id_)), [])
            for id_, name in self._halls.all().items()
        }
        for key in sorted(self._tables):
            if key[0] in halls:
                halls[key[0]].tables.append(self._tables[key])
        return list(halls.values())

    def _build_overview(self) -> Overview:
        halls, host = self._current()[0], self._host
        tables = [table for hall in halls for table in hall.tables]
        wanting = islice(filter(self._wants_players, tables), TABLES_SHOWN)
        running = [table for table in tables if table.status == "playing" and not table.paused]
        running.sort(key=lambda table: -table.spectator_count)
        shown = {id(table): table for table in (*wanting, *running[:TABLES_SHOWN])}
        present = chain.from_iterable(host.voice.connected(hall.channel_id) for hall in halls)
        people = list(dict.fromkeys(islice(present, PEOPLE_SHOWN)))
        players = (player.user_id for table in shown.values() for player in table.players)
        users = host.accounts.get_many({*people, *players})
        return Overview(
            [replace(hall, tables=[t for t in hall.tables if id(t) in shown]) for hall in halls],
            [user_id for user_id in people if user_id in users],
            list(map(describe, self._queue.entries.fullest_pools(POOLS_SHOWN))),
            {user_id: users[user_id].partial() for user_id in sorted(users)},
        )

    def _wants_players(self, table: Summary) -> bool:
        game = self._host.games.get(table.game)
        if game is None or table.status != "lobby":
            return False
        counts = game.player_counts if isinstance(game, WithPlayerCounts) else [len(game.positions)]
        taken = {player.position for player in table.players}.union(table.reserved or ())
        return len(taken) < (table.player_count or min(counts))
