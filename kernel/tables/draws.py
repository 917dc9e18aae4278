"""Offering, accepting and declining a draw, at a table of two."""

from msgspec.structs import replace

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.tables.rules import DRAW_ACTIONS
from oyunhane.kernel.tables.step import Step

OFFER, ACCEPT, DECLINE = DRAW_ACTIONS
TURNS_BETWEEN_OFFERS = 5


def negotiate(step: Step, position: int, action: str) -> None:
    """An offer that crosses the other side's accepts it."""
    if step.table.draw_offer in (None, position):
        if action != OFFER:
            raise RuleViolation("wrong_phase")
        _offer(step, position)
    elif action == DECLINE:
        _decline(step, position)
    else:
        step.end(Result.draw("agreement"))


def _offer(step: Step, position: int) -> None:
    table = step.table
    player, other = sorted(table.players, key=lambda each: each.position != position)
    if table.draw_offer or player.turns < player.may_offer_at:
        raise RuleViolation("wrong_phase")
    step.update_player(position, may_offer_at=player.turns + TURNS_BETWEEN_OFFERS)
    step.table = replace(step.table, draw_offer=position)
    step.tell(Event("draw_offered", position))
    step.keeps_version = True
    if other.automatic:
        _decline(step, other.position)


def _decline(step: Step, position: int) -> None:
    step.table = replace(step.table, draw_offer=None)
    step.tell(Event("draw_declined", position))
    step.keeps_version = True
