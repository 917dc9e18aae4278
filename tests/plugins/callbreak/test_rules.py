from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from oyunhane.kernel import ApiError, RuleViolation, Viewer
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.callbreak.cards import hand_of, score
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.callbreak.wire import PlayCard
from oyunhane.plugins.kits.cards import Card
from tests.plugins.callbreak.notation import cards, position, trick
from tests.support.vectors import vectors

READY = {"type": "ready"}


def play_until(table, phase):
    while table.view(None)["phase"] != phase:
        table.play_bot(table.turn[0], budget=0)
    return table.view(None)


def refusal(table, position, action):
    before = table.view(position)
    with pytest.raises(RuleViolation) as refused:
        table.act(position, action)
    assert table.view(position) == before
    return refused.value.reason


def test_the_game_keeps_the_contract_and_leaks_nothing():
    assert check_game("callbreak", games=2).warning is None


@pytest.mark.parametrize("vector", vectors("callbreak_legal"), ids=lambda vector: vector["id"])
def test_exactly_the_legal_cards_are_listed_and_accepted(vector):
    held, played, legal = (
        msgspec.convert(vector[key], list[Card]) for key in ("hand", "trick", "legal")
    )
    game, state = CallBreak(), position("", "", "", "", trick=trick(played))
    seat = state.turn
    state = replace(state, hands=tuple(hand_of(held) if s == seat else 0 for s in range(4)))
    assert set(game.view(state, Viewer(seat + 1)).legal) == set(legal)
    for card in held:
        if card in legal:
            assert game.apply(state, seat + 1, PlayCard(card), Random()).seq == state.seq + 1
        else:
            with pytest.raises(RuleViolation, match="illegal_move"):
                game.apply(state, seat + 1, PlayCard(card), Random())


@pytest.mark.parametrize(
    ("played", "best"),
    [("9H 10H AD 2S", "2S"), ("9H 10H AD 3H", "10H"), ("2C 3S 4S AC", "4S"), ("2S AH AD AC", "2S")],
)
def test_the_highest_spade_or_else_the_highest_of_the_suit_led_wins_and_leads(played, best):
    state = position(*played.split())
    for card in cards(played):
        state = state.play(state.turn, card)
    (finished,) = state.played
    assert [play.seat for play in finished.plays] == [0, 3, 2, 1]
    assert [play.card for play in finished.plays if play.seat == finished.winner] == cards(best)
    assert (state.trick, state.turn) == ((), finished.winner)


@pytest.mark.parametrize(
    ("bid", "tricks", "tenths"), [(3, 5, 32), (4, 3, -40), (1, 1, 10), (8, 8, 80), (1, 11, 20)]
)
def test_a_made_bid_scores_a_tenth_for_each_extra_trick_and_a_missed_one_loses(bid, tricks, tenths):
    assert score(bid, tricks) == tenths


def test_every_hand_is_dealt_a_spade_and_an_honour_and_anyone_may_deal_first():
    game, dealers = CallBreak(), set()
    for seed in range(300):
        state = game.start(Random(seed))
        hands = [game.view(state, Viewer(position)).hand for position in game.positions]
        assert len({card for hand in hands for card in hand}) == 52
        for hand in hands:
            assert len(hand) == 13
            assert any(card.suit == "S" for card in hand) and any(card.rank > 10 for card in hand)
        dealers.add(state.dealer)
    assert dealers == {0, 1, 2, 3}


def test_bidding_goes_counter_clockwise_to_the_dealer_and_the_first_bidder_leads():
    table = Sandbox("callbreak")
    dealer = table.view(None)["dealer"]
    for seat in [(dealer + step) % 4 for step in (3, 2, 1, 0)]:
        assert (table.turn, table.view(seat + 1)["legal"]) == ((seat + 1,), [])
        assert [action["bid"] for action in table.actions(seat + 1)] == list(range(1, 9))
        table.act(seat + 1, {"type": "bid", "bid": seat + 1})
    leader = (dealer + 3) % 4
    view = table.view(leader + 1)
    assert (view["phase"], view["turn"], view["bids"]) == ("playing", leader, [1, 2, 3, 4])
    assert view["legal"] == view["hand"]
    assert table.view(dealer + 1)["legal"] == []


def test_a_refused_action_names_its_reason_and_changes_nothing():
    table = Sandbox("callbreak")
    (first,) = table.turn
    other = first % 4 + 1
    own, foreign = ({"type": "play", "card": table.view(p)["hand"][0]} for p in (first, other))
    assert refusal(table, first, {"type": "bid", "bid": 0}) == "invalid_bid"
    assert refusal(table, first, {"type": "bid", "bid": 9}) == "invalid_bid"
    assert refusal(table, other, {"type": "bid", "bid": 2}) == "not_your_turn"
    assert refusal(table, first, own) == refusal(table, first, READY) == "wrong_phase"
    assert refusal(table, first, {"type": "resign"}) == "unsupported_action"
    play_until(table, "playing")
    assert refusal(table, first, {"type": "bid", "bid": 2}) == "wrong_phase"
    assert refusal(table, first, foreign) == "card_not_in_hand"
    with pytest.raises(ApiError, match=r"action\.card\.rank"):
        table.act(first, {"type": "play", "card": {"suit": "S", "rank": 15}})


def test_a_round_ends_with_its_scores_and_the_next_seat_deals_once_all_are_ready():
    table = Sandbox("callbreak", seed=3)
    over = play_until(table, "roundOver")
    expected = [score(bid, won) / 10 for bid, won in zip(over["bids"], over["tricks"], strict=True)]
    assert (over["round"], over["turn"], sum(over["tricks"])) == (1, None, 13)
    assert over["scores"] == [over["totals"]] == [expected]
    assert over["lastTrick"] == over["played"][12]
    for each in (2, 4, 1):
        table.act(each, READY)
    assert refusal(table, 2, READY) == "not_your_turn"
    table.act(3, READY)
    view = table.view(None)
    assert (view["round"], view["dealer"]) == (2, (over["dealer"] + 3) % 4)
    assert (view["bids"], view["played"], view["lastTrick"]) == ([None] * 4, [], None)
    assert (view["handCounts"], view["totals"]) == ([13] * 4, expected)


def test_nobody_needs_to_be_ready_and_the_fifth_round_ends_the_game():
    table = Sandbox("callbreak", seed=4)
    for _ in range(4):
        play_until(table, "roundOver")
        table.advance(9.999)
        assert table.view(None)["phase"] == "roundOver"
        table.advance(0.001)
        assert table.view(None)["phase"] == "bidding"
    view = play_until(table, "gameOver")
    best = view["totals"].index(max(view["totals"]))
    assert (view["round"], len(view["scores"]), view["winners"]) == (5, 5, [best])
    assert table.result == {"kind": "win", "winners": [best + 1], "reason": "score"}


def test_equal_totals_share_the_win_or_the_place():
    game = CallBreak()
    state = game.start(Random(0))
    while state.turn is not None:
        action = game.bot(game.view(state, Viewer(state.turn + 1)), Random(0), 0)
        state = game.apply(state, state.turn + 1, action, Random(0))
    ended = replace(state, rounds=2, scores=((11, -10, 30, 10), (22, 20, 3, 0)))
    result = game.result(ended)
    assert (result.winners, result.places) == ((1, 3), {1: 1, 2: 3, 3: 1, 4: 3})
    assert game.view(ended, Viewer(None)).totals == [3.3, 1, 3.3, 1]


@pytest.mark.parametrize(("speed", "seconds"), [("fast", 15), ("normal", 30), ("slow", 60)])
def test_the_bot_makes_the_one_move_whose_time_ran_out(speed, seconds):
    table = Sandbox("callbreak", speed=speed)
    table.advance(seconds - 0.001)
    assert table.view(None)["bids"].count(None) == 4
    table.advance(0.001)
    assert table.view(None)["bids"].count(None) == 3


def test_a_spectator_has_no_seat_hand_or_legal_cards():
    view = Sandbox("callbreak").view(None)
    assert (view["seat"], view["hand"], view["legal"]) == (None, None, None)
    assert (view["game"], view["deadline_at"]) == ("callbreak", "2026-01-01T00:00:30.000Z")


def test_a_forfeit_ends_the_game_with_no_winner_by_score():
    table = Sandbox("callbreak")
    play_until(table, "playing")
    (leader,) = table.turn
    table.forfeit(leader)
    view = table.view(leader)
    assert [view[key] for key in ("phase", "turn", "legal", "winners")] == [
        "gameOver",
        None,
        [],
        None,
    ]


@pytest.mark.parametrize("max_bid", [1, 13])
def test_settings_change_the_rounds_and_the_highest_bid(max_bid):
    table = Sandbox("callbreak", settings={"rounds": 1, "max_bid": max_bid})
    assert len(table.actions(table.turn[0])) == max_bid
    assert len(play_until(table, "gameOver")["scores"]) == 1
