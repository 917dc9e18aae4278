from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from oyunhane.kernel import Action, Game, GameSettings, Result, RuleViolation, Turn, TurnClock

DECK = range(1, 16)
OPPONENT = {1: 3, 3: 1}


class Settings(GameSettings):
    hand_size: Annotated[int, Meta(ge=1, le=7)] = 5


class State(Struct, frozen=True):
    hands: dict[int, tuple[int, ...]]
    tricks: dict[int, int]
    played: tuple[int, ...] = ()
    on_turn: int = 1


class Play(Action, tag="play"):
    card: int

class View(Struct, frozen=True):
    game: str
    hand: tuple[int, ...] | None
    led: int | None
    played: tuple[int, ...]
    tricks: dict[int, int]
    turn: int | None
    deadline_at: str | None


def led_card(state):
    """The card that is waiting for an answer, if there is one."""
    return state.played[-1] if len(state.played) % 2 else None

class Rules(Game[State, Play]):
    kind = "duel"
    positions = (1, 3)
    clock = TurnClock(fast=10, normal=20, slow=40)
    resignable = True
    settings_type = Settings

    def start(self, rng):
        size = self.settings.hand_size
        cards = rng.sample(DECK, 2 * size)
        hands = {1: tuple(sorted(cards[:size])), 3: tuple(sorted(cards[size:]))}
        return State(hands, tricks={1: 0, 3: 0})

    def turn(self, state):
        return Turn(len(state.played), (state.on_turn,))

    def apply(self, state, position, action, rng):
        if action.card not in state.hands[position]:
            raise RuleViolation("card_not_in_hand")
        led = led_card(state)
        kept = tuple(card for card in state.hands[position] if card != action.card)
        hands, played = {**state.hands, position: kept}, (*state.played, action.card)
        if led is None:
            return State(hands, state.tricks, played, on_turn=OPPONENT[position])
        winner = position if action.card > led else OPPONENT[position]
        tricks = {**state.tricks, winner: state.tricks[winner] + 1}
        return State(hands, tricks, played, on_turn=winner)

    def result(self, state):
        if any(state.hands.values()):
            return None
        if state.tricks[1] == state.tricks[3]:
            return Result.draw("equal_tricks")
        return Result.win(max(state.tricks, key=state.tricks.get), reason="most_tricks")

    def view(self, state, viewer):
        return View(
            game=self.kind,
            hand=state.hands.get(viewer.position),
            led=led_card(state),
            played=state.played,
            tricks=state.tricks,
            turn=None if viewer.ended else state.on_turn,
            deadline_at=viewer.deadline_at,
        )

    def actions(self, view):
        return [Play(card) for card in view.hand]

    def bot(self, view, rng, budget):
        winners = [card for card in view.hand if view.led and card > view.led]
        return Play(min(winners or view.hand))

    def redeal(self, state, position, rng):
        seen = {*state.played, *state.hands.get(position, ())}
        unseen = [card for card in DECK if card not in seen]
        rng.shuffle(unseen)
        hands = {
            owner: hand if owner == position else tuple(sorted(unseen.pop() for _ in hand))
            for owner, hand in state.hands.items()
        }
        return replace(state, hands=hands)

    def arrange(self, written, rng):
        hands = {1: tuple(written["first"]), 3: tuple(written["second"])}
        return State(hands, tricks={1: 0, 3: 0})
