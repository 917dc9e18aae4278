"""Running ranked games, whose players hear nobody else in their guild."""

from typing import NamedTuple

from oyunhane.kernel import Host, Table

VENUE = "voice"
TOPIC = "chat:ranked_table_changed"


class RankedGame(NamedTuple):
    """Its `id` is older than that of any message which was sent while it ran."""

    id: int
    players: frozenset[str]

    def withholds(self, message_id: int, author_id: str) -> bool:
        return message_id > self.id and author_id not in self.players


class RankedGames:
    """The store says which tables are playing. Who plays at each is read once, and then kept."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._known: dict[str, RankedGame | None] = {}
        self._changes = 0
        host.fanout.subscribe(TOPIC, str, self._forget)

    def of_player(self, guild_id: str, user_id: str) -> RankedGame | None:
        table = self._host.voice.table_of(user_id)
        return _game_at(table) if table and table.location.startswith(f"{guild_id}/") else None

    def in_guild(self, guild_id: str) -> list[RankedGame]:
        playing = self._host.tables.locations(VENUE, ["playing"], f"{guild_id}/")
        return list(filter(None, map(self._at, playing)))

    def note_change(self, table: Table) -> None:
        if table.ranked:
            self._host.fanout.publish(TOPIC, table.location)

    def forget_all(self) -> None:
        """Ended tables would pile up, and fan-out can lose a change."""
        self._known.clear()

    def _forget(self, location: str) -> None:
        self._changes += 1
        self._known.pop(location, None)

    def _at(self, location: str) -> RankedGame | None:
        if location in self._known:
            return self._known[location]
        self._host.clock.pause()
        changes, snapshot = self._changes, self._host.tables.get(VENUE, location)
        game = _game_at(snapshot.table) if snapshot else None
        if changes == self._changes:
            self._known[location] = game
        return game


def _game_at(table: Table) -> RankedGame | None:
    if not (table.ranked and table.play and table.status == "playing"):
        return None
    return RankedGame(int(table.play.id), frozenset(player.id for player in table.humans))
