"""Opening, laying more melds, and adding to those on the table."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from oyunhane.kernel import RuleViolation
from oyunhane.plugins.kits.tiles.faces import Faces, tiles_of, without
from oyunhane.plugins.kits.tiles.hand import put
from oyunhane.plugins.okey101.melds import Meld, read
from oyunhane.plugins.okey101.state import RACK_SIZE, Opened, Settings, State
from oyunhane.plugins.okey101.wire import Addition, Laying, TakeDiscard


def lay(state: State, action: Laying, settings: Settings) -> State:
    """Apply `meld` or `take_discard`. Clients rely on the order of these refusals."""
    taking = isinstance(action, TakeDiscard)
    state = state.take() if taking else state
    state.require_phase(drawn=True)
    named = tiles_of(chain(*action.open, *(addition.tiles for addition in action.add)))
    state.require_held(named)
    if taking and state.rack[-1] not in named:
        raise RuleViolation("take_unused")
    position, faces = state.position, state.faces
    new = [meld for tokens in action.open if (meld := read(position, tiles_of(tokens), faces))]
    if not named or len(new) < len(action.open):
        raise RuleViolation("invalid_meld")
    opened, just_opened = state.opened[position - 1], state.just_opened
    if opened == "none":
        opened, just_opened = _opening(new, faces, settings), True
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


def _opening(melds: Sequence[Meld], faces: Faces, settings: Settings) -> Opened:
    if not melds:
        raise RuleViolation("not_opened")
    pairs = sum(meld.kind == "pair" for meld in melds)
    if 0 < pairs < len(melds):
        raise RuleViolation("invalid_meld")
    if pairs:
        if pairs < settings.opening_pairs:
            raise RuleViolation("pairs_too_few")
        return "pairs"
    points = sum(meld.points(faces) for meld in melds)
    if points < settings.opening_points and sum(len(meld.tiles) for meld in melds) < RACK_SIZE:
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
