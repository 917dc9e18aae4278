"""Offering, accepting and declining a draw or a takeback, at a table of two."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.tables import timing as clocks
from oyunhane.kernel.tables.rules import DRAW_ACTIONS, TAKEBACK_ACTIONS
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table

TURNS_BETWEEN_OFFERS = 5
TAKEN_BACK = "taken_back"


class Offer(NamedTuple):
    """`term`, `standing` and `allowed_at` name fields of the terms, the table and the player."""

    name: str
    term: str
    standing: str
    allowed_at: str
    is_possible: Callable[[Table, int], bool]
    agree: Callable[[Step, int], None]
    bots_agree: bool


def is_open_to(table: Table, action: str) -> bool:
    """Whether this is the type of an offer or an answer that the table's terms allow."""
    return action in OFFERS and bool(getattr(table.terms, OFFERS[action].term))


def negotiate(step: Step, position: int, action: str) -> None:
    """An offer that crosses the other side's accepts it."""
    offer = OFFERS[action]
    asker = getattr(step.table, offer.standing)
    if asker in (None, position):
        if asker or not action.startswith("offer"):
            raise RuleViolation("wrong_phase")
        _make(step, offer, position)
    else:
        _answer(step, offer, asker, position, agreed=not action.startswith("decline"))


def _make(step: Step, offer: Offer, position: int) -> None:
    table = step.table
    player, other = sorted(table.players, key=lambda each: each.position != position)
    if player.turns < getattr(player, offer.allowed_at) or not offer.is_possible(table, position):
        raise RuleViolation("wrong_phase")
    step.update_player(position, **{offer.allowed_at: player.turns + TURNS_BETWEEN_OFFERS})
    step.table = replace(step.table, **{offer.standing: position})
    step.tell(Event(f"{offer.name}_offered", position))
    step.keeps_version = True
    if other.automatic:
        _answer(step, offer, position, other.position, agreed=offer.bots_agree)


def _answer(step: Step, offer: Offer, asker: int, position: int, *, agreed: bool) -> None:
    step.table = replace(step.table, **{offer.standing: None})
    step.keeps_version = not agreed
    if agreed:
        offer.agree(step, asker)
    else:
        step.tell(Event(f"{offer.name}_declined", position))


def _has_moved(table: Table, position: int) -> bool:
    return any(turn.position == position for turn in table.past_turns)


def _take_back(step: Step, asker: int) -> None:
    """Return to before the asker's last turn, with the clocks of now."""
    table, rules = step.table, step.rules
    assert rules and table.timing
    index = max(at for at, turn in enumerate(table.past_turns) if turn.position == asker)
    past, now = table.past_turns[index], table.stopped_at or step.now
    state = msgspec.json.decode(past.state, type=rules.game.state_type)
    allowed = rules.allowed_ms(table.speed, table.terms.minutes)
    banks = clocks.charge(table.timing, now)
    step.table = replace(
        table,
        state=state,
        timing=clocks.begin(rules.game.turn(state), allowed, banks, now, table.version + 1),
        bot_at=None,
        draw_offer=None,
        past_turns=table.past_turns[:index],
    )
    moves = len(table.past_turns) - index
    step.tell(Event(TAKEN_BACK, asker, {"moves": moves, "frame": past.entries}))


DRAW = Offer(
    name="draw",
    term="draw_offers",
    standing="draw_offer",
    allowed_at="may_offer_at",
    is_possible=lambda table, position: True,
    agree=lambda step, asker: step.end(Result.draw("agreement")),
    bots_agree=False,
)
TAKEBACK = Offer(
    name="takeback",
    term="takebacks",
    standing="takeback_offer",
    allowed_at="may_ask_at",
    is_possible=_has_moved,
    agree=_take_back,
    bots_agree=True,
)
OFFERS = dict.fromkeys(DRAW_ACTIONS, DRAW) | dict.fromkeys(TAKEBACK_ACTIONS, TAKEBACK)
