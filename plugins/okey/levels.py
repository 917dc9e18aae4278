"""The easy and hard players of Classic Okey. Like the normal one, they see only their view."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.kits.tiles.defence import risk
from oyunhane.plugins.kits.tiles.faces import JOKER, TOKENS, Tile, Tiles, without
from oyunhane.plugins.kits.tiles.search import MIN_BUDGET, Search
from oyunhane.plugins.kits.tiles.wire import Discard, Draw
from oyunhane.plugins.okey import bot
from oyunhane.plugins.okey.finishes import FinishCounter, OutOfBudget
from oyunhane.plugins.okey.wire import RACK_SIZE, OkeyAction, OkeyView, ShowIndicator

SETS = sorted({shape.faces for shapes in bot.SHAPES.holding for shape in shapes})
# A discard is worth more than a draw if it multiplies the count of finishes by this.
GAIN_WORTH_TAKING = 1.8
# The share of that count to give up, so as to throw a safe tile and not the riskiest.
COST_OF_RISK = 0.12
# One tile from a finish, a discard is worth taking if it multiplies the tiles to finish on by this.
WIDER_WAIT = 1.3
# With fewer tiles in sets than this, one more tile cannot finish.
MELDED_WHEN_NEAR = 9
SMALLEST_SET = 3


class OkeyLevels(WithBotLevels):
    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(budget=MIN_BUDGET),
        "hard": BotLevel(budget=12_000, pooled=True),
    }

    def choose(self, turn: BotTurn) -> OkeyAction:
        view: OkeyView = turn.view
        if view.can_show_indicator:
            return ShowIndicator()
        if turn.level == "easy":
            return _easy(view, turn.budget)
        with suppress(OutOfBudget):
            if action := _hard(view, turn.budget - MIN_BUDGET):
                return action
        return bot.choose(view, MIN_BUDGET)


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


def _hard(view: OkeyView, budget: int) -> OkeyAction | None:
    """None for a rack that is nearer to seven pairs, which the normal player plays as well.

    One tile from a finish, it keeps the most tiles to finish on. Before that, it keeps the rack
    that can grow into the most finishes.
    """
    faces, drawing = view.faces, view.phase == "draw"
    rack = (*view.held, view.offered) if drawing else view.held
    search = Search(faces, bot.SHAPES, budget // 2)
    plan = bot.best_plan(search, rack)
    if drawing and (plan.worth >= RACK_SIZE or faces[view.offered] == JOKER):
        return Draw("discard")
    if finish := bot.finish_with(rack, plan):
        return finish
    if bot.is_for_pairs(plan):
        return None
    held = [faces[tile] for tile in rack]
    unseen = Counter(faces[tile] for tile in view.unseen)
    waits = _waits(search, rack, view.unseen) if plan.worth >= MELDED_WHEN_NEAR else Counter()
    if drawing and waits:
        return Draw("discard" if max(waits.values()) > WIDER_WAIT * waits[rack[-1]] else "pile")
    counter = FinishCounter(held, SETS, unseen, budget // 2)

    def finishes_without(tile: Tile) -> int:
        return counter.count(faces[other] for other in rack if other != tile)

    if drawing:
        enough = GAIN_WORTH_TAKING * finishes_without(rack[-1])
        # No 14 of the tiles have more finishes than all 15, which is a quicker test.
        gains = counter.count(held) > enough and any(finishes_without(t) > enough for t in rack)
        return Draw("discard" if gains else "pile")

    def merit(tile: Tile) -> float:
        safety = 1 - COST_OF_RISK * risk(faces[tile], view, bot.SHAPES, unseen)
        return finishes_without(tile) * safety

    plain = [tile for tile in rack if faces[tile] != JOKER]
    widest = max(waits[tile] for tile in plain)
    return Discard(TOKENS[max((tile for tile in plain if waits[tile] == widest), key=merit)])


def _waits(search: Search, rack: Tiles, unseen: Tiles) -> Counter[Tile]:
    """For each of 15 tiles, how many unseen ones would finish the other 14."""
    faces, waits = search.faces, Counter[Tile]()
    copies = Counter(faces[tile] for tile in unseen)
    for face, draw in {faces[tile]: tile for tile in unseen}.items():
        if search.cover((*rack, draw), using=draw).worth >= RACK_SIZE:
            for tile in rack:
                if search.plan((*without(rack, [tile]), draw), using=draw).worth >= RACK_SIZE:
                    waits[tile] += copies[face]
    return waits
