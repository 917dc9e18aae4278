"""Call Break's options and events."""

import pytest

from oyunhane.kernel import ApiError
from oyunhane.kernel.testing import Sandbox
from tests.plugins.callbreak.test_rules import play_until, refusal


def test_a_table_chooses_its_rounds_and_its_highest_bid():
    table = Sandbox("callbreak", options={"rounds": 1, "max_bid": 13})
    assert table.actions(table.turn[0])[-1] == {"type": "bid", "bid": 13}
    table.act(table.turn[0], {"type": "bid", "bid": 13})
    view = play_until(table, "gameOver")
    assert (view["rounds"], len(view["scores"]), table.result["reason"]) == (1, 1, "score")
    assert view.keys() == Sandbox("callbreak").view(None).keys()


def test_an_option_that_is_left_out_is_the_operators():
    table = Sandbox("callbreak", settings={"rounds": 2, "max_bid": 3}, options={"rounds": 7})
    assert table.view(None)["rounds"] == 7
    assert refusal(table, table.turn[0], {"type": "bid", "bid": 4}) == "invalid_bid"


@pytest.mark.parametrize(("name", "value"), [("rounds", 0), ("rounds", 21), ("max_bid", 14)])
def test_an_option_has_the_range_of_its_setting(name, value):
    with pytest.raises(ApiError) as refused:
        Sandbox("callbreak", options={name: value})
    assert f"options.{name}" in repr(vars(refused.value))


def test_a_round_tells_who_took_each_trick_and_how_each_score_was_made():
    table = Sandbox("callbreak")
    events = table.events
    while table.view(None)["phase"] != "roundOver":
        table.play_bot(table.turn[0], budget=0)
        events += table.events
    view = table.view(None)

    def told(key):
        return [(event["position"] - 1, event["values"]) for event in events if event["key"] == key]

    assert told("deal") == [(view["dealer"], {"round": 1})]
    assert [values["bid"] for _, values in sorted(told("bid"))] == view["bids"]
    plays = [(play["seat"], play["card"]) for trick in view["played"] for play in trick["plays"]]
    assert [(seat, values["card"]) for seat, values in told("play")] == plays
    assert [seat for seat, _ in told("trick")] == [trick["winner"] for trick in view["played"]]
    assert all((seat, values["card"]) in plays for seat, values in told("trick"))
    assert [values for _, values in told("score")] == [
        {"round": 1, "bid": bid, "tricks": tricks, "points": points, "total": points}
        for bid, tricks, points in zip(view["bids"], view["tricks"], view["totals"], strict=True)
    ]
    table.advance(10)
    assert table.events[-1]["values"] == {"round": 2}


def test_a_timeout_tells_the_card_that_was_played():
    table = Sandbox("callbreak")
    play_until(table, "playing")
    table.advance(30)
    [play], (timeout, played) = table.view(None)["trick"], table.events
    assert timeout["key"] == "timeout"
    assert played == {"key": "play", "position": play["seat"] + 1, "values": {"card": play["card"]}}
