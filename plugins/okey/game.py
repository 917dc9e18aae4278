"""The rules of Classic Okey."""

from collections.abc import Iterator, Mapping
from itertools import chain
from random import Random
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from oyunhane.kernel import Game, Result, RuleViolation, Turn, TurnClock, Viewer
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tiles import TILE_FILES
from oyunhane.plugins.kits.tiles.arrangement import Arrangement
from oyunhane.plugins.kits.tiles.faces import JOKER, tiles_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS, Hand, before
from oyunhane.plugins.kits.tiles.melds import is_group, is_pair, is_run
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey import bot
from oyunhane.plugins.okey.wire import RACK_SIZE, Finish, OkeyAction, OkeyView


class State(Hand, frozen=True):
    finish: Literal["normal", "pairs", "okey"] | None = None


class Okey(Game[State, OkeyAction]):
    kind = "okey"
    positions = POSITIONS
    clock = TurnClock(fast=15, normal=30, slow=60)
    bot_budget = 1500
    board = (*static_files(__file__), *TILE_FILES)

    def start(self, rng: Random) -> State:
        return State.deal(RACK_SIZE, rng)

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, (state.position,))

    def apply(self, state: State, position: int, action: OkeyAction, rng: Random) -> State:
        match action:
            case Draw():
                return state.draw() if action.source == "pile" else state.take()
            case Discard():
                return state.discard(*tiles_of([action.tile]))
            case Finish():
                return _finish(state, action)

    def result(self, state: State) -> Result | None:
        if state.finish:
            return Result.win(before(state.position), reason="finish", finish=state.finish)
        return Result.draw("pile_empty") if state.exhausted else None

    def view(self, state: State, viewer: Viewer) -> OkeyView:
        return OkeyView.of(state, viewer, game="okey", phase="discard" if state.drawn else "draw")

    def actions(self, view: OkeyView) -> Iterator[OkeyAction]:
        if view.phase == "draw":
            yield from (Draw("pile"), Draw("discard"))
            return
        if finish := bot.find_finish(view):
            yield finish
        yield from map(Discard, view.rack or ())

    def bot(self, view: OkeyView, rng: Random, budget: int) -> OkeyAction:
        return bot.choose(view, budget)

    def expire(self, state: State, rng: Random) -> State:
        state = state if state.drawn else state.draw()
        return state.discard(state.forced_discard())

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        sizes = range(RACK_SIZE, RACK_SIZE + 1)
        return msgspec.convert(written, Arrangement).deal(State, sizes, rng)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state.redeal(position, rng)


def _finish(state: State, action: Finish) -> State:
    """The sets are judged as sent, even if another split of them would do."""
    state.require_phase(drawn=True)
    thrown, *shown = named = tiles_of([action.tile, *chain(*action.sets)])
    state.require_held(named)
    faces = state.faces
    sets = [[faces[tile] for tile in tiles_of(tokens)] for tokens in action.sets]
    pairs = all(map(is_pair, sets))
    melded = pairs or all(is_group(meld) or is_run(meld, high_one=True) for meld in sets)
    if len(shown) != RACK_SIZE or not melded:
        raise RuleViolation("invalid_meld")
    finish = "okey" if faces[thrown] == JOKER else "pairs" if pairs else "normal"
    return replace(state.discard(thrown), finish=finish)
