"""The least bid, the least total and the bonus."""

import pytest

from oyunhane.kernel import ApiError
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.callbreak.cards import hand_of, score
from oyunhane.plugins.kits.cards import DECK
from tests.plugins.callbreak.test_rules import play_until, refusal


def bid(table, *bids):
    for each in bids:
        table.act(table.turn[0], {"type": "bid", "bid": each})
    return table.view(1)


def test_a_bid_under_the_least_is_refused_and_not_listed():
    table = Sandbox("callbreak", options={"min_bid": 2})
    assert refusal(table, table.turn[0], {"type": "bid", "bid": 1}) == "invalid_bid"
    assert [action["bid"] for action in table.actions(table.turn[0])] == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_bot_keeps_to_the_least_bid(level):
    table = Sandbox("callbreak", options={"min_bid": 3, "bonus_bid": True})
    assert min(table.play_bot(table.turn[0], 600, level=level)["bid"] for _ in range(4)) == 3


def test_low_bids_are_dealt_again_three_times_in_each_round():
    table = Sandbox("callbreak", options={"min_total": 9})
    before = table.view(1)
    for _ in range(3):
        after = bid(table, 2, 2, 2, 2)
        assert [event["key"] for event in table.events] == ["bid", "redeal", "deal"]
        assert (after["round"], after["dealer"], after["bids"]) == (1, before["dealer"], [None] * 4)
        assert after["hand"] != before["hand"]
        before = after
    assert bid(table, 2, 2, 2, 2)["phase"] == "playing"
    play_until(table, "roundOver")
    table.advance(10)
    assert bid(table, 2, 2, 2, 2)["phase"] == "bidding"
    assert bid(table, 2, 2, 2, 3)["phase"] == "playing"


@pytest.mark.parametrize(
    ("called", "tricks", "tenths"), [(8, 8, 130), (9, 11, 130), (8, 7, -80), (7, 9, 72)]
)
def test_the_bonus_is_for_eight_or_more_that_are_made(called, tricks, tenths):
    assert score(called, tricks, bonus=True) == tenths


@pytest.mark.parametrize(("bonus", "points"), [(True, 13), (False, 8.5)])
def test_only_a_table_with_the_bonus_scores_it(monkeypatch, bonus, points):
    suits = tuple(hand_of(card for card in DECK if card.suit == suit) for suit in "SHDC")
    monkeypatch.setattr("oyunhane.plugins.callbreak.game.deal_hands", lambda rng: suits)
    table = Sandbox("callbreak", options={"bonus_bid": bonus})
    bid(table, 8, 8, 8, 8)
    assert play_until(table, "roundOver")["scores"] == [[points, -8, -8, -8]]


@pytest.mark.parametrize(
    "options", [{"min_bid": 4}, {"min_total": 12}, {"bonus_bid": 1}, {"min_bid": 3, "max_bid": 2}]
)
def test_a_bad_house_rule_is_refused_by_name(options):
    with pytest.raises(ApiError) as refused:
        Sandbox("callbreak", options=options)
    assert f"options.{next(iter(options))}" in repr(vars(refused.value))
