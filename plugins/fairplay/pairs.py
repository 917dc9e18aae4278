"""How often two accounts share a table, and how those games end."""

from collections.abc import Collection, Iterator
from itertools import permutations
from typing import Any

from msgspec.structs import asdict, astuple

from oyunhane.kernel import GameRecord, Host, in_slices
from oyunhane.plugins.fairplay.models import PairRow, add
from oyunhane.plugins.fairplay.wire import Companion, Endings
from oyunhane.plugins.kits.rows import read_in_slices

# The other ID of the row that has all of an account's games.
ANYONE = ""
MAX_COMPANIONS = 20
# Pairs grow with the square of a table's size, and sharing a large one says little.
MAX_PAIRED = 10
FEW_TURNS = 3


class Pairs:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def count(self, record: GameRecord, accounts: Collection[str]) -> None:
        ids = {player.position: player.id for player in record.players if player.id in accounts}
        if not 2 <= len(ids) <= MAX_PAIRED:
            return
        rows = [(ids[own], ANYONE, False, *astuple(_ending(record, own))) for own in ids]
        for own, other in permutations(ids, 2):
            partners = any(own in side and other in side for side in record.sides)
            ending = _ending(record, own, other, opposed=not partners)
            rows.append((ids[own], ids[other], partners, *astuple(ending)))
        add(self._database, PairRow, rows)

    def overall(self, user_id: str) -> Endings:
        rows = PairRow.select().where(PairRow.user_id == user_id, PairRow.other_id == ANYONE)
        return next((endings for _, _, endings in self._read(rows)), Endings())

    def companions(self, user_id: str) -> list[Companion]:
        rows = self._with_others(user_id).order_by(PairRow.games.desc()).limit(MAX_COMPANIONS)
        found = self._read(rows)
        users = self._host.accounts.get_many(other_id for other_id, _, _ in found)
        return [
            Companion(users[id_].partial(), partners, endings)
            for id_, partners, endings in found
            if id_ in users
        ]

    def exported(self, user_id: str) -> Iterator[dict[str, Any]]:
        """An export has nothing of anyone else's, so these name nobody."""
        rows, key = self._with_others(user_id), (PairRow.other_id, PairRow.partners)
        for _, _, partners, *counts in read_in_slices(self._host, rows, *key):
            yield {"partners": bool(partners), **asdict(Endings(*counts))}

    def forget(self, user_id: str) -> None:
        for named in (PairRow.user_id, PairRow.other_id):
            in_slices(self._host, PairRow.delete(), named == user_id)

    def _with_others(self, user_id: str) -> Any:
        return PairRow.select().where(PairRow.user_id == user_id, PairRow.other_id != ANYONE)

    def _read(self, rows: Any) -> list[tuple[str, bool, Endings]]:
        return [
            (other_id, bool(partners), Endings(*counts))
            for _, other_id, partners, *counts in self._database.execute(rows)
        ]


def _ending(
    record: GameRecord, own: int, other: int | None = None, opposed: bool = False
) -> Endings:
    """One game, for the position `own`. With no `other`, anyone else at the table stands for it."""
    players = {player.position: player for player in record.players}
    place, by = players[own].place, record.ended_by
    if opposed and other:
        theirs = players[other].place
        lead = None if place is None or theirs is None else theirs - place
    else:
        first = 0 if record.result.kind == "draw" else 1
        lead = None if place is None else first if place == 1 else -1
    quitter = players[by] if by and (other is None or by in (own, other)) else None
    return Endings(
        games=1,
        ranked=int(record.ranked),
        wins=int((lead or 0) > 0),
        losses=int((lead or 0) < 0),
        draws=int(lead == 0),
        gave_up=int(by == own or players[own].replaced),
        other_gave_up=int(
            any(
                position == by or player.replaced
                for position, player in players.items()
                if position != own and other in (None, position)
            )
        ),
        cut_short=int(quitter is not None and quitter.turns < FEW_TURNS),
    )
