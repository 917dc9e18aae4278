"""The `[plugins.ranking]` section, and what each account can set."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=10_000)]
AtLeastOne = Annotated[int, Meta(ge=1, le=10_000)]
Floor = Annotated[float, Meta(ge=-1000, le=1000)]
Floors = tuple[Floor, Floor, Floor, Floor, Floor]


class Settings(Struct, frozen=True):
    min_account_age_days: Count = 7
    min_listed_age: Annotated[int, Meta(ge=0, le=150)] = 16
    min_turns: Count = 3
    min_draw_turns: Count = 10
    pairing_games: AtLeastOne = 5
    pairing_hours: Count = 24
    placement_games: AtLeastOne = 5
    season_games: AtLeastOne = 20
    guild_games: AtLeastOne = 5
    win_points: Count = 3
    draw_points: Count = 1
    page_cache_seconds: Count = 30
    league_floors: dict[str, Floors] = {}

    def __post_init__(self) -> None:
        for kind, floors in self.league_floors.items():
            if any(lower >= higher for lower, higher in pairwise(floors)):
                raise ValueError(f"league_floors.{kind} must rise from silver to legend")


class UserSettings(Struct, frozen=True):
    table_game_leaderboard_hidden: bool = False
