"""Who plays: entering, withdrawing, late entries and substitutes. Each changes a draft."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from msgspec.structs import replace

from oyunhane.kernel import invalid
from oyunhane.plugins.tournaments.results import recall
from oyunhane.plugins.tournaments.tournament import (
    CONFLICT,
    UNKNOWN_ENTRANT,
    Entrant,
    Entry,
    Tournament,
)

Side = tuple[str, ...]


def enter(draft: Tournament, user_id: str, partner_id: str | None, now: int) -> None:
    """After the start this makes a reserve, except in an arena, where people come and go."""
    draft.require("open", "running")
    if partner_id and (draft.side_size == 1 or partner_id == user_id):
        raise invalid("partner_id", "Expected another account, at a table with partners")
    earlier, room = draft.entries.get(user_id), draft.rules.capacity * draft.side_size
    if not earlier and len(draft.entries) >= room * (1 if draft.head.status == "open" else 2):
        raise CONFLICT("The tournament is full.", reason="tournament_full")
    draft.entries[user_id] = Entry(user_id, earlier.at if earlier else now, partner_id)
    is_free_for_all = draft.head.status == "running" and draft.rules.format == "arena"
    if is_free_for_all and (
        draft.entrant_of(user_id) or _side_with(draft, user_id, not partner_id)
    ):
        admit(draft, user_id)


def withdraw(draft: Tournament, user_id: str) -> None:
    """Results stay, and so does a game that has begun. A pair leaves together."""
    entrant = draft.entrant_of(user_id)
    if entrant is None:
        if not any(user_id in each.replaced for each in draft.entrants.values()):
            draft.entries.pop(user_id, None)
    elif not (entrant.withdrawn or draft.head.is_over):
        draft.set_entrant(entrant.number, withdrawn=True)
        _call_again(draft, entrant.number)


def admit(draft: Tournament, user_id: str) -> None:
    """Bring in a reserve, with a partner if the table has them, or take back someone who left."""
    draft.require("running")
    if user_id not in draft.entries:
        raise UNKNOWN_ENTRANT("That account has not asked to play.")
    if entrant := draft.entrant_of(user_id):
        if entrant.withdrawn:
            draft.set_entrant(entrant.number, withdrawn=False, misses=0)
        return
    side = _side_with(draft, user_id, by_lot=True)
    if side is None:
        raise CONFLICT("No reserve is free to be their partner.", reason="tournament_no_partner")
    if len(draft.entrants) >= draft.rules.capacity:
        raise CONFLICT("The tournament is full.", reason="tournament_full")
    number = len(draft.entrants) + 1
    if draft.rules.format in ("knockout", "round_robin"):
        _take_a_bye(draft, number)
    draft.entrants[number] = Entrant(number, side)


def substitute(draft: Tournament, user_id: str, reserve_id: str) -> None:
    """The reserve takes over the entrant's place and points."""
    draft.require("running")
    entrant = draft.entrant_of(user_id)
    if entrant is None:
        raise UNKNOWN_ENTRANT()
    if reserve_id not in reserves(draft):
        raise invalid("reserve_id", "Expected a reserve, who has asked to play")
    user_ids = tuple(reserve_id if each == user_id else each for each in entrant.user_ids)
    replaced = (*entrant.replaced, user_id)
    draft.set_entrant(
        entrant.number, user_ids=user_ids, replaced=replaced, withdrawn=False, misses=0
    )
    _call_again(draft, entrant.number)


def pass_on(draft: Tournament, user_id: str, heir_id: str) -> None:
    """The heir takes the account's entry, unless they have one that is at least as good."""

    def renamed(user_ids: Side) -> Side:
        return tuple(heir_id if each == user_id else each for each in user_ids)

    entrant = draft.entrant_of(user_id)
    keeps_own = draft.entrant_of(heir_id) if entrant else heir_id in draft.entries
    if user_id not in draft.entries or keeps_own:
        return
    draft.entries[heir_id] = replace(draft.entries.pop(user_id), user_id=heir_id)
    for entry in [each for each in draft.entries.values() if each.partner_id == user_id]:
        draft.entries[entry.user_id] = replace(entry, partner_id=heir_id)
    if draft.entries[heir_id].partner_id == heir_id:
        draft.entries[heir_id] = replace(draft.entries[heir_id], partner_id=None)
    if entrant:
        draft.set_entrant(entrant.number, user_ids=renamed(entrant.user_ids))
        draft.set(winners=renamed(draft.head.winners))
        _call_again(draft, entrant.number)


def reserves(tournament: Tournament) -> list[str]:
    """Those who have entered and are in no entrant, earliest first."""
    playing = {user_id for each in tournament.entrants.values() for user_id in each.user_ids}
    entries = sorted(tournament.entries.values(), key=lambda entry: (entry.at, entry.user_id))
    return [entry.user_id for entry in entries if entry.user_id not in playing]


def sides(tournament: Tournament, user_ids: Sequence[str], rng: Random) -> list[Side]:
    """Those who name each other are a pair, and the rest are paired by lot, but for the latest."""
    if tournament.side_size == 1:
        return [(user_id,) for user_id in user_ids]
    waiting = set(user_ids)
    partners = {user_id: _partner(tournament, user_id, waiting) for user_id in user_ids}
    named = [(one, other) for one, other in partners.items() if other and one < other]
    alone = [user_id for user_id, partner in partners.items() if not partner]
    alone = rng.sample(alone[: len(alone) // 2 * 2], len(alone) // 2 * 2)
    return [*named, *zip(alone[::2], alone[1::2], strict=True)]


def seed(draft: Tournament, rating: Callable[[str], float], rng: Random) -> None:
    """By rating, and among equals by lot."""
    field = sides(draft, reserves(draft), rng)
    rng.shuffle(field)
    field.sort(key=lambda side: -sum(map(rating, side)))
    draft.entrants = {number: Entrant(number, side) for number, side in enumerate(field, 1)}


def _partner(tournament: Tournament, user_id: str, among: Collection[str]) -> str | None:
    named = tournament.entries[user_id].partner_id
    is_mutual = named and named in among and tournament.entries[named].partner_id == user_id
    return named if is_mutual else None


def _side_with(tournament: Tournament, user_id: str, by_lot: bool) -> Side | None:
    if tournament.side_size == 1:
        return (user_id,)
    others = [each for each in reserves(tournament) if each != user_id]
    free = (each for each in others if by_lot and not tournament.entries[each].partner_id)
    partner = _partner(tournament, user_id, others) or next(free, None)
    return (partner, user_id) if partner else None


def _take_a_bye(draft: Tournament, number: int) -> None:
    """A fixed draw has room only where someone has a bye: the lowest seed's, in a knockout."""
    byes = [each for each in draft.pairings.values() if each.is_bye and each.round == 1]
    is_even_again = draft.rules.format == "knockout" or number % 2 == 0
    if not (byes and is_even_again and draft.head.round == 1 and len(draft.head.sides) == 2):
        message = "The draw has no place left. Put them in as a substitute."
        raise CONFLICT(message, reason="tournament_draw_made")
    bye = max(byes, key=lambda each: each.entrants)
    draft.set_pairing(bye.id, entrants=(*bye.entrants, number), finished=False)
    if not draft.rules.round_days:
        draft.set(next_at=None)


def _call_again(draft: Tournament, number: int) -> None:
    """A table that still waits for its players has the wrong ones now."""
    for pairing, call in draft.called():
        if number in pairing.entrants and not call.game_id:
            recall(draft, pairing.id)
