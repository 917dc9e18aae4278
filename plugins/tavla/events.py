"""What a table tells of its rolls, moves and scores."""

from collections.abc import Iterator

from oyunhane.kernel import Event
from oyunhane.plugins.tavla.state import State


def rolls(state: State) -> Iterator[Event]:
    """The rolls that led to this turn: any that passed, and then its own."""
    for earlier, dice in enumerate(state.passed, -len(state.passed)):
        position = 4 - state.mover if earlier % 2 else state.mover
        yield Event("no_play", position, {"dice": dice})
    yield Event("roll" if state.legal else "no_play", state.mover, {"dice": state.dice})


def move(before: State, after: State) -> Iterator[Event]:
    steps = [f"{step.origin}/{step.to}{'*' * step.hit}" for step in after.last_moves]
    yield Event("move", before.mover, {"notation": " ".join(steps), "dice": before.dice})
    if after.winner:
        yield _score(after)
    else:
        yield from rolls(after)


def resignation(position: int, after: State) -> Iterator[Event]:
    yield Event("resigned_game", position, {"points": after.points})
    yield _score(after)


def _score(state: State) -> Event:
    assert state.winner
    values = {"points": state.points, "mars": state.mars}
    return Event("score", state.position_of(state.winner), values)
