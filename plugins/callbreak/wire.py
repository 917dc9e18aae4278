"""Call Break's actions and views."""

from typing import Literal

from msgspec import Struct, field

from oyunhane.kernel import Action
from oyunhane.plugins.callbreak.state import Phase
from oyunhane.plugins.kits.cards import Card, Play, Trick


class MakeBid(Action, frozen=True, tag="bid"):
    bid: int


class PlayCard(Action, frozen=True, tag="play"):
    card: Card


class BeReady(Action, frozen=True, tag="ready"):
    pass


CallBreakAction = MakeBid | PlayCard | BeReady


class PlayerView(Struct, frozen=True, rename="camel"):
    """What one seat may know. Lists of four begin with seat 0."""

    seat: int | None
    round: int
    rounds: int
    phase: Phase
    dealer: int
    turn: int | None
    hand: list[Card] | None
    legal: list[Card] | None
    hand_counts: list[int]
    bids: tuple[int | None, ...]
    tricks: list[int]
    trick: tuple[Play, ...]
    last_trick: Trick | None
    played: tuple[Trick, ...]
    scores: list[list[float]]
    totals: list[float]
    winners: list[int] | None


class CallBreakView(PlayerView, frozen=True):
    """The view at a voice table. A spectator has no `seat`, `hand` or `legal`."""

    game: Literal["callbreak"]
    deadline_at: str | None = field(name="deadline_at")
