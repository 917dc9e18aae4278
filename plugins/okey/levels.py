"""The easy player of Classic Okey. Like the normal one, it sees only its view."""

from collections.abc import Mapping

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.kits.tiles.faces import JOKER, TOKENS, Tile, without
from oyunhane.plugins.kits.tiles.search import MIN_BUDGET, Search
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey import bot
from oyunhane.plugins.okey.wire import OkeyAction, OkeyView, ShowIndicator

SMALLEST_SET = 3


class OkeyLevels(WithBotLevels):
    bot_levels: Mapping[Level, BotLevel] = {"easy": BotLevel(budget=MIN_BUDGET)}
    retired_levels = ("hard",)

    def choose(self, turn: BotTurn) -> OkeyAction:
        view: OkeyView = turn.view
        return ShowIndicator() if view.can_show_indicator else _easy(view, turn.budget)


def _easy(view: OkeyView, budget: int) -> OkeyAction:
    """It takes only a joker or a tile that makes a new set, and never plays for pairs.

    It keeps any tiles that look alike, twins too, and never checks whether what they need is gone.
    """
    faces, rack = view.faces, view.held
    search = Search(faces, bot.SHAPES, max(budget, MIN_BUDGET))
    if view.phase == "draw":
        gain = search.cover((*rack, view.offered)).worth - search.cover(rack).worth
        return Draw("discard" if gain >= SMALLEST_SET or faces[view.offered] == JOKER else "pile")
    if finish := bot.finish_with(rack, bot.best_plan(search, rack)):
        return finish
    spare = without(rack, search.plan(rack).tiles)

    def company(tile: Tile) -> int:
        if faces[tile] == JOKER:
            return len(rack)
        shapes = bot.SHAPES.holding[faces[tile]]
        near = {
            face for shape in shapes if len(shape.faces) == SMALLEST_SET for face in shape.faces
        }
        return sum(faces[other] in near for other in spare)

    return Discard(TOKENS[min(spare, key=company)])
