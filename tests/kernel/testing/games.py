"""Small games that keep the contract, for tests to run as they are or to spoil."""

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import Action, Game, GameSettings, Result, RuleViolation, Turn, TurnClock


class Settings(GameSettings):
    cards: int = 3


class State(Struct, frozen=True):
    hands: dict[int, list[int]]
    pile: tuple[int, ...] = ()


class Shed(Action, tag="shed"):
    card: int


class Shedding(Game[State, Shed]):
    """Two players shed hidden cards in turn. The last card wins if it is odd."""

    kind = "shedding"
    positions = (1, 3)
    clock = TurnClock(fast=10, normal=20, slow=40)
    resignable = True
    settings_type = Settings

    def start(self, rng):
        cards = rng.sample(range(20), 2 * self.settings.cards)
        return State({1: cards[::2], 3: cards[1::2]})

    def turn(self, state):
        return Turn(len(state.pile), (self.positions[len(state.pile) % 2],))

    def apply(self, state, position, action, rng):
        if action.card not in state.hands[position]:
            raise RuleViolation("not_in_hand")
        kept = [card for card in state.hands[position] if card != action.card]
        return replace(
            state, hands={**state.hands, position: kept}, pile=(*state.pile, action.card)
        )

    def result(self, state):
        if any(state.hands.values()):
            return None
        return Result.win(3 if state.pile[-1] % 2 else 1, reason="last_card")

    def view(self, state, viewer):
        return {"game": self.kind, "hand": state.hands.get(viewer.position), "pile": state.pile}

    def actions(self, view):
        return (Shed(card) for card in view["hand"])

    def redeal(self, state, position, rng):
        seen = {*state.pile, *state.hands.get(position, ())}
        unseen = [card for card in rng.sample(range(20), 20) if card not in seen]
        hands = {
            owner: hand if owner == position else [unseen.pop() for _ in hand]
            for owner, hand in state.hands.items()
        }
        return replace(state, hands=hands)

    def arrange(self, written, rng):
        return State({1: written["first"], 3: written["second"]})
