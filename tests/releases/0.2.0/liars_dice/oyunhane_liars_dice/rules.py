"""Liar's dice. README.md has the rules."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from oyunhane import kernel
from oyunhane.kernel import Action, Event, Game, Result, RuleViolation, Turn, TurnClock
from oyunhane.plugins.kits.search import WithSearchBot
from oyunhane.plugins.kits.static_files import static_files

FACES = range(1, 7)


class Options(kernel.TableOptions, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=6)] = 5


class Bid(Action, frozen=True, tag="bid"):
    count: Annotated[int, Meta(ge=1)]
    face: Annotated[int, Meta(ge=1, le=6)]


class Challenge(Action, frozen=True, tag="challenge"):
    pass


class State(Struct, frozen=True):
    """`cups` has only those who are still in. `shown` is the cups at the last challenge."""

    cups: dict[int, list[int]]
    on_turn: int
    number: int = 0
    bid: Bid | None = None
    bidder: int | None = None
    shown: dict[int, list[int]] | None = None


def roll(counts, rng):
    return {position: sorted(rng.choices(FACES, k=n)) for position, n in counts.items() if n}


def counts_of(state):
    return {position: len(cup) for position, cup in state.cups.items()}


def first_from(position, cups):
    """This position if it is still in, or else the next one that is."""
    return min(cups, key=lambda other: (other < position, other))


class LiarsDice(
    kernel.WithOptions,
    kernel.WithPlayerCounts,
    kernel.WithElimination,
    kernel.WithEvents,
    WithSearchBot,
    Game[State, Bid | Challenge],
):
    kind = "liars_dice"
    positions = (1, 2, 3, 4, 5, 6)
    player_counts = range(2, 7)
    options_type = Options
    clock = TurnClock(fast=15, normal=30, slow=60)
    resignable = True
    board = static_files(__file__)
    # The search kit knows only the rules, and `bot` below is stronger, so the kit plays `easy`.
    bot_levels: ClassVar = {"easy": WithSearchBot.bot_levels["normal"]}

    def start(self, rng):
        cups = roll(dict.fromkeys(self.positions, self.options.dice), rng)
        return State(cups, on_turn=rng.choice(self.positions))

    def turn(self, state):
        return Turn(state.number, (state.on_turn,))

    def apply(self, state, position, action, rng):
        bid, counts = state.bid, counts_of(state)
        if isinstance(action, Bid):
            if bid and (action.count, action.face) <= (bid.count, bid.face):
                raise RuleViolation("bid_too_low")
            if action.count > sum(counts.values()):
                raise RuleViolation("bid_too_high")
            following = first_from(position + 1, state.cups)
            return State(state.cups, following, state.number + 1, action, position, state.shown)
        if bid is None:
            raise RuleViolation("no_bid")
        found = sum(cup.count(bid.face) for cup in state.cups.values())
        loser = position if found >= bid.count else state.bidder
        cups = roll({**counts, loser: counts[loser] - 1}, rng)
        return State(cups, first_from(loser, cups), state.number + 1, shown=state.cups)

    def out(self, state):
        return [position for position in self.positions if position not in state.cups]

    def remove(self, state, position, rng):
        cups = roll({**counts_of(state), position: 0}, rng)
        return State(cups, first_from(state.on_turn, cups), state.number + 1)

    def result(self, state):
        return Result.win(*state.cups, reason="last_with_dice") if len(state.cups) == 1 else None

    def view(self, state, viewer):
        return {
            "game": self.kind,
            "turn": None if viewer.ended else state.on_turn,
            "deadline_at": viewer.deadline_at,
            "bid": state.bid and asdict(state.bid),
            "dice": state.cups.get(viewer.position),
            "in_play": sum(counts_of(state).values()),
            "marks": {position: str(count) for position, count in counts_of(state).items()},
            "shown": state.shown,
        }

    def actions(self, view):
        """A challenge, and the next six bids. Higher ones are accepted too."""
        last = tuple(view["bid"].values()) if view["bid"] else ()
        bids = [(count, face) for count in range(1, view["in_play"] + 1) for face in FACES]
        raises = [Bid(*bid) for bid in bids if bid > last][:6]
        return [Challenge(), *raises] if last else raises

    def bot(self, view, rng, budget):
        """Make the likeliest of those bids, unless it needs more dice than can be expected."""

        def spare(bid):
            unseen = view["in_play"] - len(view["dice"])
            return view["dice"].count(bid.face) + unseen / 6 - bid.count

        raises = [action for action in self.actions(view) if isinstance(action, Bid)]
        best = max(raises, key=spare, default=None)
        return Challenge() if view["bid"] and (best is None or spare(best) < -0.5) else best

    def redeal(self, state, position, rng):
        own = {position: state.cups[position]} if position in state.cups else {}
        return replace(state, cups=roll(counts_of(state), rng) | own)

    def action_events(self, before, position, action, after):
        if isinstance(action, Bid):
            yield Event("bid", position, asdict(action))
            return
        found = sum(cup.count(before.bid.face) for cup in after.shown.values())
        yield Event("challenge", position, {**asdict(before.bid), "found": found})
        yield Event("lost_die", position if found >= before.bid.count else before.bidder)
