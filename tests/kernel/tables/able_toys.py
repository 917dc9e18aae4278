"""Small games with options, sides, matches, draw offers, events and players who go out."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import (
    Action,
    BankClock,
    Event,
    Export,
    Game,
    Result,
    TableOptions,
    Turn,
    TurnClock,
    WithDrawOffers,
    WithElimination,
    WithEvents,
    WithPlayerCounts,
    WithSides,
    invalid,
)
from oyunhane.plugins.kits.matches import WithMatches
from tests.kernel.tables.toys import Add, Count, Goal

READY = {"type": "ready"}
KNOCK = {"type": "knock"}


class Duel(WithDrawOffers, WithEvents, Count):
    """Counting on bank clocks."""

    kind = "duel"
    clock = BankClock(fast=60, normal=600, slow=6000)
    resignable = True

    def view(self, state, viewer):
        return {**super().view(state, viewer), "clocks_ms": viewer.clocks_ms}

    def action_events(self, before, position, action, after):
        return [Event("added", position, {"total": after.total})]

    def export(self, transcript):
        clock = f"{transcript.bank_seconds:g}+{transcript.increment_seconds}"
        return Export("txt", "text/plain", f"{clock} {transcript.result.reason}")


class RelayOptions(TableOptions, frozen=True):
    goal: Annotated[int, Meta(ge=1, le=1000)] = 100
    hands: Annotated[int, Meta(ge=1, le=11)] = 1
    partners: bool = False
    loud: bool = False


class Lap(Struct, frozen=True):
    starter: int
    total: int = 0


class LapView(Struct, frozen=True, tag_field="game", tag="relay"):
    total: int
    goal: int
    loud: bool
    turn: int | None
    deadline_at: str | None


class Relay(WithMatches, WithSides, WithEvents, Game[Lap, Add]):
    """Four add one by turns. Whoever reaches the goal costs each opponent 2 of their 20 points."""

    kind = "relay"
    positions = (1, 2, 3, 4)
    clock = TurnClock(fast=5, normal=20, slow=1000)
    resignable = True
    settings_type = Goal
    options_type = RelayOptions
    ranked_options = ("loud",)

    def default_options(self, chosen):
        return {"goal": self.settings.goal, "loud": chosen.hands > 1}

    def check_options(self):
        if self.options.partners and self.options.goal == 1:
            raise invalid("options.goal", "Partners need a longer game")

    def sides(self):
        return ((1, 3), (2, 4)) if self.options.partners else ()

    def start(self, rng):
        return Lap(1)

    def arrange(self, written, rng):
        return Lap(**written)

    def turn(self, state):
        return Turn(state.total, ((state.starter + state.total - 1) % 4 + 1,))

    def apply(self, state, position, action, rng):
        return Lap(state.starter, state.total + 1)

    def result(self, state):
        if state.total < self.options.goal:
            return None
        last = (state.starter + state.total - 2) % 4 + 1
        return Result.win(*next((s for s in self.sides() if last in s), [last]), reason="goal")

    def view(self, state, viewer):
        turn = None if viewer.ended else self.turn(state).positions[0]
        return LapView(state.total, self.options.goal, self.options.loud, turn, viewer.deadline_at)

    def actions(self, view):
        return [Add()]

    def redeal(self, state, position, rng):
        return state

    def deal_events(self, state):
        return [Event("starts", state.starter)]

    def action_events(self, before, position, action, after):
        return [Event("added", position, {"total": after.total})]

    def export(self, transcript):
        totals = [entry.view["total"] for entry in transcript.entries if entry.actions]
        return Export("txt", "text/plain", f"to {self.options.goal}: {totals}")

    def is_match(self):
        return self.options.hands > 1

    def starting_total(self):
        return 20

    def hand_points(self, state):
        return {p: -2 for p in self.positions if p not in self.result(state).winners}

    def is_match_over(self, totals, hands):
        return hands == self.options.hands

    def next_hand(self, previous, starter, rng):
        return Lap(starter)


class Knock(Action, tag="knock"):
    pass


class Ring(Struct, frozen=True):
    left: tuple[int, ...]
    number: int = 0
    resting: bool = False


class Knockout(WithPlayerCounts, WithElimination, WithEvents, Game[Ring, Add | Knock]):
    """On their turn a player passes, or knocks the next one out, and then all rest for 3 s."""

    kind = "knockout"
    positions = (1, 2, 3, 4, 5)
    player_counts = range(2, 6)
    ranked_counts = (3,)
    clock = TurnClock(fast=5, normal=20, slow=1000)
    resignable = True

    def start(self, rng):
        return Ring(self.positions)

    def turn(self, state):
        return Turn(state.number, (), 3) if state.resting else Turn(state.number, state.left[:1])

    def apply(self, state, position, action, rng):
        knocked = isinstance(action, Knock)
        return Ring((*state.left[1 + knocked :], position), state.number + 1, knocked)

    def expire(self, state, rng):
        return Ring(state.left, state.number + 1) if state.resting else super().expire(state, rng)

    def out(self, state):
        return set(self.positions) - set(state.left)

    def remove(self, state, position, rng):
        left = tuple(other for other in state.left if other != position)
        return Ring(left, state.number + (position == state.left[0]), state.resting)

    def result(self, state):
        return Result.win(*state.left, reason="last") if len(state.left) == 1 else None

    def view(self, state, viewer):
        return {"game": self.kind, "left": state.left}

    def actions(self, view):
        return [Add(), Knock()]

    def bot(self, view, rng, budget):
        return Knock() if budget else Add()

    def action_events(self, before, position, action, after):
        return []

    def change_events(self, before, after):
        return [Event("rested")] if before.resting and not after.resting else []


TOYS = (Count, Duel, Relay, Knockout)


def install_toys(install_plugin, *others):
    """The config of a server with these games, replays and the `others`."""
    for game in TOYS:
        install_plugin(game.kind, games=lambda game=game: [game])
    return {"plugins": {"enabled": [*(game.kind for game in TOYS), "replays", *others]}}


def knockout(room, players, people=None, **fields):
    """A running game of that many."""
    return room.play("knockout", people, players=players, **fields)
