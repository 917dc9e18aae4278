"""101 Okey, as the table engine sees it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import msgspec
from msgspec import UNSET

from oyunhane.kernel import Event, Game, Result, TurnClock, Viewer
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tiles import TILE_FILES
from oyunhane.plugins.kits.tiles.faces import Tile, tiles_of, tokens_of
from oyunhane.plugins.kits.tiles.game import TileGame
from oyunhane.plugins.kits.tiles.hand import POSITIONS
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey101 import bot, events, scoring
from oyunhane.plugins.okey101.arrangement import Arrangement101
from oyunhane.plugins.okey101.lay_finder import LayFinder
from oyunhane.plugins.okey101.laying import lay, opening_minimum, swap
from oyunhane.plugins.okey101.levels import Okey101Levels
from oyunhane.plugins.okey101.melds import penalised_faces
from oyunhane.plugins.okey101.state import RACK_SIZE, Options, Settings, State
from oyunhane.plugins.okey101.wire import (
    Lay,
    MeldView,
    Okey101Action,
    Okey101View,
    OpeningTurnView,
    Swap,
    TakeDiscard,
)


class Okey101(TileGame, Okey101Levels, Game[State, Okey101Action]):
    kind = "okey101"
    positions = POSITIONS
    clock = TurnClock(fast=25, normal=45, slow=90)
    settings_type = Settings
    options_type = Options
    ranked_options = Options.__struct_fields__
    lowest_total_wins = True
    bot_budget = 1500
    board = (*static_files(__file__), *TILE_FILES)

    def start(self, rng: Random) -> State:
        return State.deal(RACK_SIZE, rng)

    def supports(self, action: Okey101Action) -> bool:
        return self.options.swap_joker if isinstance(action, Swap) else action != Draw("discard")

    def apply(self, state: State, position: int, action: Okey101Action, rng: Random) -> State:
        match action:
            case Draw():
                return state.draw()
            case Discard():
                return scoring.discard(state, tiles_of([action.tile])[0], self.options.partners)
            case Lay() | TakeDiscard():
                return lay(state, action, self.settings, self.options)
            case Swap():
                return swap(state, action)

    def result(self, state: State) -> Result | None:
        return scoring.result(state, self.options.partners)

    def view(self, state: State, viewer: Viewer) -> Okey101View:
        partners = self.options.partners
        minimums = (opening_minimum(state, p, self.settings, partners) for p in POSITIONS)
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
            opening_minimum=tuple(minimums) if self.options.folding else UNSET,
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
        if self.options.swap_joker:
            yield from (each for each, _ in finder.swaps())
        yield from map(Discard, view.rack or ())

    def bot(self, view: Okey101View, rng: Random, budget: int) -> Okey101Action:
        return bot.choose(view, self.settings, self.options, budget)

    def timeout_discard(self, state: State) -> Tile:
        faces = state.faces
        penalised = penalised_faces(state.melds, faces)
        return state.forced_discard(lambda tile: faces[tile] in penalised)

    def action_events(
        self, before: State, position: int, action: Okey101Action, after: State
    ) -> Iterator[Event]:
        return events.of_action(before, action, after, self.options.partners)

    def is_match(self) -> bool:
        return bool(self.options.hands > 1)

    def hand_points(self, state: State) -> dict[int, int]:
        assert state.scores
        return scoring.side_points(state.scores, self.options.partners)

    def is_match_over(self, totals: Mapping[int, int], hands: int) -> bool:
        return bool(hands == self.options.hands)

    def next_hand(self, previous: State, starter: int, rng: Random) -> State:
        return State.deal(RACK_SIZE, rng, starter)

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        return msgspec.convert(written, Arrangement101).state(self.options, rng)

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        return state.redeal(position, rng)
