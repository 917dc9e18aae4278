"""What the lobby sends through the `notifications` service, where there is one."""

from collections.abc import Collection
from functools import partial

from oyunhane.kernel import Host, User
from oyunhane.plugins.kits.notices import (
    Notice,
    notify,
    notify_from,
    table_link,
    withdraw,
)
from oyunhane.plugins.kits.people import appears_offline
from oyunhane.plugins.kits.words import Word
from oyunhane.plugins.lobby.entries import Entries, Entry

_word = partial(Word, "lobby")

_WAITING = _word("switch.waiting", "A friend who is looking for players", "Oyuncu arayan arkadaş")
MATCH = Notice(
    _word("lobby.match", "A match is found. Come and sit down.", "Eşleşme bulundu. Gel, otur."),
    _word("switch.match", "A match found", "Bulunan eşleşme"),
    playing=True,
)
PARTNER = Notice(
    _word(
        "lobby.partner", "{name} wants you as their partner.", "{name} seninle eş olmak istiyor."
    ),
    _WAITING,
    seconds=300,
)
ONE_MORE = Notice(
    _word("lobby.one_more", "{name} is waiting for one more.", "{name} bir kişi daha bekliyor."),
    _WAITING,
    seconds=300,
)
NOTICES = [MATCH, PARTNER, ONE_MORE]

HOME = "/#/"
# Someone who is in the halls gets the first chance at the last seat.
SETTLING_MS = 15_000
HOUR_MS = 3_600_000
CALLS_AT_ONCE = 3


def avoided_by(host: Host, user_id: str) -> set[str]:
    host.clock.pause()
    return set().union(*host.gather("avoided_accounts", user_id=user_id).values())


def call_to_table(
    host: Host, user_ids: Collection[str], channel_id: str, slot: str, until: int
) -> None:
    notify(host, user_ids, MATCH, table_link(channel_id, slot), until=until)


def end_call_to_table(host: Host, user_ids: Collection[str], channel_id: str, slot: str) -> None:
    withdraw(host, user_ids, MATCH, table_link(channel_id, slot))


def call_partner(host: Host, entries: Entries, user: User, entry: Entry) -> None:
    """Unless they wait for this account already. It can call each friend once an hour."""
    partner_id = entry.partner_id
    if not (partner_id and _reaches_friends(host)):
        return
    if not any(each.user_id == partner_id for each in entries.naming(user.id)):
        once = f"lobby:partner:{user.id}:{partner_id}", HOUR_MS, HOUR_MS
        if _spend(host, once, _calls_to(partner_id)):
            notify_from(host, [partner_id], PARTNER, HOME, user)


def call_for_last_seats(host: Host, entries: Entries) -> None:
    """Call the friends of those whose wait has lacked one for a while.

    Every wait for a table of two lacks one, and ratings decide a ranked one, so those call nobody.
    """
    if not _reaches_friends(host):
        return
    for pool in entries.pools_lacking_one(host.clock.now() - SETTLING_MS):
        line = entries.in_line(pool.id)
        if line and not line[0].asked.ranked:
            _call_friends(host, [entry.user_id for entry in line])


def _call_friends(host: Host, waiting: Collection[str]) -> None:
    """An account's friends are called once in two hours, and never if it appears offline."""
    called = set(waiting)
    for user in host.accounts.get_many(waiting).values():
        once = f"lobby:caller:{user.id}", 2 * HOUR_MS, 2 * HOUR_MS
        if appears_offline(user) or not _spend(host, once):
            continue
        passed_over = called.union(*(avoided_by(host, id_) for id_ in waiting))
        friends = [
            id_
            for id_ in host.service("friends").friends_of(user.id)
            if id_ not in passed_over
            and avoided_by(host, id_).isdisjoint(waiting)
            and not host.voice.table_of(id_)
            and _spend(host, _calls_to(id_))
        ]
        called.update(friends)
        notify_from(host, friends, ONE_MORE, HOME, user)


def _calls_to(user_id: str) -> tuple[str, int, int]:
    """From all friends together, a person gets three calls and then one an hour."""
    return f"lobby:called:{user_id}", HOUR_MS, CALLS_AT_ONCE * HOUR_MS


def _spend(host: Host, *charges: tuple[str, int, int]) -> bool:
    debts = host.scratch.spend(host.clock.now(), charges)
    return all(debt <= capacity for debt, (_, _, capacity) in zip(debts, charges, strict=True))


def _reaches_friends(host: Host) -> bool:
    return bool(host.service("friends") and host.service("notifications"))
