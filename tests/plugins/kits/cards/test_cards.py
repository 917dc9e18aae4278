import re
from importlib import import_module
from itertools import chain
from random import Random

import pytest

from oyunhane.kernel.testing import check_game
from oyunhane.plugins.kits import cards as kit
from oyunhane.plugins.kits.cards import DECK, deal, legal_cards, redeal, shuffled, winning_play
from tests.plugins.callbreak.notation import cards, trick
from tests.plugins.kits.cards.manual import MANUAL, install_whist


def test_every_public_name_is_in_the_manual():
    assert set(kit.__all__) <= set(re.findall(r"`(\w+)[`(]", MANUAL))


def test_the_manuals_game_passes_the_check_with_no_leak(tmp_path, monkeypatch):
    install_whist(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    report = check_game(import_module("oyunhane_whist.rules").Rules, games=5)
    assert (report.moves, report.warning) == (5 * 20, None)


def test_a_deal_goes_round_the_seats_and_keeps_the_rest():
    hands, rest = deal(cards("2C 3C 4C 5C 6C 7C 8C"), seats=3, size=2)
    assert [list(hand) for hand in hands] == [cards("2C 5C"), cards("3C 6C"), cards("4C 7C")]
    assert list(rest) == cards("8C")


def test_a_deal_with_too_few_cards_says_how_many_it_needs():
    with pytest.raises(ValueError, match="5 hands of 11 need 55 cards, and there are 52"):
        deal(DECK, seats=5, size=11)


@pytest.mark.parametrize("seat", [None, 0, 2])
def test_a_redeal_changes_every_hand_but_the_viewers(seat):
    hands, stock = deal(shuffled(DECK, Random(1)), seats=3, size=9)
    before = (*hands, stock)
    after = redeal(before, seat, Random(2))
    assert [index for index in range(4) if after[index] == before[index]] == [seat] * (
        seat is not None
    )
    assert list(map(len, after)) == [9, 9, 9, 25]
    assert set(chain(*after)) == set(DECK)


@pytest.mark.parametrize(
    ("played", "trump", "winner"),
    [
        ("9H KH AD 2H", None, "KH"),
        ("9H KH 2D AH", "D", "2D"),
        ("9H 2D 5D AH", "D", "5D"),
        ("3D AH 2D", "D", "3D"),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(played, trump, winner):
    assert [winning_play(trick(cards(played)), trump).card] == cards(winner)


def test_the_first_of_two_equal_cards_wins():
    assert winning_play(trick(cards("AH AH"), leader=2)).seat == 2


@pytest.mark.parametrize(
    ("held", "played", "following", "beating"),
    [
        ("KH 2H 3S", "", "KH 2H 3S", "KH 2H 3S"),
        ("KH 2H 3S", "9H", "KH 2H", "KH"),
        ("KH 2H 3S", "9H 2S", "KH 2H", "KH 2H"),
        ("KD 3S 9S", "9H 5S", "KD 3S 9S", "9S"),
        ("KD 3S", "9H 5S", "KD 3S", "KD 3S"),
    ],
)
def test_a_player_follows_suit_and_may_also_have_to_beat(held, played, following, beating):
    position = cards(held), trick(cards(played)), "S"
    assert legal_cards(*position) == cards(following)
    assert legal_cards(*position, must_beat=True) == cards(beating)
