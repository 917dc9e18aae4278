"""What a table tells of its deals, bids, cards, tricks and scores."""

from collections.abc import Iterator

from oyunhane.kernel import Event
from oyunhane.plugins.callbreak.cards import SEATS, in_points
from oyunhane.plugins.callbreak.state import State
from oyunhane.plugins.callbreak.wire import BeReady, CallBreakAction, MakeBid, PlayCard


def of_deal(state: State) -> Iterator[Event]:
    yield Event("deal", state.dealer + 1, {"round": state.round})


def of_action(position: int, action: CallBreakAction, after: State) -> Iterator[Event]:
    match action:
        case MakeBid():
            yield Event("bid", position, {"bid": action.bid})
            if not any(after.bids):
                yield Event("redeal", values={"count": after.redeals})
                yield from of_deal(after)
        case PlayCard():
            yield Event("play", position, {"card": action.card})
            if not after.trick:
                yield _trick(after)
            if after.turn is None:
                yield from _scores(after)
        case BeReady():
            yield Event("ready", position)
            if after.phase == "bidding":
                yield from of_deal(after)


def _trick(state: State) -> Event:
    trick = state.played[-1]
    card = next(play.card for play in trick.plays if play.seat == trick.winner)
    return Event("trick", trick.winner + 1, {"number": len(state.played), "card": card})


def _scores(state: State) -> Iterator[Event]:
    points, totals = in_points(state.scores[-1]), in_points(state.totals)
    for seat in SEATS:
        made = {"round": state.round, "bid": state.bids[seat], "tricks": state.tricks[seat]}
        yield Event("score", seat + 1, {**made, "points": points[seat], "total": totals[seat]})
