"""Telling entrants where to sit, and how their tournament stands."""

from collections.abc import Collection
from functools import partial

from oyunhane.kernel import Host, timestamp
from oyunhane.plugins.kits.notices import (
    Notice,
    notify,
)
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.tournaments.rooms import Rooms
from oyunhane.plugins.tournaments.tournament import Call, Head, Pairing, Tournament
from oyunhane.plugins.tournaments.wire import CALL, UPDATE, OwnTournaments, TableCall, Update

_word = partial(Word, "tournaments")

_SWITCH = _word("switch.tournaments", "Tournaments", "Turnuvalar")
SOON = Notice(
    _word("tournament.soon", "{name} starts soon.", "{name} birazdan başlıyor."),
    _SWITCH,
    seconds=300,
    playing=True,
)
CALLED = Notice(
    _word("tournament.call", "Your table in {name} is ready.", "{name} için masan hazır."),
    _SWITCH,
    seconds=300,
    playing=True,
)
CANCELED = Notice(
    _word("tournament.canceled", "{name} was canceled.", "{name} iptal edildi."), _SWITCH
)
PAIRED = Notice(
    _word(
        "tournament.round",
        "You have a new game to play in {name}.",
        "{name} için oynayacağın yeni bir oyun var.",
    ),
    _SWITCH,
)
AWAITED = Notice(
    _word(
        "tournament.opponent",
        "Your opponent in {name} is ready to play.",
        "{name} için rakibin oynamaya hazır.",
    ),
    _SWITCH,
)
NOTICES = [SOON, CALLED, CANCELED, PAIRED, AWAITED]


class News:
    def __init__(self, host: Host, rooms: Rooms) -> None:
        self._host = host
        self._rooms = rooms

    def changed(self, before: Tournament, after: Tournament) -> None:
        """Call this after the commit."""
        if (update := _update(after.head)) != _update(before.head):
            self._host.dispatch(_following(after), UPDATE, update)
        if after.head.reminded and not before.head.reminded:
            self._notify(after.entries.keys(), SOON, after.head)
        if after.head.status == "canceled" != before.head.status:
            self._notify(after.entries.keys(), CANCELED, after.head)
        if after.rules.round_days:
            self._notify_league(before, after)

    def call(self, head: Head, pairing: Pairing, call: Call) -> None:
        for user_id, own in self._calls(head, pairing, call).items():
            self._host.dispatch([user_id], CALL, own)

    def notify_called(self, head: Head, calls: Collection[Call]) -> None:
        """For those whose page is closed. This is slower, so it waits until all tables are open."""
        self._notify([id_ for call in calls for id_, _ in call.seats.values()], CALLED, head)

    def standing(self, user_id: str, tournaments: Collection[Tournament]) -> OwnTournaments:
        """For READY: the calls that an account has yet to answer, and its running tournaments."""
        calls = [
            self._calls(tournament.head, pairing, call)[user_id]
            for tournament in tournaments
            for pairing, call in tournament.called()
            if any(user_id == seated for seated, _ in call.seats.values())
            and (table := self._rooms.table(tournament.id, call))
            and table.status == "lobby"
        ]
        running = [_update(each.head) for each in tournaments if user_id in _following(each)]
        return OwnTournaments(calls, running)

    def _calls(self, head: Head, pairing: Pairing, call: Call) -> dict[str, TableCall]:
        location = self._rooms.location(head.id, call.place)
        assert location
        return {
            user_id: TableCall(head.id, pairing.round, head.id, *location, position)
            for position, (user_id, _) in call.seats.items()
        }

    def _notify_league(self, before: Tournament, after: Tournament) -> None:
        """Nobody is called until they say that they are ready, and they can lose by not saying it.

        Only an opponent's first word counts, so taking it back and giving it again pesters nobody.
        """
        told: dict[Notice, list[int]] = {PAIRED: [], AWAITED: []}
        for pairing in after.unfinished():
            earlier = before.pairings.get(pairing.id)
            if earlier is None or earlier.entrants != pairing.entrants:
                told[PAIRED] += pairing.entrants
            elif pairing.were_ready != earlier.were_ready:
                told[AWAITED] += (n for n in pairing.entrants if n not in pairing.were_ready)
        for notice, numbers in told.items():
            user_ids = [id_ for number in numbers for id_ in after.entrants[number].user_ids]
            self._notify(user_ids, notice, after.head)

    def _notify(self, user_ids: Collection[str], notice: Notice, head: Head) -> None:
        link = f"/#/tournaments/{head.id}"
        notify(self._host, list(user_ids), notice, link, {"name": head.rules.name})


def _following(tournament: Tournament) -> set[str]:
    """Those who have withdrawn hear only of the end, so that no countdown stands for them."""
    gone = (each for each in tournament.entrants.values() if each.withdrawn)
    left = () if tournament.head.is_over else (id_ for each in gone for id_ in each.user_ids)
    return tournament.entries.keys() - left


def _update(head: Head) -> Update:
    rules = head.rules
    is_break = rules.format != "arena" and not rules.round_days
    next_at = head.next_at if is_break and head.round else None
    if head.status == "open" and head.reminded:
        next_at = rules.start_ms
    shown = timestamp(next_at) if next_at else None
    return Update(head.id, rules.name, head.status, head.round, shown, head.cancel_reason)
