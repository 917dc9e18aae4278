"""Counting the rolls that a finished game told, and comparing the counts with chance."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import ceil, floor, log, sqrt

import msgspec

from oyunhane.kernel import Event, GameRecord, Host, StartError
from oyunhane.plugins.fairplay.models import FaceRow, add
from oyunhane.plugins.fairplay.wire import Rolls, Tally

# Owners that are no account.
SITE, BOTS = "site", "bots"
# The face under which rolls are counted whose dice are all alike.
ALIKE = 0
MAX_SIDES = MAX_DICE = 100
FRAMES_PER_READ = 500
MISSED_SHARE = 0.01

_EVENTS = msgspec.json.Decoder(list[Event])


class RollCounts:
    def __init__(self, host: Host) -> None:
        self._host = host

    @cached_property
    def declared(self) -> dict[str, Mapping[str, int]]:
        """What the `roll_events` hook says of the enabled games. Ask after every `setup`."""
        found = {}
        for plugin, kinds in self._host.gather("roll_events").items():
            for kind, events in kinds.items():
                if not all(type(n) is int and 2 <= n <= MAX_SIDES for n in events.values()):
                    raise StartError(f"roll_events of {plugin}: a die has 2 to {MAX_SIDES} sides")
                if kind in self._host.games:
                    found[kind] = events
        return found

    def count(self, record: GameRecord, accounts: Collection[str]) -> None:
        """Of its players, only these `accounts` get counts of their own."""
        owners: dict[int | None, str] = {
            player.position: BOTS if player.bot else player.id
            for player in record.players
            if player.bot or player.id in accounts
        }
        counts: Counter[tuple[str, str, int, int, int]] = Counter()
        for position, dice, sides in self._told(record):
            faces = [*dice, ALIKE] if len(set(dice)) == 1 < len(dice) else dice
            for owner in {SITE, owners.get(position, SITE)}:
                counts.update((owner, record.kind, len(dice), sides, face) for face in faces)
        add(self._host.database, FaceRow, ((*key, times) for key, times in counts.items()))

    def of(self, owner: str) -> list[Rolls]:
        found: dict[tuple[str, int, int], Counter[int]] = defaultdict(Counter)
        rows = FaceRow.select().where(FaceRow.owner == owner)
        for _, kind, dice, sides, face, times in self._host.database.execute(rows):
            found[kind, dice, sides][face] = times
        return [_compared(*key, found[key]) for key in sorted(found)]

    def forget(self, user_id: str) -> None:
        """Their rolls stay in the site's, which name nobody."""
        FaceRow.delete().where(FaceRow.owner == user_id).execute(self._host.database)

    def _told(self, record: GameRecord) -> Iterator[tuple[int | None, list[int], int]]:
        """The position, the dice and their sides. An event that holds no such roll is left out."""
        declared, after = self.declared.get(record.kind), 0
        while declared and (frames := self._host.archive.frames(record.id, after, FRAMES_PER_READ)):
            after = frames[-1].number
            for event in (each for frame in frames for each in _EVENTS.decode(frame.events)):
                dice, sides = event.values.get("dice"), declared.get(event.key, 0)
                is_roll = isinstance(dice, list) and 0 < len(dice) <= MAX_DICE
                if dice and is_roll and all(type(n) is int and 1 <= n <= sides for n in dice):
                    yield event.position, dice, sides


def tally(times: int, tries: int, chance: float) -> Tally:
    """The range is from Bernstein's inequality, which holds for a few tries as for many."""
    expected, rarity = tries * chance, log(2 / MISSED_SHARE)
    reach = rarity / 3 + sqrt(rarity**2 / 9 + 2 * rarity * expected * (1 - chance))
    low, high = max(0, ceil(expected - reach)), min(tries, floor(expected + reach))
    return Tally(times, round(expected, 1), low, high)


def _compared(kind: str, dice: int, sides: int, times: Counter[int]) -> Rolls:
    thrown = times.total() - times[ALIKE]
    faces = [tally(times[face], thrown, 1 / sides) for face in range(1, sides + 1)]
    alike = tally(times[ALIKE], thrown // dice, sides ** (1 - dice)) if dice > 1 else None
    return Rolls(kind, dice, sides, thrown // dice, faces, alike)
