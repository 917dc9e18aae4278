"""Discards with their penalties, and the scores at the end of the hand."""

from msgspec.structs import replace

from oyunhane.kernel import Result
from oyunhane.plugins.kits.tiles.faces import JOKER, Faces, Tile, Tiles, number_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS, put
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.state import Finish, State

PENALTY = 101
JOKER_VALUE = 101
WINNER_SCORE = -101
UNOPENED_SCORE = 202


def rack_value(rack: Tiles, faces: Faces) -> int:
    return sum(JOKER_VALUE if faces[tile] == JOKER else number_of(faces[tile]) for tile in rack)


def discard(state: State, tile: Tile) -> State:
    """Throw a tile, charge for it, and score the hand if that ends it."""
    position, face = state.position, state.faces[tile]
    after = replace(state.discard(tile), just_opened=False)
    if not after.racks[position - 1]:
        doublings = (face == JOKER) + (state.opened[position - 1] == "pairs") + state.just_opened
        finish: Finish = "okey" if face == JOKER else "hand" if state.just_opened else "normal"
        return replace(after, scores=scores(after, 1 << doublings), finish=finish)
    if face in penalised_faces(state.melds, state.faces):
        owed = state.penalties[position - 1] + PENALTY
        after = replace(after, penalties=put(state.penalties, position, owed))
    return replace(after, scores=scores(after)) if after.exhausted else after


def scores(state: State, multiplier: int = 1) -> tuple[int, ...]:
    return tuple(_base(state, p) * multiplier + state.penalties[p - 1] for p in POSITIONS)


def result(state: State) -> Result | None:
    if state.scores is None:
        return None
    ranked = sorted(state.scores)
    places = {p: ranked.index(state.scores[p - 1]) + 1 for p in POSITIONS}
    winners = [position for position in POSITIONS if places[position] == 1]
    return Result.win(*winners, reason="score", finish=state.finish, places=places)


def _base(state: State, position: int) -> int:
    rack, opened = state.racks[position - 1], state.opened[position - 1]
    if not rack:
        return WINNER_SCORE
    if opened == "none":
        return UNOPENED_SCORE
    return rack_value(rack, state.faces) * (2 if opened == "pairs" else 1)
