"""Reviews in the database. Each write holds only if no other node got there first."""

from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from peewee import fn

from oyunhane.kernel import GameRecord, Host, ValueScale
from oyunhane.plugins.review.models import ReviewedPlayerRow, ReviewRow
from oyunhane.plugins.review.wire import Agreement, Review, ReviewedMove

_MOVES = msgspec.json.Decoder(ReviewedMove)


def scale_of(row: Any) -> ValueScale:
    return msgspec.json.decode(row.scale, type=ValueScale)


class Store:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def row(self, game_id: str) -> Any:
        return ReviewRow.select().where(ReviewRow.game_id == game_id).first(self._database)

    def read(self, game_id: str) -> Review | None:
        if (row := self.row(game_id)) is None:
            return None
        moves = msgspec.Raw("[" + row.moves.rstrip().replace("\n", ",") + "]")
        return Review(row.status, row.by_engine, scale_of(row), row.total, moves)

    def add(self, record: GameRecord, scale: ValueScale, total: int, by_engine: bool) -> None:
        """Begin a review, in place of any that failed."""
        database, accounts = self._database, self._host.accounts
        people = accounts.get_many(record.people).keys()
        failed = ReviewRow.game_id == record.id, ReviewRow.status == "failed"
        review = ReviewRow.insert(
            game_id=record.id,
            ended_at=record.ended_at,
            asked_at=self._host.clock.now(),
            status="running" if total else "done",
            node="",
            by_engine=by_engine,
            scale=msgspec.json.encode(scale).decode(),
            total=total,
            done=0,
            moves="",
        )
        with database.atomic():
            ReviewRow.delete().where(*failed).execute(database)
            database.execute(review.on_conflict_ignore())
            for user_id in people:
                player = ReviewedPlayerRow.insert(
                    user_id=user_id, game_id=record.id, kind=record.kind
                )
                database.execute(player.on_conflict_ignore())
        if accounts.get_many(people).keys() != people:  # Another node has just deleted one.
            self.remove(record.id)

    def unattended(self, others: Collection[str], own: Collection[str], limit: int) -> list[Any]:
        """The running reviews that none of the `others` has, but for those that are `own`."""
        rows = ReviewRow.select(ReviewRow.game_id, ReviewRow.node).where(
            ReviewRow.status == "running",
            ReviewRow.node.not_in(list(others)),
            ReviewRow.game_id.not_in(list(own)),
        )
        rows = rows.order_by(ReviewRow.asked_at, ReviewRow.game_id).limit(limit)
        return list(rows.execute(self._database))

    def claim(self, row: Any) -> bool:
        update = ReviewRow.update(node=self._host.node.id)
        update = update.where(ReviewRow.game_id == row.game_id, ReviewRow.node == row.node)
        return bool(update.execute(self._database))

    def append(self, record: GameRecord, done: int, move: dict[str, Any]) -> bool:
        """Store the move that follows the first `done`. False if the review is no longer ours."""
        line = msgspec.json.encode(move).decode() + "\n"
        with self._database.atomic():
            moves = ReviewRow.moves.concat(line)
            kept = self._update(record.id, ReviewRow.done == done, done=done + 1, moves=moves)
            if self._update(record.id, ReviewRow.done == ReviewRow.total, status="done"):
                self._add_up(record)
        return kept

    def begin_without_engine(self, game_id: str) -> None:
        self._update(game_id, by_engine=False, done=0, moves="")

    def fail(self, game_id: str) -> None:
        self._update(game_id, status="failed", done=0, moves="")

    def agreement(self, user_id: str, kind: str) -> Agreement:
        row = ReviewedPlayerRow
        sums = row.select(
            fn.COUNT(row.game_id), *map(fn.SUM, (row.moves, row.best_moves, row.loss))
        )
        sums = sums.where(row.user_id == user_id, row.kind == kind, row.moves > 0)
        games, moves, best_moves, loss = self._database.execute(sums).fetchone()
        return Agreement(games, moves or 0, best_moves or 0, loss / moves if moves else 0.0)

    def of_player(self, user_id: str) -> Iterator[dict[str, Any]]:
        row = ReviewedPlayerRow
        rows = row.select(row.game_id, row.kind, row.moves, row.best_moves, row.loss)
        rows = rows.where(row.user_id == user_id).order_by(row.game_id).dicts()
        for each in list(rows.execute(self._database)):
            yield each
            self._host.clock.pause()

    def oldest(self) -> str | None:
        """The ID of the reviewed game that ended first."""
        rows = ReviewRow.select(ReviewRow.game_id).order_by(ReviewRow.ended_at).limit(1)
        game_id: str | None = rows.scalar(self._database)
        return game_id

    def remove(self, game_id: str) -> None:
        with self._database.atomic():
            for row in (ReviewRow, ReviewedPlayerRow):
                row.delete().where(row.game_id == game_id).execute(self._database)

    def _update(self, game_id: str, *conditions: Any, **values: Any) -> bool:
        ours = ReviewRow.node == self._host.node.id, ReviewRow.status == "running"
        update = ReviewRow.update(**values).where(ReviewRow.game_id == game_id, *ours, *conditions)
        return bool(update.execute(self._database))

    def _add_up(self, record: GameRecord) -> None:
        """Whoever left the game to a bot gets no figures, since some of the moves are the bot's."""
        review, row = self.row(record.id), ReviewedPlayerRow
        moves, slight = _MOVES.decode_lines(review.moves), scale_of(review).slight
        for player in record.players:
            if player.bot or player.replaced:
                continue
            losses = [
                move.loss for move in moves if move.choice and move.position == player.position
            ]
            best_moves = sum(loss <= slight for loss in losses)
            update = row.update(moves=len(losses), best_moves=best_moves, loss=sum(losses))
            update.where(row.user_id == player.id, row.game_id == record.id).execute(self._database)
