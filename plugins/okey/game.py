"""The rules of Classic Okey."""

from collections.abc import Iterator, Mapping
from itertools import chain
from random import Random
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from oyunhane.kernel import Event, Game, Result, RuleViolation, TurnClock, Viewer
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.tiles import TILE_FILES
from oyunhane.plugins.kits.tiles.arrangement import Arrangement
from oyunhane.plugins.kits.tiles.faces import JOKER, TOKENS, Tile, tiles_of, tokens_of, twin_of
from oyunhane.plugins.kits.tiles.game import TileGame, tile_event, took
from oyunhane.plugins.kits.tiles.hand import POSITIONS, before
from oyunhane.plugins.kits.tiles.melds import is_group, is_pair, is_run
from oyunhane.plugins.kits.tiles.partners import side_of
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey import bot
from oyunhane.plugins.okey.levels import OkeyLevels
from oyunhane.plugins.okey.scoring import scores
from oyunhane.plugins.okey.state import Options, State
from oyunhane.plugins.okey.wire import (
    RACK_SIZE,
    Finish,
    FirstTurnView,
    OkeyAction,
    OkeyView,
    ShowIndicator,
)

# Taking a discard leaves the pile as it is, so four players who always do would never run it out.
MAX_TURNS = 1_000


class Okey(TileGame, OkeyLevels, Game[State, OkeyAction]):
    kind = "okey"
    positions = POSITIONS
    clock = TurnClock(fast=15, normal=30, slow=60)
    options_type = Options
    ranked_options = Options.__struct_fields__
    bot_budget = 1500
    board = (*static_files(__file__), *TILE_FILES)

    def default_options(self, chosen: Options) -> dict[str, bool]:
        return {"show_finish": chosen.points > 0}

    def start(self, rng: Random) -> State:
        return self._dealt(State.deal(RACK_SIZE, rng))

    def supports(self, action: OkeyAction) -> bool:
        return self.is_match() or not isinstance(action, ShowIndicator)

    def apply(self, state: State, position: int, action: OkeyAction, rng: Random) -> State:
        in_time = position in state.may_show
        if in_time:
            state = replace(state, may_show=tuple(p for p in state.may_show if p != position))
        match action:
            case Draw():
                return state.draw() if action.source == "pile" else state.take()
            case Discard():
                return state.discard(*tiles_of([action.tile]))
            case Finish():
                return _finish(state, action, self.options.show_finish)
            case ShowIndicator():
                if not in_time:
                    raise RuleViolation("wrong_phase")
                state.require_held([twin_of(state.indicator)])
                return replace(state, shown=position)

    def result(self, state: State) -> Result | None:
        if state.finish:
            winners = side_of(before(state.position), self.options.partners)
            return Result.win(*winners, reason="finish", finish=state.finish)
        if state.exhausted:
            return Result.draw("pile_empty")
        return Result.draw("move_limit") if state.turn >= MAX_TURNS else None

    def view(self, state: State, viewer: Viewer) -> OkeyView:
        finish_sets = tuple(map(tokens_of, state.finish_sets)) or None
        return (FirstTurnView if state.position in state.may_show else OkeyView).of(
            state,
            viewer,
            game="okey",
            phase="discard" if state.drawn else "draw",
            finish_sets=finish_sets if self.options.show_finish else UNSET,
            shown=state.shown if self.is_match() else UNSET,
        )

    def actions(self, view: OkeyView) -> Iterator[OkeyAction]:
        if view.can_show_indicator:
            yield ShowIndicator()
        if view.phase == "draw":
            yield from (Draw("pile"), Draw("discard"))
            return
        if finish := bot.find_finish(view):
            yield finish
        yield from map(Discard, view.rack or ())

    def bot(self, view: OkeyView, rng: Random, budget: int) -> OkeyAction:
        return bot.choose(view, budget)

    def timeout_discard(self, state: State) -> Tile:
        return state.forced_discard()

    def action_events(
        self, before: State, position: int, action: OkeyAction, after: State
    ) -> Iterator[Event]:
        match action:
            case Draw():
                yield Event("drew", position) if action.source == "pile" else took(before)
            case Discard():
                yield tile_event("discarded", before, tile=action.tile)
            case Finish():
                shown = {"sets": action.sets} if self.options.show_finish else {}
                yield tile_event("finished", before, tile=action.tile, finish=after.finish, **shown)
            case ShowIndicator():
                yield tile_event("showed_indicator", before, tile=TOKENS[twin_of(before.indicator)])
        if after.exhausted and not after.finish:
            yield Event("pile_empty")
        if self.is_match() and self.result(after):
            for each, score in scores(after, self.options.partners).items():
                yield Event("scored", each, {**score._asdict(), "score": sum(score)})

    def is_match(self) -> bool:
        return bool(self.options.points)

    def starting_total(self) -> int:
        return int(self.options.points)

    def hand_points(self, state: State) -> dict[int, int]:
        return {p: sum(score) for p, score in scores(state, self.options.partners).items()}

    def is_match_over(self, totals: Mapping[int, int], hands: int) -> bool:
        return min(totals.values()) <= 0

    def next_hand(self, previous: State, starter: int, rng: Random) -> State:
        return self._dealt(State.deal(RACK_SIZE, rng, starter))

    def arrange(self, written: Mapping[str, Any], rng: Random) -> State:
        sizes = range(RACK_SIZE, RACK_SIZE + 1)
        return self._dealt(msgspec.convert(written, Arrangement).deal(State, sizes, rng))

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        shown = [twin_of(state.indicator)] if state.shown else []
        return state.redeal(position, rng, seen={*shown, *chain(*state.finish_sets)})

    def _dealt(self, state: State) -> State:
        """In an arranged hand, whoever has a discard has had their first turn."""
        if not self.is_match():
            return state
        return replace(state, may_show=tuple(p for p in POSITIONS if not state.discards[p - 1]))


def _finish(state: State, action: Finish, show: bool) -> State:
    """The sets are judged as sent, even if another split of them would do."""
    state.require_phase(drawn=True)
    thrown, *shown = named = tiles_of([action.tile, *chain(*action.sets)])
    state.require_held(named)
    faces, laid = state.faces, tuple(map(tiles_of, action.sets))
    sets = [[faces[tile] for tile in tiles] for tiles in laid]
    pairs = all(map(is_pair, sets))
    melded = pairs or all(is_group(meld) or is_run(meld, high_one=True) for meld in sets)
    if len(shown) != RACK_SIZE or not melded:
        raise RuleViolation("invalid_meld")
    finish = "okey" if faces[thrown] == JOKER else "pairs" if pairs else "normal"
    return replace(state.discard(thrown), finish=finish, finish_sets=laid if show else ())
