"""Take one to three sticks in turn. Whoever takes the last one wins."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import (
    Action,
    Export,
    Game,
    GameSettings,
    Result,
    RuleViolation,
    Turn,
    TurnClock,
    hookimpl,
    matching,
)


class Settings(GameSettings):
    pile: int = 21


class State(Struct, frozen=True):
    left: int
    moves: int = 0


class Take(Action, tag="take"):
    count: Annotated[int, Meta(ge=1, le=3)]


class Boast(Action, tag="boast"):
    words: Annotated[str, matching("[a-z ]+")]


class View(Struct, frozen=True):
    game: str
    left: int
    team: str | None
    event: str
    turn: int | None
    turn_started_at: str | None
    deadline_at: str | None
    clocks_ms: dict[int, int]


class Sticks(Game[State, Take | Boast]):
    kind = "sticks"
    positions = (1, 3)
    clock = TurnClock(fast=10, normal=20, slow=40)
    resignable = True
    rankable = True
    settings_type = Settings
    state_format = 2
    bot_budget = 3

    # The author's own attributes. They mean nothing to the server.
    options = (1, 2, 3)
    teams = {1: "red", 3: "blue"}
    sides = 2
    events = ["Begin", "Carry on"]

    def players(self, state):
        """The position to move, and then the one that has just moved."""
        first = state.moves % self.sides
        return self.positions[first], self.positions[1 - first]

    def start(self, rng):
        return State(self.settings.pile)

    def turn(self, state):
        return Turn(number=state.moves, positions=self.players(state)[:1], seconds=None, counts=True)

    def supports(self, action):
        return isinstance(action, Take)

    def apply(self, state, position, action, rng):
        if action.count > state.left:
            raise RuleViolation(reason="too_few_sticks")
        return State(state.left - action.count, state.moves + 1)

    def result(self, state):
        if state.left:
            return None
        loser, winner = self.players(state)
        return Result.win(winner, reason="last_stick", finish="clean", places={winner: 1, loser: 2})

    def view(self, state, viewer):
        return View(
            game=self.kind,
            left=state.left,
            team=self.teams.get(viewer.position),
            event=self.events[bool(state.moves)],
            turn=None if viewer.ended else self.players(state)[0],
            turn_started_at=viewer.turn_started_at,
            deadline_at=viewer.deadline_at,
            clocks_ms=dict(viewer.clocks_ms),
        )

    def actions(self, view):
        return [Take(count) for count in self.options if count <= view.left]

    def bot(self, view, rng, budget):
        return Take(view.left % 4 or 1)

    def expire(self, state, rng):
        return State(state.left - 1, state.moves + 1)

    def upgrade(self, stored, state_format):
        return {"left": stored["sticks"], "moves": stored["moves"]}

    def arrange(self, written, rng):
        return State(written["left"])

    def redeal(self, state, position, rng):
        return state

    def export(self, transcript):
        words = [
            *transcript.names.values(),
            transcript.started_at.year,
            transcript.first_view["left"],
            *(action.count for action in transcript.actions),
            transcript.result.reason,
        ]
        return Export(extension="txt", media_type="text/plain", text=" ".join(map(str, words)))


@hookimpl
def games():
    return [Sticks]
