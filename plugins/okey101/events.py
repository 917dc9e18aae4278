"""What each action of 101 did, told from public facts alone."""

from collections.abc import Iterator

from oyunhane.kernel import Event
from oyunhane.plugins.kits.tiles.faces import JOKER, TOKENS, tiles_of, tokens_of, without
from oyunhane.plugins.kits.tiles.game import tile_event, took
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey101 import scoring
from oyunhane.plugins.okey101.melds import opening_worth, read_all
from oyunhane.plugins.okey101.state import State
from oyunhane.plugins.okey101.wire import Lay, Laying, Okey101Action, Swap, TakeDiscard


def of_action(
    before: State, action: Okey101Action, after: State, partners: bool
) -> Iterator[Event]:
    match action:
        case Draw():
            yield Event("drew", before.position)
        case TakeDiscard():
            yield took(before)
            yield from _of_laying(before, action, after)
        case Lay():
            yield from _of_laying(before, action, after)
        case Swap():
            old, new = before.melds[action.meld_id], after.melds[action.meld_id]
            (joker,) = without(old.tiles, new.tiles)
            values = {"meld_id": action.meld_id, "tile": action.tile, "joker": TOKENS[joker]}
            yield tile_event("swapped", before, **values)
        case Discard():
            yield from _of_discard(before, action, after, partners)


def _of_laying(before: State, action: Laying, after: State) -> Iterator[Event]:
    position, faces = before.position, before.faces
    new = read_all(position, action.open, faces)
    melds, opened = [tokens_of(meld.tiles) for meld in new], after.opened[position - 1]
    if opened != before.opened[position - 1]:
        unit = "pairs" if opened == "pairs" else "points"
        worth = {unit: opening_worth(new, faces)}
        yield tile_event(f"opened_{opened}", before, **worth, melds=melds)
    elif melds:
        yield tile_event("laid", before, melds=melds)
    for addition in action.add:
        values = {"meld_id": addition.meld_id, "tiles": addition.tiles, "at": addition.at}
        yield tile_event("added", before, **values)


def _of_discard(before: State, action: Discard, after: State, partners: bool) -> Iterator[Event]:
    position, (tile,) = before.position, tiles_of([action.tile])
    yield tile_event("discarded", before, tile=action.tile)
    if after.penalties != before.penalties:
        reason = "joker" if before.faces[tile] == JOKER else "playable"
        yield tile_event("penalty", before, tile=action.tile, reason=reason, points=scoring.PENALTY)
    if after.scores is None:
        return
    doublings = scoring.doublings(before, tile) if after.finish else []
    if after.finish:
        yield Event("went_out", position, {"finish": after.finish, "doublings": doublings})
    else:
        yield Event("pile_empty")
    for each in POSITIONS:
        yield _scored(after, each, after.scores[each - 1], 2 ** len(doublings), partners)


def _scored(state: State, position: int, score: int, multiplier: int, partners: bool) -> Event:
    """The leftovers are worked back from the public score, so a rack is never read."""
    standing = scoring.standing(state, position, partners)
    penalties = state.penalties[position - 1]
    base = (score - penalties) // multiplier
    factor = scoring.RACK_FACTORS.get(standing)
    leftovers = {"leftovers": base // factor} if factor else {}
    parts = {"base": base, "multiplier": multiplier, "penalties": penalties, "score": score}
    return Event("scored", position, {"standing": standing, **leftovers, **parts})
