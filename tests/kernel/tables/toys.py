"""Games too small to get in the way of the engine under test."""

from msgspec import Struct

from oyunhane.kernel import Action, Game, GameSettings, Result, Turn, TurnClock

ADD = {"type": "add"}


class Add(Action, tag="add"):
    pass


class Goal(GameSettings, frozen=True):
    goal: int = 100


class Tally(Struct, frozen=True):
    total: int = 0


class Count(Game[Tally, Add]):
    """Position 1 and position 3 add one by turns. Whoever reaches the goal wins."""

    kind = "count"
    positions = (1, 3)
    clock = TurnClock(fast=5, normal=20, slow=100)
    settings_type = Goal

    def start(self, rng):
        return Tally()

    def turn(self, state):
        return Turn(state.total, (self.positions[state.total % 2],))

    def apply(self, state, position, action, rng):
        return Tally(state.total + 1)

    def result(self, state):
        if state.total < self.settings.goal:
            return None
        return Result.win(self.positions[(state.total - 1) % 2], reason="goal")

    def view(self, state, viewer):
        return {"game": self.kind, "total": state.total, "deadline_at": viewer.deadline_at}

    def actions(self, view):
        return [Add()]


class Round(Struct, frozen=True):
    number: int = 0
    waiting: tuple[int, ...] = (1, 2, 3, 4)


class Chorus(Game[Round, Add]):
    """All four act in each round, in any order. The third round is the last."""

    kind = "chorus"
    positions = (1, 2, 3, 4)
    clock = TurnClock(fast=5, normal=20, slow=100)

    def start(self, rng):
        return Round()

    def turn(self, state):
        return Turn(state.number, state.waiting)

    def apply(self, state, position, action, rng):
        waiting = tuple(other for other in state.waiting if other != position)
        return Round(state.number, waiting) if waiting else Round(state.number + 1)

    def result(self, state):
        return Result.draw("sung") if state.number == 3 else None

    def view(self, state, viewer):
        return {
            "game": self.kind,
            "round": state.number,
            "deadline_at": viewer.deadline_at,
            "clocks_ms": viewer.clocks_ms,
        }

    def actions(self, view):
        return [Add()]
