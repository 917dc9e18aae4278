"""101 Okey, as the table engine sees it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from oyunhane.kernel import Game, Result, Turn, TurnClock, Viewer
from oyunhane.plugins.okey101 import bot, scoring
from oyunhane.plugins.okey101.arrangement import Arrangement101
from oyunhane.plugins.okey101.laying import lay
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.options import Options
from oyunhane.plugins.okey101.state import RACK_SIZE, Settings, State
from oyunhane.plugins.okey101.wire import (
    Lay,
    MeldView,
    Okey101Action,
    Okey101View,
    OpeningTurnView,
    TakeDiscard,
)
from oyunhane.plugins.tiles.board import SHARED_FILES
from oyunhane.plugins.tiles.faces import tiles_of, tokens_of
from oyunhane.plugins.tiles.hand import POSITIONS
from oyunhane.plugins.tiles.wire import Discard, Draw


class Okey101(Game[State, Okey101Action]):
    kind = "okey101"
    positions = POSITIONS
    clock = TurnClock(fast=25, normal=45, slow=90)
    settings_type = Settings
    bot_budget = 1500
    board = (
        *map(
            Path(__file__).with_name, ("game.js", "board.js", "melds.js", "board.css", "emblem.svg")
        ),
        *SHARED_FILES,
    )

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
        find = Options.takes if view.phase == "draw" else Options.lays
        options = Options(view, self.settings, self.bot_budget)
        found = find(options)
        # The racks that are slow to search are rich in melds, so a full search is seldom needed.
        if not found and options.cut_short:
            found = find(Options(view, self.settings))
        if view.phase == "draw":
            yield Draw("pile")
            yield from dict.fromkeys(take.action(TakeDiscard) for take in found)
            return
        yield from dict.fromkeys(one.action(Lay) for one in found + options.single_additions())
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
