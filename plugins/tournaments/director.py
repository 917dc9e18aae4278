"""Runs the tournaments. Every step can be repeated, or taken by two nodes at once."""

import logging
import sys
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from pathlib import Path

import msgspec
from gevent import subprocess
from msgspec.structs import replace

from oyunhane.kernel import FEATURE_DISABLED, ApiError, GameRecord, Host, Table
from oyunhane.plugins.tournaments import entries, results, rounds
from oyunhane.plugins.tournaments.access import Access
from oyunhane.plugins.tournaments.news import News
from oyunhane.plugins.tournaments.outages import downtime, recover
from oyunhane.plugins.tournaments.rooms import LABEL, Rooms
from oyunhane.plugins.tournaments.rules import next_start
from oyunhane.plugins.tournaments.settings import Settings
from oyunhane.plugins.tournaments.store import REMIND_MS, ROOMS_STAY_MS, Store
from oyunhane.plugins.tournaments.tournament import CONFLICT, Call, Head, Pairing, Tournament

log = logging.getLogger("oyunhane.tournaments")

DUTCH = Path(__file__).with_name("formats") / "dutch.py"
PAIRING_SECONDS = 300


class Director:
    def __init__(
        self, host: Host, settings: Settings, store: Store, access: Access, rooms: Rooms, news: News
    ) -> None:
        self._host = host
        self._zone = settings.time_zone
        self._store = store
        self._access = access
        self._rooms = rooms
        self._news = news
        self._running: set[str] = set()
        self._wanted: set[str] = set()

    def edit(self, id_: str, change: Callable[[Tournament], object]) -> Tournament:
        """Commit a change, tell the entrants, and soon do whatever follows from it."""
        tournament = self._edit(id_, change)
        self.run_soon(id_)
        return tournament

    def start(self, draft: Tournament) -> None:
        draft.require("open")
        host, rating_of = self._host, self._host.service("rating")

        def rating(user_id: str) -> float:
            host.clock.pause()
            return rating_of(user_id, draft.rules.table.game) if rating_of else 0

        for user_id in self._access.suspended(draft.entries):
            entries.withdraw(draft, user_id)
        entries.seed(draft, rating, host.rng)
        if len(draft.entrants) < 2:
            raise CONFLICT("Too few have entered.", reason="tournament_too_few")
        rounds.start(draft, host.clock.now())
        draft.set(nodes=tuple(sorted(host.node.alive())), downtime=downtime(host))
        self._plan_repeat(draft)

    def run_due(self) -> None:
        for id_ in self._store.due():
            self.run_soon(id_)

    def run_soon(self, id_: str) -> None:
        self._wanted.add(id_)
        self._host.clock.call_at(0, partial(self._run, id_))

    def take(self, record: GameRecord) -> Callable[[], None]:
        id_ = record.labels[LABEL]

        def take(draft: Tournament) -> None:
            if pairing := _called_for(draft, record.labels):
                results.take(draft, pairing, record, self._host.node.alive())

        self._store.edit(id_, take)
        return partial(self.run_soon, id_)

    def note_start(self, table: Table) -> None:
        def note(draft: Tournament) -> None:
            pairing = _called_for(draft, table.labels)
            if pairing and pairing.call and table.play:
                draft.set_pairing(pairing.id, call=replace(pairing.call, game_id=table.play.id))

        self._store.edit(table.labels[LABEL], note)

    def _run(self, id_: str) -> None:
        if id_ in self._running:
            return
        self._running.add(id_)
        try:
            while id_ in self._wanted:
                self._wanted.remove(id_)
                self._step(id_)
                self._host.clock.pause()
        finally:
            self._running.remove(id_)

    def _step(self, id_: str) -> None:
        if mend := recover(self._host, self._rooms, self._store.get(id_)):
            self._edit(id_, mend)
        tournament = self._edit(id_, self._advance)
        head = tournament.head
        for call in head.dropped:
            self._rooms.close(id_, call)
        if head.successor_id:
            self._repeat(head, head.successor_id)
        is_stale = head.ended_at and head.ended_at + ROOMS_STAY_MS <= self._host.clock.now()
        if is_stale:
            self._host.site_guilds.delete(id_)
        opened = {
            call.number: call
            for pairing, call in tournament.called()
            if not call.opened and self._open(id_, pairing, call)
        }

        def note(draft: Tournament) -> None:
            draft.set(dropped=tuple(c for c in draft.head.dropped if c not in head.dropped))
            if head.successor_id or is_stale:
                draft.set(successor_id=None, cleared=bool(is_stale))
            for pairing, call in draft.called():
                if call.number in opened:
                    draft.set_pairing(pairing.id, call=replace(call, opened=True))

        if opened or head.dropped or head.successor_id or is_stale:
            self._store.edit(id_, note)
        self._news.notify_called(head, opened.values())

    def _advance(self, draft: Tournament) -> None:
        host, start = self._host, draft.rules.start_ms
        now = host.clock.now()
        if draft.head.status == "open" and start and start <= now:
            try:
                self.start(draft)
            except ApiError:
                draft.entrants = {}
                rounds.end(draft, now, status="canceled", cancel_reason="too_few")
                self._plan_repeat(draft)
        elif draft.head.status == "open" and start and start - REMIND_MS <= now:
            draft.set(reminded=True)
        elif draft.head.status == "running":
            for user_id in self._access.suspended(draft.entries):
                entries.withdraw(draft, user_id)
            outside = rounds.Outside(host.clock.now, host.node.new_id, self._at_hand, _pair_swiss)
            rounds.advance(draft, outside)

    def _edit(self, id_: str, change: Callable[[Tournament], object]) -> Tournament:
        before, after = self._store.edit(id_, change)
        self._news.changed(before, after)
        if after.revision != before.revision:
            self._wanted.add(id_)
        return after

    def _open(self, id_: str, pairing: Pairing, call: Call) -> bool:
        """Whoever may not sit is withdrawn. Any other refusal waits for the organiser."""
        self._host.clock.pause()
        tournament = self._store.get(id_)
        if tournament.pairings[pairing.id].call != call:
            return False
        try:
            self._rooms.open(tournament, pairing, call)
        except ApiError as refusal:
            log.warning("a table was refused tournament=%s code=%s", id_, refusal.code)
            user_id = refusal.code != FEATURE_DISABLED.code and refusal.extras.get("user_id")

            def give_up(draft: Tournament) -> None:
                if draft.pairings[pairing.id].call != call:
                    return
                if user_id:
                    entries.withdraw(draft, user_id)
                else:
                    draft.set_pairing(pairing.id, call=None, stuck=True)

            self._edit(id_, give_up)
            return False
        self._news.call(tournament.head, pairing, call)
        return True

    def _at_hand(self, user_ids: Collection[str]) -> list[str]:
        online = self._host.presence.online(user_ids)
        return [user_id for user_id in online if self._host.voice.table_of(user_id) is None]

    def _plan_repeat(self, draft: Tournament) -> None:
        if draft.rules.repeat:
            draft.set(successor_id=self._host.node.new_id())

    def _repeat(self, head: Head, successor_id: str) -> None:
        """A series ends once its organiser could no longer make one."""
        rules, first = head.rules, head.series_from or head.rules.starts_at
        if rules.repeat and first and self._access.may_make(head.organiser_id, head.guild_id):
            after = max(self._host.clock.now(), rules.start_ms or 0)
            starts_at = next_start(first, rules.repeat, self._zone, after)
            successor = Head(
                id=successor_id,
                organiser_id=head.organiser_id,
                guild_id=head.guild_id,
                rules=replace(rules, starts_at=starts_at),
                sides=head.sides,
                allows_first=head.allows_first,
                series_from=first,
            )
            self._store.create(successor)


def _called_for(tournament: Tournament, labels: dict[str, str]) -> Pairing | None:
    """The pairing that a table was opened for, unless that call has been given up."""
    pairing = tournament.pairings.get(labels["pairing"])
    is_current = pairing and pairing.call and str(pairing.call.number) == labels["call"]
    return pairing if is_current else None


@lru_cache(maxsize=8)
def _pair_swiss(report: str, round_: int) -> list[list[int]]:
    """In a process of its own, since 256 entrants would hold the loop for half a second."""
    command = [sys.executable, "-P", str(DUTCH), str(round_)]
    answer = subprocess.check_output(command, input=report.encode(), timeout=PAIRING_SECONDS)
    return msgspec.json.decode(answer, type=list[list[int]])
