"""The `[plugins.callbreak]` section, and the options of a table."""

from typing import Annotated

from msgspec import Meta

from oyunhane.kernel import GameSettings, TableOptions

Seconds = Annotated[float, Meta(ge=0.01, le=86_400)]
Rounds = Annotated[int, Meta(ge=1, le=20)]
MaxBid = Annotated[int, Meta(ge=1, le=13)]


class RuleSettings(GameSettings, frozen=True, kw_only=True):
    """The settings that are stored with each table."""

    rounds: Rounds = 5
    max_bid: MaxBid = 8
    next_round_seconds: Seconds = 10


class Options(TableOptions, frozen=True):
    """The settings of the same names replace the defaults of `rounds` and `max_bid`."""

    rounds: Rounds = 5
    max_bid: MaxBid = 8
    min_bid: Annotated[int, Meta(ge=1, le=3)] = 1
    min_total: Annotated[int, Meta(ge=0, le=11)] = 0
    bonus_bid: bool = False

    @property
    def bids(self) -> range:
        return range(self.min_bid, self.max_bid + 1)


class Settings(RuleSettings, frozen=True, kw_only=True):
    """Without `rooms`, they are open while anyone may register."""

    rooms: bool | None = None
    bot_delay_ms: Annotated[int, Meta(ge=0, le=10_000)] = 700
    founders_password: str = ""
    auto_start_seconds: Seconds = 20
    grace_seconds: Seconds = 15
    kept_seat_seconds: Seconds = 300
    rejoin_seconds: Seconds = 120
    empty_room_seconds: Seconds = 120
    token_days: Annotated[float, Meta(ge=1, le=3650)] = 30
