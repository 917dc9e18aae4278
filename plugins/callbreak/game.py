"""Call Break on the game contract. Positions 1 to 4 are seats 0 to 3."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from oyunhane.kernel import (
    Event,
    Game,
    Result,
    Turn,
    TurnClock,
    Viewer,
    WithEvents,
    WithOptions,
    invalid,
)
from oyunhane.plugins.callbreak import bot, cards, events
from oyunhane.plugins.callbreak.cards import SEATS
from oyunhane.plugins.callbreak.levels import CallBreakLevels
from oyunhane.plugins.callbreak.settings import Options, RuleSettings
from oyunhane.plugins.callbreak.state import State, deal_hands
from oyunhane.plugins.callbreak.wire import (
    BeReady,
    CallBreakAction,
    CallBreakView,
    MakeBid,
    PlayCard,
)
from oyunhane.plugins.kits.cards import CARD_FILES, redeal
from oyunhane.plugins.kits.static_files import static_files


class CallBreak(WithOptions, WithEvents, CallBreakLevels, Game[State, CallBreakAction]):
    kind = "callbreak"
    positions = (1, 2, 3, 4)
    clock = TurnClock(fast=15, normal=30, slow=60)
    settings_type = RuleSettings
    options_type = Options
    ranked_options = Options.__struct_fields__
    bot_budget = 4000
    board = (*static_files(__file__), *CARD_FILES)

    def start(self, rng: Random) -> State:
        return State(
            rounds=self.options.rounds, seq=1, dealer=rng.choice(SEATS), hands=deal_hands(rng)
        )

    def turn(self, state: State) -> Turn:
        if (seat := state.turn) is not None:
            return Turn(state.seq, (seat + 1,))
        waiting = tuple(seat + 1 for seat in SEATS if not state.ready[seat])
        return Turn(state.seq, waiting, self.settings.next_round_seconds, counts=False)

    def apply(self, state: State, position: int, action: CallBreakAction, rng: Random) -> State:
        match action:
            case MakeBid():
                return state.bid(position - 1, action.bid, self.options, rng)
            case PlayCard():
                return state.play(position - 1, action.card, self.options.bonus_bid)
            case BeReady():
                return state.make_ready(position - 1, rng)

    def result(self, state: State) -> Result | None:
        if state.phase != "gameOver":
            return None
        totals = state.totals
        places = {seat + 1: 1 + sum(total > totals[seat] for total in totals) for seat in SEATS}
        return Result.win(*[seat + 1 for seat in state.leaders], reason="score", places=places)

    def view(self, state: State, viewer: Viewer) -> CallBreakView:
        seat = None if viewer.position is None else viewer.position - 1
        phase, turn = ("gameOver", None) if viewer.ended else (state.phase, state.turn)
        hand = legal = None
        if seat is not None:
            hand, legal = cards.cards_of(state.hands[seat]), []
            if phase == "playing" and turn == seat:
                legal = cards.legal(state.hands[seat], state.trick)
        return CallBreakView(
            seat=seat,
            round=state.round,
            rounds=state.rounds,
            phase=phase,
            dealer=state.dealer,
            turn=turn,
            hand=hand,
            legal=legal,
            hand_counts=[held.bit_count() for held in state.hands],
            bids=state.bids,
            tricks=state.tricks,
            trick=state.trick,
            last_trick=state.played[-1] if state.played else None,
            played=state.played,
            scores=[cards.in_points(row) for row in state.scores],
            totals=cards.in_points(state.totals),
            winners=state.leaders if state.phase == "gameOver" else None,
            game="callbreak",
            deadline_at=viewer.deadline_at,
        )

    def actions(self, view: CallBreakView) -> Iterable[CallBreakAction]:
        if view.phase == "bidding":
            return map(MakeBid, self.options.bids)
        return map(PlayCard, view.legal) if view.legal else [BeReady()]

    def bot(self, view: CallBreakView, rng: Random, budget: int) -> CallBreakAction:
        if view.phase == "bidding":
            return MakeBid(bot.choose_bid(view, self.options))
        if not view.legal:
            return BeReady()
        return PlayCard(bot.choose_card(view, rng, budget, self.options.bonus_bid))

    def redeal(self, state: State, position: int | None, rng: Random) -> State:
        hands = [tuple(cards.cards_of(hand)) for hand in state.hands]
        mixed = redeal(hands, None if position is None else position - 1, rng)
        return replace(state, hands=tuple(map(cards.hand_of, mixed)))

    def default_options(self, chosen: Options) -> dict[str, int]:
        return {"rounds": self.settings.rounds, "max_bid": self.settings.max_bid}

    def check_options(self) -> None:
        if not self.options.bids:
            raise invalid("options.min_bid", "Expected no more than `max_bid`")

    def deal_events(self, state: State) -> Iterable[Event]:
        return events.of_deal(state)

    def action_events(
        self, before: State, position: int, action: CallBreakAction, after: State
    ) -> Iterable[Event]:
        return events.of_action(position, action, after)
