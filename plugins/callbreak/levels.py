"""The easy and hard players of Call Break. Like the normal one, they see only their view."""

from collections.abc import Mapping
from random import Random
from typing import Any

from oyunhane.kernel import BotLevel, BotTurn, Level, WithBotLevels
from oyunhane.plugins.callbreak import bot, heuristics
from oyunhane.plugins.callbreak.cards import TRUMP, after, score
from oyunhane.plugins.callbreak.sampling import DealSampler
from oyunhane.plugins.callbreak.settings import Options
from oyunhane.plugins.callbreak.wire import BeReady, CallBreakAction, MakeBid, PlayCard, PlayerView
from oyunhane.plugins.kits.cards import Card, Play, winning_play

HARD_SAMPLES = 200
KING = 13
SPADES_IN_A_USUAL_HAND = 3


class CallBreakLevels(WithBotLevels):
    options: Any

    bot_levels: Mapping[Level, BotLevel] = {
        "easy": BotLevel(),
        "hard": BotLevel(budget=20_000, pooled=True),
    }

    def choose(self, turn: BotTurn) -> CallBreakAction:
        view: PlayerView = turn.view
        easy, options = turn.level == "easy", self.options
        if view.phase == "bidding":
            bid = _easy_bid(view) if easy else _sampled_bid(view, turn.rng, turn.budget, options)
            return MakeBid(bot.nearest_bid(bid, options))
        if not view.legal:
            return BeReady()
        if easy:
            return PlayCard(_easy_card(view))
        return PlayCard(
            bot.choose_card(view, turn.rng, turn.budget, options.bonus_bid, HARD_SAMPLES)
        )


def _easy_bid(view: PlayerView) -> int:
    """It expects a trick from every ace and king, guarded or not, and from every long spade."""
    hand = view.hand or ()
    long_spades = sum(card.suit == TRUMP for card in hand) - SPADES_IN_A_USUAL_HAND
    return sum(card.rank >= KING for card in hand) + max(0, long_spades)


def _easy_card(view: PlayerView) -> Card:
    """It counts no cards. It plays its highest whenever that leads the trick, needed or not."""
    assert view.seat is not None and view.legal
    highest = max(view.legal, key=lambda card: (card.suit != TRUMP, card.rank))
    if winning_play((*view.trick, Play(view.seat, highest)), TRUMP).seat == view.seat:
        return highest
    return min(view.legal, key=lambda card: (card.suit == TRUMP, card.rank))


def _sampled_bid(view: PlayerView, rng: Random, budget: int, options: Options) -> int:
    """The bid with the best mean score, over random deals that are played out by rules of thumb."""
    assert view.seat is not None
    affordable = min(HARD_SAMPLES, budget // sum(view.hand_counts))
    deals = bot.sample(DealSampler(view), rng, affordable)
    taken = [heuristics.play_out(deal, after(view.dealer), [])[view.seat] for deal in deals]
    if not taken:
        return bot.choose_bid(view, options)
    return max(
        options.bids, key=lambda bid: sum(score(bid, won, options.bonus_bid) for won in taken)
    )
