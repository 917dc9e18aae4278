"""The easy and hard bots of Call Break."""

from random import Random

import pytest

from oyunhane.kernel import BotTurn, Viewer
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.callbreak.cards import ALL_CARDS, CARD, each
from oyunhane.plugins.callbreak.game import CallBreak
from tests.plugins.callbreak.notation import cards, hand, position

GAME = CallBreak()


def choice(level, state):
    view, budget = GAME.view(state, Viewer(1)), GAME.bot_levels[level].budget
    return GAME.choose(BotTurn(level=level, position=1, view=view, rng=Random(1), budget=budget))


def bidding(held):
    rest = [f"{CARD[bit].rank}{CARD[bit].suit}" for bit in each(ALL_CARDS ^ hand(held))]
    return position(held, *(" ".join(rest[first::3]) for first in range(3)), bids=(None,) * 4)


def test_easy_bids_on_kings_with_no_guard_and_hard_on_what_they_take():
    state = bidding("2S KH KD KC 9C 8C 7C 6C 5C 4C 3C 2C 10C")
    assert (choice("easy", state).bid, choice("hard", state).bid) == (3, 1)


def test_hard_bids_the_tricks_that_it_is_sure_of():
    assert choice("hard", bidding("AS KS QS JS 10S 9S 8S 2H 3H 2D 3D 2C 3C")).bid == 7


def test_easy_leads_a_king_into_the_ace():
    state = position("KH 2H 3D", "AH 4H 4D", "5H 6H 5D", "7H 8H 6D")
    assert [choice("easy", state).card] == cards("KH")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_keeps_to_the_tables_highest_bid_and_replays_from_its_seed(level):
    def play():
        table, actions = Sandbox(CallBreak, 3, options={"rounds": 1, "max_bid": 2}), []
        while table.result is None:
            actions.append(table.play_bot(table.turn[0], 1000, level=level))
        return actions

    assert play() == play()
