"""Discards with their penalties, and the scores at the end of the hand."""

from typing import Literal

from msgspec.structs import replace

from oyunhane.kernel import Result
from oyunhane.plugins.kits.tiles.faces import JOKER, Faces, Tile, Tiles, number_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS, put
from oyunhane.plugins.kits.tiles.partners import side_of
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.state import Finish, State

# How a player ended the hand, which decides their base score.
Standing = Literal["out", "partner_out", "unopened", "sets", "pairs"]

PENALTY = 101
JOKER_VALUE = 101
FIXED_BASES: dict[Standing, int] = {"out": -101, "partner_out": 0, "unopened": 202}
RACK_FACTORS: dict[Standing, int] = {"sets": 1, "pairs": 2}


def rack_value(rack: Tiles, faces: Faces) -> int:
    return sum(JOKER_VALUE if faces[tile] == JOKER else number_of(faces[tile]) for tile in rack)


def discard(state: State, tile: Tile, partners: bool) -> State:
    """Throw a tile, charge for it, and score the hand if that ends it."""
    position, face = state.position, state.faces[tile]
    after = replace(state.discard(tile), just_opened=False)
    if not after.racks[position - 1]:
        finish: Finish = "okey" if face == JOKER else "hand" if state.just_opened else "normal"
        multiplier = 2 ** len(doublings(state, tile))
        return replace(after, scores=scores(after, partners, multiplier), finish=finish)
    if face in penalised_faces(state.melds, state.faces):
        owed = state.penalties[position - 1] + PENALTY
        after = replace(after, penalties=put(state.penalties, position, owed))
    return replace(after, scores=scores(after, partners)) if after.exhausted else after


def doublings(state: State, last: Tile) -> list[str]:
    """Each reason why the base scores double when the position on turn goes out on this tile."""
    reasons = {
        "okey": state.faces[last] == JOKER,
        "pairs": state.opened[state.position - 1] == "pairs",
        "hand": state.just_opened,
    }
    return [reason for reason, applies in reasons.items() if applies]


def standing(state: State, position: int, partners: bool) -> Standing:
    if not state.racks[position - 1]:
        return "out"
    if not all(state.racks[each - 1] for each in side_of(position, partners)):
        return "partner_out"
    opened = state.opened[position - 1]
    return "unopened" if opened == "none" else opened


def scores(state: State, partners: bool, multiplier: int = 1) -> tuple[int, ...]:
    return tuple(_base(state, p, partners) * multiplier + state.penalties[p - 1] for p in POSITIONS)


def side_points(own: tuple[int, ...], partners: bool) -> dict[int, int]:
    """Each position's points for the hand: their own score, and their partner's."""
    return {p: sum(own[each - 1] for each in side_of(p, partners)) for p in POSITIONS}


def result(state: State, partners: bool) -> Result | None:
    if state.scores is None:
        return None
    points = side_points(state.scores, partners)
    ranked = sorted(points.values())
    places = {p: ranked.index(points[p]) + 1 for p in POSITIONS}
    winners = [position for position in POSITIONS if places[position] == 1]
    return Result.win(*winners, reason="score", finish=state.finish, places=places)


def _base(state: State, position: int, partners: bool) -> int:
    ended = standing(state, position, partners)
    if ended in FIXED_BASES:
        return FIXED_BASES[ended]
    return rack_value(state.racks[position - 1], state.faces) * RACK_FACTORS[ended]
