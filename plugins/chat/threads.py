"""Which conversation a table has. A rematch goes on with that of the table before it."""

from oyunhane.kernel import Host, Table
from oyunhane.plugins.chat.models import ThreadRow
from oyunhane.plugins.chat.search import Conversation


class Threads:
    """A slot has a row only once someone has spoken at its table."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def conversation(self, channel_id: str, slot: str, table: Table) -> Conversation:
        row = self._row(channel_id, slot)
        is_own = row is not None and row.table_id == table.id
        return Conversation(channel_id, row.first_table_id if row and is_own else table.id)

    def listeners(self, table: Table) -> set[str]:
        """Those for whom a chair is kept count, since they may still be reading the last result."""
        return {*self._host.voice.audience(table), *_reserved(table)}

    def begin(self, channel_id: str, slot: str, table: Table) -> None:
        """Call it before a message is stored at this table."""
        fields = {"table_id": table.id, "first_table_id": table.id, "players": _players(table)}
        ThreadRow.insert(channel_id=channel_id, slot=slot, **fields).on_conflict(
            conflict_target=[ThreadRow.channel_id, ThreadRow.slot],
            update=fields,
            where=ThreadRow.table_id != table.id,
        ).execute(self._database)

    def follow(self, channel_id: str, slot: str, table: Table) -> None:
        """A rematch is a table that opens with chairs kept, and for none but the last players."""
        row = self._row(channel_id, slot)
        if row is None or (row.table_id, row.players) == (table.id, _players(table)):
            return
        is_rematch = _reserved(table) and {*_players(table).split()} <= {*row.players.split()}
        change = (
            ThreadRow.update(table_id=table.id, players=_players(table))
            if row.table_id == table.id or is_rematch
            else ThreadRow.delete()
        )
        change.where(*_at(channel_id, slot)).execute(self._database)

    def forget_channel(self, channel_id: str) -> None:
        ThreadRow.delete().where(ThreadRow.channel_id == channel_id).execute(self._database)

    def _row(self, channel_id: str, slot: str) -> ThreadRow | None:
        rows = ThreadRow.select().where(*_at(channel_id, slot))
        row: ThreadRow | None = rows.first(self._database)
        return row


def _at(channel_id: str, slot: str) -> tuple[object, object]:
    return ThreadRow.channel_id == channel_id, ThreadRow.slot == slot


def _reserved(table: Table) -> list[str]:
    return list((table.terms.reserved or {}).values()) if table.status == "lobby" else []


def _players(table: Table) -> str:
    return " ".join(sorted({*(player.id for player in table.humans), *_reserved(table)}))
