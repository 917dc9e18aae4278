import pytest
from msgspec import Struct

from oyunhane.kernel import Action, Game, Result, Turn, TurnClock
from oyunhane.kernel.testing import CheckFailed, check_game
from tests.kernel.tables.toys import Chorus


class Checkable(Chorus):
    def redeal(self, state, position, rng):
        return state


class Renumbered(Checkable):
    def turn(self, state):
        return Turn(4 * state.number + 4 - len(state.waiting), state.waiting)


class Bid(Action, tag="bid"):
    amount: int


class Lot(Struct, frozen=True):
    price: int = 0
    leader: int | None = None


class Auction(Game[Lot, Bid]):
    """Anyone but the leader may raise, and each raise is meant to give the others more time."""

    kind = "auction"
    positions = (1, 2, 3)
    clock = TurnClock(fast=5, normal=20, slow=100)

    def start(self, rng):
        return Lot()

    def turn(self, state):
        return Turn(state.price, tuple(p for p in self.positions if p != state.leader))

    def apply(self, state, position, action, rng):
        return Lot(state.price + 1, position)

    def result(self, state):
        return Result.win(state.leader, reason="sold") if state.price == 4 else None

    def view(self, state, viewer):
        return {"game": self.kind, "price": state.price}

    def actions(self, view):
        return [Bid(view["price"] + 1)]

    def redeal(self, state, position, rng):
        return state


def test_a_shared_turn_that_is_renumbered_when_one_player_acts_fails():
    with pytest.raises(CheckFailed, match=r"from number 0 to 1 when position \d acted, which rest"):
        check_game(Renumbered, games=1)


@pytest.mark.parametrize("game", [Checkable, Auction])
def test_one_that_keeps_its_number_or_gives_the_others_a_new_choice_passes(game):
    assert check_game(game, games=4).warning is None
