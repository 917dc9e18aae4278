"""Working through the reviews that have been asked for, a move at a time, on every node."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from oyunhane.kernel import Effort, GameRecord, Host, ValueScale, WithValues
from oyunhane.plugins.review.moves import Played, played_moves, review_move, with_states
from oyunhane.plugins.review.store import Store, scale_of

log = logging.getLogger("oyunhane.review")

AT_ONCE = 4  # on each node. They take turns in the pool, so a long one holds up no other.
REST_MS = 10
TRIES = 3


@dataclass
class _Work:
    """`coming` has the moves after the first `done`."""

    record: GameRecord
    game: Any
    scale: ValueScale
    effort: Effort
    done: int
    coming: Iterator[tuple[Played, Any]]


def moves_of(host: Host, record: GameRecord) -> tuple[Any, list[Played]] | None:
    """The game as the table had it and its moves, if it can be reviewed."""
    game = host.archive.game(record)
    transcript = host.archive.transcript(record, {}) if isinstance(game, WithValues) else None
    return (game, played_moves(game, transcript)) if transcript else None


class Reviewer:
    """All progress is in the store, so whatever is dropped here is taken up again by `take_up`."""

    def __init__(self, host: Host, store: Store) -> None:
        self._host = host
        self._store = store
        self._own: set[str] = set()

    def take_up(self) -> None:
        """Claim the reviews that no live node is working on, the longest asked for first."""
        host, pool = self._host, self._host.service("pool")
        if not (pool and pool.available):
            return
        others = set(host.node.alive()) - {host.node.id}
        for row in self._store.unattended(others, self._own, AT_ONCE):
            if row.game_id not in self._own and len(self._own) < AT_ONCE:
                self._own.add(row.game_id)
                self._later(row.game_id, partial(self._open, row))

    def _later(self, game_id: str, step: Callable[[], bool]) -> None:
        """A step says whether the work goes on. One that raises is left to the next `take_up`."""

        def run() -> None:
            goes_on = False
            try:
                goes_on = step()
            finally:
                if not goes_on:
                    self._own.discard(game_id)
            if not goes_on:
                self.take_up()

        self._host.clock.call_at(self._host.clock.now() + REST_MS, run)

    def _open(self, unattended: Any) -> bool:
        host, game_id = self._host, unattended.game_id
        if not (self._store.claim(unattended) and (row := self._store.row(game_id))):
            return False
        record = host.archive.get(game_id)
        found = moves_of(host, record) if record else None
        if not (record and found and len(found[1]) == row.total):
            self._store.fail(game_id)
            return False
        game, moves = found
        engine = host.service("pool").engine(record.kind) if row.by_engine else ()
        if row.by_engine and not engine:
            self._store.begin_without_engine(game_id)
            return False
        coming = islice(self._paced(with_states(game, moves)), row.done, None)
        effort = Effort(game.value_budget, engine)
        return self._next(_Work(record, game, scale_of(row), effort, row.done, coming))

    def _next(self, work: _Work) -> bool:
        try:
            if (found := next(work.coming, None)) is None:
                return False
            self._ask(work, partial(review_move, work.game, *found, work.scale, work.effort), TRIES)
        except Exception:
            log.exception("a game could not be read for its review game=%s", work.record.kind)
            self._store.fail(work.record.id)
            return False
        return True

    def _ask(self, work: _Work, piece: Callable[[], object], tries: int) -> None:
        def answered(move: dict[str, Any] | None) -> None:
            self._later(work.record.id, partial(keep, move))

        def keep(move: dict[str, Any] | None) -> bool:
            if move is not None:
                work.done += 1
                return self._store.append(work.record, work.done - 1, move) and self._next(work)
            if tries > 1:
                self._ask(work, piece, tries - 1)
                return True
            self._give_up(work)
            return False

        self._host.service("pool").run(piece, answered)

    def _give_up(self, work: _Work) -> None:
        """An engine's values and a bot's differ, so a review never has some of each."""
        about = f"game={work.record.kind} id={work.record.id}"
        if work.effort.engine:
            log.warning("an engine failed, so the game's bot makes a review %s", about)
            self._store.begin_without_engine(work.record.id)
        else:
            log.error("a review failed %s", about)
            self._store.fail(work.record.id)

    def _paced(self, moves: Iterator[tuple[Played, Any]]) -> Iterator[tuple[Played, Any]]:
        for move in moves:
            self._host.clock.pause()
            yield move
