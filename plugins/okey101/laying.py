"""Opening, laying more melds, adding to those on the table, and swapping their jokers."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from oyunhane.kernel import RuleViolation
from oyunhane.plugins.kits.tiles.faces import Faces, tiles_of, without
from oyunhane.plugins.kits.tiles.hand import put
from oyunhane.plugins.kits.tiles.partners import opponents_of
from oyunhane.plugins.okey101.melds import Meld, opening_worth, read_all
from oyunhane.plugins.okey101.state import RACK_SIZE, Opened, Options, Settings, State
from oyunhane.plugins.okey101.wire import Addition, Laying, OpeningMinimum, Swap, TakeDiscard


def opening_minimum(
    state: State, position: int, settings: Settings, partners: bool
) -> OpeningMinimum:
    """The operator's minimum, or with folding one more than the best opening of an opponent."""
    least = {"none": 0, "sets": settings.opening_points, "pairs": settings.opening_pairs}
    for other in opponents_of(position, partners):
        opened = state.opened[other - 1]
        least[opened] = max(least[opened], state.openings[other - 1] + 1)
    return OpeningMinimum(least["sets"], least["pairs"])


def lay(state: State, action: Laying, settings: Settings, options: Options) -> State:
    """Apply `meld` or `take_discard`. Clients rely on the order of these refusals."""
    taking = isinstance(action, TakeDiscard)
    state = state.take() if taking else state
    state.require_phase(drawn=True)
    named = tiles_of(chain(*action.open, *(addition.tiles for addition in action.add)))
    state.require_held(named)
    if taking and state.rack[-1] not in named:
        raise RuleViolation("take_unused")
    position, faces = state.position, state.faces
    new = read_all(position, action.open, faces)
    if not named or len(new) < len(action.open):
        raise RuleViolation("invalid_meld")
    opened, just_opened = state.opened[position - 1], state.just_opened
    if opened == "none":
        minimum = opening_minimum(state, position, settings, options.partners)
        opened, just_opened = _opening(new, faces, minimum), True
        if options.folding:
            openings = put(state.openings, position, opening_worth(new, faces))
            state = replace(state, openings=openings)
    if action.add and just_opened and not settings.add_on_opening_turn:
        raise RuleViolation("cannot_add")
    everyone = put(state.opened, position, opened)
    if opened == "pairs" and any(meld.kind != "pair" for meld in new):
        raise RuleViolation("invalid_meld")
    if "pairs" not in everyone and any(meld.kind == "pair" for meld in new):
        raise RuleViolation("cannot_add")
    melds = _with_additions([*state.melds, *new], action.add, faces)
    rack = without(state.rack, named)
    if not rack:
        raise RuleViolation("must_finish_with_discard")
    racks = put(state.racks, position, rack)
    return replace(state, racks=racks, melds=melds, opened=everyone, just_opened=just_opened)


def swap(state: State, action: Swap) -> State:
    """Trade a rack tile for the laid joker that stands for it."""
    state.require_phase(drawn=True)
    position, (tile,) = state.position, tiles_of([action.tile])
    state.require_held([tile])
    opened_earlier = state.opened[position - 1] != "none" and not state.just_opened
    melds = list(state.melds)
    if not opened_earlier or action.meld_id >= len(melds):
        raise RuleViolation("cannot_add")
    swapped = melds[action.meld_id].swapped(tile, state.faces)
    if swapped is None:
        raise RuleViolation("cannot_add")
    melds[action.meld_id], joker = swapped
    rack = (*without(state.rack, [tile]), joker)
    return replace(state, melds=tuple(melds), racks=put(state.racks, position, rack))


def _opening(melds: Sequence[Meld], faces: Faces, minimum: OpeningMinimum) -> Opened:
    if not melds:
        raise RuleViolation("not_opened")
    pairs = sum(meld.kind == "pair" for meld in melds)
    if 0 < pairs < len(melds):
        raise RuleViolation("invalid_meld")
    if pairs:
        if pairs < minimum.pairs:
            raise RuleViolation("pairs_too_few")
        return "pairs"
    points = opening_worth(melds, faces)
    if points < minimum.points and sum(len(meld.tiles) for meld in melds) < RACK_SIZE:
        raise RuleViolation("open_too_low")
    return "sets"


def _with_additions(
    melds: list[Meld], additions: Sequence[Addition], faces: Faces
) -> tuple[Meld, ...]:
    for addition in additions:
        if addition.meld_id >= len(melds):
            raise RuleViolation("cannot_add")
        longer = melds[addition.meld_id].extended(tiles_of(addition.tiles), addition.at, faces)
        if longer is None:
            raise RuleViolation("cannot_add")
        melds[addition.meld_id] = longer
    return tuple(melds)
