"""A tournament as clients get it. Each is encoded once, however many ask."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from oyunhane.kernel import Host, User, timestamp
from oyunhane.plugins.kits.people import is_named_in_public, name_of
from oyunhane.plugins.tournaments import entries, results
from oyunhane.plugins.tournaments.rooms import Rooms
from oyunhane.plugins.tournaments.store import COPIES
from oyunhane.plugins.tournaments.tournament import UNKNOWN_PAIRING, Head, Pairing, Tournament
from oyunhane.plugins.tournaments.wire import (
    EntryObject,
    Heading,
    LiveTable,
    PairingObject,
    SideObject,
    StandingObject,
    TournamentObject,
)

ACCOUNTS_A_QUERY = 100
PUBLIC_ROWS = 128
LARGE = 64
LARGE_PUBLIC_MS = 2_000


class Body(NamedTuple):
    revision: int
    renames: int
    built_at: int
    data: bytes
    users: dict[str, User]
    numbers: dict[str, str]


class Views:
    def __init__(self, host: Host, rooms: Rooms) -> None:
        self._host = host
        self._rooms = rooms
        self._bodies: dict[tuple[str, bool], Body] = {}
        self._building: set[tuple[str, bool]] = set()

    def body(self, tournament: Tournament, *, public: bool = False) -> Body:
        """A crowd at the public link of a large one is served a copy of up to two seconds ago."""
        key, now = (tournament.id, public), self._host.clock.now()
        old = self._bodies.get(key)
        if old and old.renames != tournament.renames:
            old = None
        may_lag = public and len(tournament.entrants) > LARGE
        if old and old.revision >= tournament.revision:
            return old
        if old and may_lag and (key in self._building or now < old.built_at + LARGE_PUBLIC_MS):
            return old
        self._building.add(key)
        try:
            users = dict(old.users) if old else {}
            users |= self.users(tournament.entries.keys() - users.keys())
            numbers: dict[str, str] = {}
            data = msgspec.json.encode(self._whole(tournament, users, numbers, public))
        finally:
            self._building.discard(key)
        self._bodies.pop(key, None)
        body = self._bodies[key] = Body(
            tournament.revision, tournament.renames, now, data, users, numbers
        )
        if len(self._bodies) > COPIES:
            del self._bodies[next(iter(self._bodies))]
        return body

    def live_table(self, tournament: Tournament, pairing_id: str) -> LiveTable:
        """A pairing's game, as long as its table still shows it."""
        pairing = tournament.pairing(pairing_id)
        snapshot = self._rooms.game_of(tournament.id, pairing)
        if snapshot is None:
            raise UNKNOWN_PAIRING("That pairing has no game to show.")
        table, numbers = snapshot.table, self.body(tournament, public=True).numbers
        return LiveTable(
            msgspec.Raw(snapshot.json(None)),
            {
                player.position: numbers.get(player.id, "0")
                for player in table.players
                if not player.bot
            },
            tournament.head.sides,
            table.result and table.result.public(),
        )

    def users(self, user_ids: Iterable[str]) -> dict[str, User]:
        ids, users = list(user_ids), dict[str, User]()
        for start in range(0, len(ids), ACCOUNTS_A_QUERY):
            users |= self._host.accounts.get_many(ids[start : start + ACCOUNTS_A_QUERY])
            self._host.clock.pause()
        return users

    def heading(self, head: Head, entered: int, names: dict[str, str]) -> Heading:
        start = head.rules.start_ms
        rules: dict[str, Any] = asdict(head.rules)
        rules["starts_at"] = start and timestamp(start)
        rules["rounds"] = head.rounds or head.rules.rounds
        return Heading(
            **rules,
            id=head.id,
            status=head.status,
            cancel_reason=head.cancel_reason,
            organiser_id=head.organiser_id,
            guild_id=head.guild_id,
            next_at=timestamp(head.next_at) if head.next_at else None,
            ended_at=timestamp(head.ended_at) if head.ended_at else None,
            round=head.round,
            sides=len(head.sides),
            partners=len(head.sides[0]) > 1,
            entered=entered,
            winners=list(head.winners),
            names=names,
        )

    def _whole(
        self, tournament: Tournament, users: dict[str, User], numbers: dict[str, str], public: bool
    ) -> Heading:
        """The public get numbers in place of account IDs, which would lead to withheld names."""
        head, pause = tournament.head, self._host.clock.pause

        def alias(user_id: str) -> str:
            return numbers.setdefault(user_id, str(len(numbers) + 1)) if public else user_id

        rows = PUBLIC_ROWS if public else None
        standings = []
        for rank, seed, points, tiebreaks in tournament.standings():
            entrant = tournament.entrants[seed]
            ids, breaks = [*map(alias, entrant.user_ids)], [*map(_plain, tiebreaks)]
            standings.append(
                StandingObject(rank, seed, ids, _plain(points), breaks, entrant.withdrawn)
            )
        pairings = []
        for pairing in _shown(tournament, public):
            pause()
            pairings.append(self._pairing(tournament, pairing, alias, public))
        waiting = [
            EntryObject(alias(id_), None if public else tournament.entries[id_].partner_id)
            for id_ in entries.reserves(tournament)[:rows]
        ]
        names = {
            alias(user.id): name_of(user)
            for user in users.values()
            if user.id in tournament.entries
            and (not public or is_named_in_public(user, self._host.clock.now()))
        }
        heading = self.heading(head, len(tournament.entries), names)
        heading.winners = [*map(alias, head.winners)]
        if public:
            heading.organiser_id = heading.guild_id = None
        seeds = {side.seed for pairing in pairings for side in pairing.sides} if public else ()
        standings = [s for n, s in enumerate(standings) if not rows or n < rows or s.seed in seeds]
        return TournamentObject(
            **asdict(heading), entries=waiting, standings=standings, pairings=pairings
        )

    def _pairing(
        self, tournament: Tournament, pairing: Pairing, alias: Callable[[str], str], public: bool
    ) -> PairingObject:
        call, ids = pairing.call, pairing.game_ids
        game_id = call.game_id if call else ids[-1] if ids else None
        is_open = call and call.opened and not public
        location = self._rooms.location(tournament.id, call.place) if call and is_open else None
        sides, going_on = len(tournament.head.sides), results.going_on(tournament, pairing)
        last = pairing.games[-1] if pairing.games else None
        doubling = 2 if tournament.rules.format == "arena" else 1
        return PairingObject(
            pairing.id,
            pairing.round,
            pairing.board,
            [alias(id_) for n in pairing.entrants for id_ in tournament.entrants[n].user_ids],
            [
                SideObject(
                    number,
                    _plain(doubling * pairing.points(number, sides)) if last else None,
                    last.places.get(number) if last else None,
                    bool(last and number in last.absent),
                    number in going_on,
                    number in pairing.ready,
                )
                for number in pairing.entrants
            ],
            "finished" if pairing.finished else "playing" if call and game_id else "waiting",
            None if public else game_id,
            channel_id=location[0] if location else None,
            slot=location[1] if location else None,
            stuck=pairing.stuck,
            by_hand=pairing.reason is not None,
            reason=None if public else pairing.reason,
        )


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def _shown(tournament: Tournament, public: bool) -> list[Pairing]:
    """The public link of a large one has only the first tables of the latest round."""
    pairings = sorted(tournament.pairings.values(), key=lambda each: (each.round, each.board))
    if not public or len(pairings) <= PUBLIC_ROWS:
        return pairings
    if tournament.rules.format == "arena":
        return pairings[-PUBLIC_ROWS:]
    if len(tournament.entrants) <= LARGE and tournament.rules.format == "round_robin":
        return pairings
    return [each for each in pairings if each.round == tournament.head.round][:PUBLIC_ROWS]
