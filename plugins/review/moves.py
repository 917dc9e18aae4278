"""The moves of a finished game, and what a review says of one. Nothing here does I/O."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from oyunhane.kernel import (
    Action,
    Effort,
    Event,
    OffTurnAction,
    Transcript,
    ValueScale,
    WithEvents,
    timeless_view,
)
from oyunhane.plugins.review.wire import BetterMove, Mark, ReviewedMove

DIGITS = 3


class Played(Struct, frozen=True):
    """A move, with the spectator's view before it and the events since the move before that."""

    frame: int
    position: int
    action: Action
    view: dict[str, Any]
    events: tuple[Event, ...]


def played_moves(game: Any, transcript: Transcript[Any]) -> list[Played]:
    """Those that are the game's own: a match adds actions between its hands.

    Of several that the clock played at once, only the first was seen from a frame.
    """
    moves: list[Played] = []
    view: dict[str, Any] = {}
    events: tuple[Event, ...] = ()
    for entry in transcript.entries:
        for action in entry.actions[:1]:
            is_move = isinstance(action, game.action_type) and not isinstance(action, OffTurnAction)
            if entry.position and is_move:
                moves.append(Played(entry.number, entry.position, action, view, events))
                events = ()
        view, events = entry.view, events + entry.events
    return moves


def with_states(game: Any, moves: list[Played]) -> Iterator[tuple[Played, Any]]:
    """Each move with the state before it.

    A view does not show the past, such as the positions that could repeat. So the state that the
    last move left is kept, unless chance or a new hand has made the game another.
    """
    left = None
    for move in moves:
        state = game.state_of(move.view)
        if left is not None and not game.result(left):
            shown = msgspec.json.encode(timeless_view(game, left, None))
            state = left if game.state_of(msgspec.json.decode(shown)) == state else state
        yield move, state
        left = game.apply(state, move.position, move.action, Random(0))


def review_move(
    game: Any, move: Played, state: Any, scale: ValueScale, effort: Effort
) -> ReviewedMove:
    """This is the slow part, which runs in the pool."""
    position = move.position

    def event(action: Action) -> Event | None:
        if not isinstance(narrator := game, WithEvents):
            return None
        after = game.apply(state, position, action, Random(0))
        return next(iter(narrator.action_events(state, position, action, after)), None)

    judged = game.judge(state, position, move.action, effort)
    value, best_value = (
        max(-scale.decisive, min(scale.decisive, each))
        for each in (judged.value, judged.best_value)
    )
    loss = round(best_value - value, DIGITS)
    forced = len(list(islice(game.actions(timeless_view(game, state, position)), 2))) < 2
    mark = _mark(loss, scale)
    luck = game.luck(state, move.events, effort)
    return ReviewedMove(
        frame=move.frame,
        position=position,
        value=round(value, DIGITS),
        loss=loss,
        choice=not forced and value < scale.decisive and best_value > -scale.decisive,
        event=event(move.action),
        mark=mark,
        better=BetterMove(judged.best, event(judged.best)) if mark else None,
        luck={whose: round(amount, DIGITS) for whose, amount in luck.items()},
    )


def _mark(loss: float, scale: ValueScale) -> Mark | None:
    return "blunder" if loss >= scale.blunder else "mistake" if loss >= scale.mistake else None
