"""What a table's record, or the organiser's word, does to a pairing. Each changes a draft."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from oyunhane.kernel import GameRecord, invalid
from oyunhane.plugins.tournaments.formats import knockout
from oyunhane.plugins.tournaments.formats.field import Field, Game
from oyunhane.plugins.tournaments.tournament import CONFLICT, Call, Pairing, Tournament

MISSES_TO_WITHDRAW = 2
BETWEEN_GAMES_SECONDS = 10
# The others notice within this time that a node is lost.
DOUBT_MS = 20_000


def take(draft: Tournament, pairing: Pairing, record: GameRecord, nodes: Collection[str]) -> None:
    """Count the record of the pairing's current call. `nodes` are those alive now."""
    call, rules = pairing.call, draft.rules
    assert call
    due_at = record.ended_at + 1000 * min(rules.break_seconds, BETWEEN_GAMES_SECONDS)
    draft.set_pairing(pairing.id, call=None, left=call.place, due_at=due_at)
    if not (record.started or (call.opened and set(draft.head.nodes) <= set(nodes))):
        return  # Nobody is a no-show for a node that was lost, so they are called again.
    ran_out = not record.started and record.ended_at >= call.at + 1000 * rules.call_seconds
    if record.result.kind == "canceled" and not ran_out:
        draft.set_pairing(pairing.id, canceled=True, stuck=pairing.canceled)
        return
    absent = _absent(call, record)
    for number in {entrant for _, entrant in call.seats.values()}:
        entrant = draft.entrants[number]
        misses = entrant.misses + 1 if number in absent else 0
        if misses != entrant.misses:
            withdrawn = entrant.withdrawn or misses >= MISSES_TO_WITHDRAW
            draft.set_entrant(number, misses=misses, withdrawn=withdrawn)
    if record.started:
        draft.set_pairing(pairing.id, game_ids=(*pairing.game_ids, record.id))
        add_game(draft, pairing.id, _game(draft, pairing, call, record, absent))
    elif len(draft.head.sides) == 2 or absent == {entrant for _, entrant in call.seats.values()}:
        forfeit(draft, pairing, {*playing(draft, pairing)} - absent)
        if len(nodes) > 1:
            until = record.ended_at + DOUBT_MS
            draft.set_pairing(pairing.id, doubted_until=until, due_at=until)
    else:
        draft.set_pairing(pairing.id, canceled=True, stuck=pairing.canceled)


def forgive(draft: Tournament, now: int) -> None:
    """A node was lost, so undo the no-shows that it may have caused before that was noticed."""
    for pairing in draft.pairings.values():
        if pairing.doubted_until > now and pairing.games and pairing.games[-1].absent:
            _pardon(draft, pairing)
            games = pairing.games[:-1]
            draft.set_pairing(pairing.id, games=games, finished=False, doubted_until=0, due_at=0)


def forfeit(draft: Tournament, pairing: Pairing, winners: Collection[int]) -> None:
    absent = tuple(entrant for entrant in playing(draft, pairing) if entrant not in winners)
    add_game(draft, pairing.id, Game(dict.fromkeys(winners, 1), absent))


def add_game(draft: Tournament, pairing_id: str, game: Game) -> None:
    games = (*draft.pairings[pairing_id].games, game)
    pairing = draft.set_pairing(pairing_id, games=games, canceled=False)
    if draft.rules.format != "knockout" or not playing(draft, pairing):
        draft.set_pairing(pairing_id, finished=True)


def playing(tournament: Tournament, pairing: Pairing) -> list[int]:
    """Those who have the pairing's next game to play, in their seating order."""
    if tournament.rules.format != "knockout":
        return list(pairing.entrants)
    left = _verdict(tournament, pairing).playing
    turn = len(pairing.games) % len(left) if left else 0
    return left[turn:] + left[:turn]


def going_on(tournament: Tournament, pairing: Pairing) -> list[int]:
    is_decided = tournament.rules.format == "knockout" and pairing.finished
    return _verdict(tournament, pairing).through if is_decided else []


def recall(draft: Tournament, pairing_id: str) -> None:
    """Give up the pairing's table, if it has one. Its record will count for nothing."""
    if call := draft.pairings[pairing_id].call:
        draft.set(dropped=(*draft.head.dropped, call))
    draft.set_pairing(pairing_id, call=None, canceled=False, stuck=False)


def replay(draft: Tournament, pairing_id: str) -> None:
    """Call a table afresh. A result is wiped, as long as its round is the latest."""
    draft.require("running")
    pairing = draft.pairing(pairing_id)
    if pairing.is_bye or pairing.round != draft.head.round:
        raise CONFLICT("Only a table of this round is played again.", reason="tournament_moved_on")
    if pairing.finished:
        if draft.rules.format == "arena":
            raise CONFLICT("The arena has moved on.", reason="tournament_moved_on")
        _pardon(draft, pairing)
        draft.set_pairing(pairing_id, games=(), finished=False, reason=None)
        if not draft.rules.round_days:
            draft.set(next_at=None)
    recall(draft, pairing_id)
    if draft.rules.round_days:
        draft.set_pairing(pairing_id, ready=pairing.entrants, were_ready=pairing.entrants)


def set_by_hand(draft: Tournament, pairing_id: str, places: Mapping[str, int], reason: str) -> None:
    """One of a pair may stand for both. Bots come last."""
    draft.require("running", "finished")
    pairing = draft.pairing(pairing_id)
    is_knockout = draft.rules.format == "knockout"
    if pairing.is_bye or (is_knockout and pairing.round < draft.head.round):
        raise CONFLICT("This result can no longer be changed.", reason="tournament_moved_on")
    sides = {number: draft.entrants[number].user_ids for number in pairing.entrants}
    given = {n: {places[id_] for id_ in ids if id_ in places} for n, ids in sides.items()}
    strangers = places.keys() - {user_id for ids in sides.values() for user_id in ids}
    if strangers or any(len(each) != 1 for each in given.values()):
        raise invalid(
            "places", "Expected one place for each entrant of this pairing, and no others"
        )
    game = Game({number: min(each) for number, each in given.items()}, by_hand=True)
    if len(pairing.games) == 1:
        game = replace(game, scores=pairing.games[0].scores)
    if is_knockout and playing(draft, replace(pairing, games=(game,))):
        raise invalid("places", "Expected places that decide who goes on")
    _pardon(draft, pairing)
    recall(draft, pairing_id)
    draft.set_pairing(pairing_id, games=(game,), finished=True, reason=reason, doubted_until=0)
    if draft.head.status == "finished":
        crown(draft)


def say_ready(draft: Tournament, pairing_id: str, user_id: str, is_ready: bool) -> None:
    draft.require("running")
    pairing, entrant = draft.pairing(pairing_id), draft.entrant_of(user_id)
    is_theirs = entrant and entrant.number in pairing.entrants
    if not (entrant and is_theirs and draft.rules.round_days) or pairing.finished:
        raise CONFLICT("You have no league game to play here.", reason="tournament_moved_on")
    ready = {*pairing.ready, entrant.number} if is_ready else {*pairing.ready} - {entrant.number}
    were_ready = tuple(sorted(ready.union(pairing.were_ready)))
    draft.set_pairing(pairing_id, ready=tuple(sorted(ready)), were_ready=were_ready)


def crown(draft: Tournament) -> None:
    firsts = [draft.entrants[each.entrant] for each in draft.standings() if each.rank == 1]
    draft.set(winners=tuple(user_id for entrant in firsts for user_id in entrant.user_ids))


def _verdict(tournament: Tournament, pairing: Pairing) -> knockout.Verdict:
    sides, best_of = len(tournament.head.sides), tournament.rules.best_of or 1
    return knockout.verdict(pairing, Field(sides=sides, count=0, best_of=best_of))


def _pardon(draft: Tournament, pairing: Pairing) -> None:
    for number in {number for game in pairing.games for number in game.absent}:
        entrant = draft.entrants[number]
        withdrawn = entrant.withdrawn and entrant.misses < MISSES_TO_WITHDRAW
        draft.set_entrant(number, misses=0, withdrawn=withdrawn)


def _absent(call: Call, record: GameRecord) -> set[int]:
    result = record.result
    lost = (result.losers or (result.loser,)) if result.reason == "no_show" else ()
    return {
        entrant
        for position, (user_id, entrant) in call.seats.items()
        if user_id not in record.people or position in lost
    }


def _game(
    draft: Tournament, pairing: Pairing, call: Call, record: GameRecord, absent: set[int]
) -> Game:
    """A side has the place of its worst-placed player, since a leaver takes it down with them."""
    by_position = {player.position: player.place or 1 for player in record.players}
    places, bots, scores = {}, [], {}
    for side in draft.head.sides:
        place = max(by_position[position] for position in side)
        entrant = call.seats[side[0]][1] if side[0] in call.seats else None
        if entrant is None or entrant in absent:
            bots.append(place)
        else:
            places[entrant] = place
            if side[0] in (totals := record.result.scores or {}):
                scores[entrant] = totals[side[0]]
    away = tuple(entrant for entrant in playing(draft, pairing) if entrant not in places)
    return Game(places, away, tuple(bots), scores)
