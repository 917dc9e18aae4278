"""The easy and hard players of 101. Like the normal one, they see only their view."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.kits.tiles.faces import JOKER, Face, number_of, without
from oyunhane.plugins.kits.tiles.search import MIN_BUDGET
from oyunhane.plugins.kits.tiles.wire import Draw
from oyunhane.plugins.okey101 import bot
from oyunhane.plugins.okey101.lay_finder import BY_POINTS, ENDS, LayFinder
from oyunhane.plugins.okey101.state import Options
from oyunhane.plugins.okey101.wire import Okey101Action

# The points that it is worth keeping a tile for, for each unseen tile that would let it be laid.
WORTH_OF_A_WAY_OUT = 4
# How much a tile counts that would bring a laid run one, or two, places nearer. Anyone may add it.
RUN_WEIGHTS = (2, 0.3)
# The face of the next number in a colour is this much higher.
NEXT_NUMBER = 4


class Okey101Levels(WithBotLevels):
    """Both are quick enough for the event loop."""

    settings: Any
    options: Any

    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(budget=MIN_BUDGET),
        "hard": BotLevel(budget=1500),
    }

    def choose(self, turn: BotTurn) -> Okey101Action:
        finder = LayFinder(turn.view, self.settings, max(turn.budget, MIN_BUDGET))
        return (_easy if turn.level == "easy" else _hard)(finder, self.options)


def _easy(finder: LayFinder, options: Options) -> Okey101Action:
    """It overlooks discards until it has opened, and keeps its high tiles even after that."""
    if finder.view.phase == "draw" and finder.opened == "none":
        return Draw("pile")
    if action := bot.draw_or_lay(finder, options):
        return action
    faces, rack = finder.faces, finder.rack
    spare = without(rack, finder.search.cover(rack).tiles)
    worth = {t: number_of(faces[t]) if t in spare else bot.WORTH_OF_A_MELDED_TILE for t in rack}
    return bot.least_worth(finder, worth)


def _hard(finder: LayFinder, options: Options) -> Okey101Action:
    """Once it has opened, it plays to go out: it keeps the tiles that it may yet be able to lay."""
    if action := bot.draw_or_lay(finder, options):
        return action
    faces, worth = finder.faces, bot.worth_of_tiles(finder)
    if finder.opened != "none" and bot.draws_left(finder.view):
        unseen = Counter(faces[tile] for tile in finder.view.unseen)
        for tile in worth:
            if faces[tile] != JOKER:
                worth[tile] += WORTH_OF_A_WAY_OUT * _ways_out(finder, faces[tile], unseen)
    return bot.least_worth(finder, worth)


def _ways_out(finder: LayFinder, face: Face, unseen: Counter[Face]) -> float:
    """The unseen tiles that would make a meld or a pair with this face, or lead a run to it."""
    held = {finder.faces[tile] for tile in finder.rack}
    wanted = {face} if "pairs" in finder.view.opened else set()
    for shape in BY_POINTS.holding[face] if finder.opened == "sets" else ():
        if len(shape.faces) == 3 and len(missing := set(shape.faces) - held) == 1:
            wanted |= missing
    ways: float = sum(unseen[each] for each in wanted)
    for run in (meld for meld in finder.table if meld.kind == "run"):
        for at, step in zip(ENDS, (-NEXT_NUMBER, NEXT_NUMBER), strict=True):
            for gap in run.gaps(finder.faces, at):
                for places, weight in enumerate(RUN_WEIGHTS, 1):
                    ways += weight * unseen[gap] * (gap + places * step == face)
    return ways
