"""Asking for a review and reading it, and what other plugins can learn from reviews."""

from collections.abc import Iterator
from typing import Any

from oyunhane.kernel import (
    FEATURE_DISABLED,
    Bucket,
    ErrorCode,
    GameRecord,
    Host,
    Job,
    Snowflake,
    User,
    WithValues,
    hookimpl,
    route,
)
from oyunhane.plugins.review.reviewer import Reviewer, moves_of
from oyunhane.plugins.review.store import Store
from oyunhane.plugins.review.wire import Agreement, Review

UNKNOWN_REPLAY = ErrorCode(404, "UNKNOWN_REPLAY", "There is no such replay.")
REVIEW_UNAVAILABLE = ErrorCode(404, "REVIEW_UNAVAILABLE", "This game cannot be reviewed.")

PATH = "/v1/table-games/replays/{replay_id}/review"
READ = Bucket("review:read", 30, 10)
ASK = Bucket("review:ask", 10, 60)
NEW = Bucket("review:new", 20, 3600)


class Reviews:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._store = Store(host)
        self._reviewer = Reviewer(host, self._store)

    def agreement(self, user_id: str, kind: str) -> Agreement:
        """How an account's moves compare with the best, over its reviewed games of a kind."""
        return self._store.agreement(user_id, kind)

    @route("GET", PATH, READ, errors=[UNKNOWN_REPLAY, REVIEW_UNAVAILABLE], etag=True)
    def read_review(self, user: User, replay_id: Snowflake) -> Review:
        """A finished game's review, as far as it has come."""
        return self._review(self._visible(user, replay_id))

    @route("POST", PATH, ASK, errors=[UNKNOWN_REPLAY, REVIEW_UNAVAILABLE, FEATURE_DISABLED])
    def ask_for_review(self, user: User, replay_id: Snowflake) -> Review:
        """Begin a finished game's review, unless it has one."""
        record = self._visible(user, replay_id)
        if (review := self._review(record)).status in ("running", "done"):
            return review
        if not (pool := self._pool()):
            raise FEATURE_DISABLED("A review needs the bots' pool, which is turned off.")
        if (found := moves_of(self._host, record)) is None:
            raise REVIEW_UNAVAILABLE()
        game, moves = found
        self._host.limits.spend((NEW, user.id))
        self._store.add(record, game.value_scale, len(moves), bool(pool.engine(record.kind)))
        self._reviewer.take_up()
        return self._review(record)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"review": self}

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, list[str]]:
        """The page offers a review only where it can show one."""
        host = self._host
        offered = "replays" in host.plugins and self._pool()
        valued = [kind for kind, game in host.games.items() if isinstance(game, WithValues)]
        return {"games": valued if offered else []}

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(5, self._reviewer.take_up), Job(60, self._prune, one_node=True)]

    @hookimpl
    def export_account(self, user: User) -> Iterator[dict[str, Any]]:
        return self._store.of_player(user.id)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        for each in self._store.of_player(user_id):
            self._store.remove(each["game_id"])

    def _prune(self) -> None:
        """Games are pruned by their age, so it is the oldest reviews that have lost theirs."""
        while (game_id := self._store.oldest()) and not self._host.archive.get(game_id):
            self._store.remove(game_id)
            self._host.clock.pause()

    def _pool(self) -> Any:
        pool = self._host.service("pool")
        return pool if pool and pool.available else None

    def _visible(self, user: User, replay_id: str) -> GameRecord:
        replays = self._host.service("replays")
        record: GameRecord | None = replays.visible(user.id, replay_id) if replays else None
        if record is None:
            raise UNKNOWN_REPLAY()
        return record

    def _review(self, record: GameRecord) -> Review:
        if review := self._store.read(record.id):
            return review
        if not isinstance(game := self._host.games.get(record.kind), WithValues):
            raise REVIEW_UNAVAILABLE()
        return Review("unasked", engine=False, scale=game.value_scale, total=0, moves=[])
