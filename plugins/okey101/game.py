"""101 Okey, as the table engine sees it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel import Game, Result, Turn, TurnClock, Viewer
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tiles import TILE_FILES
from oyunhane.plugins.kits.tiles.faces import tiles_of, tokens_of
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey101 import bot, scoring
from oyunhane.plugins.okey101.arrangement import Arrangement101
from oyunhane.plugins.okey101.lay_finder import LayFinder
from oyunhane.plugins.okey101.laying import lay
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.state import RACK_SIZE, Settings, State
from oyunhane.plugins.okey101.wire import (
    Lay,
    MeldView,
    Okey101Action,
    Okey101View,
    OpeningTurnView,
    TakeDiscard,
)


class Okey101(Game[State, Okey101Action]):
    kind = "okey101"
    positions = POSITIONS
    clock = TurnClock(fast=25, normal=45, slow=90)
    settings_type = Settings
    bot_budget = 1500
    board = (*static_files(__file__), *TILE_FILES)

    def start(self, rng: Random) -> State:
        return State.deal(RACK_SIZE, rng)

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, (state.position,))

    def supports(self, action: Okey101Action) -> bool:
        return action != Draw("discard")

    def apply(self, state: State, position: int, action: Okey101Action, rng: Random) -> State:
        match action:
            case Draw():
                return state.draw()
            case Discard():
                return scoring.discard(state, *tiles_of([action.tile]))
            case Lay() | TakeDiscard():
                return lay(state, action, self.settings)

    def result(self, state: State) -> Result | None:
        return scoring.result(state)

    def view(self, state: State, viewer: Viewer) -> Okey101View:
        return (OpeningTurnView if state.just_opened else Okey101View).of(
            state,
            viewer,
            game="okey101",
            phase="play" if state.drawn else "draw",
            melds=tuple(
                MeldView(meld_id, meld.owner, meld.kind, tokens_of(meld.tiles))
                for meld_id, meld in enumerate(state.melds)
            ),
            opened=state.opened,
            penalties=state.penalties,
            scores=state.scores,
        )

    def actions(self, view: Okey101View) -> Iterator[Okey101Action]:
        find = LayFinder.takes if view.phase == "draw" else LayFinder.lays
        finder = LayFinder(view, self.settings, self.bot_budget)
        found = find(finder)
        # The racks that are slow to search are rich in melds, so a full search is seldom needed.
        if not found and finder.cut_short:
            found = find(LayFinder(view, self.settings))
        if view.phase == "draw":
            yield Draw("pile")
            yield from dict.fromkeys(take.action(TakeDiscard) for take in found)
            return
        yield from dict.fromkeys(one.action(Lay) for one in found + finder.single_additions())
        yield from map(Discard, view.rack or ())

    def bot(self, view: Okey101View, rng: Random, budget: int) -> Okey101Action:
        return bot.choose(view, self.settings, budget)

    def expire(self, state: State, rng: Random) -> State:
        state = state if state.drawn else state.draw()
        faces = state.faces
        penalised = penalised_faces(state.melds, faces)
        return scoring.discard(state, state.forced_discard(lambda tile: faces[tile] in penalised))

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        return msgspec.convert(written, Arrangement101).state(rng)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state.redeal(position, rng)
