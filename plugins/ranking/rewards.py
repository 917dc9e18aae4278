"""The reward showcase as staff set it, and as players see it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import matching

TIERS = {"rank1": 1, "rank2": 2, "rank3": 3, "top10": 10, "top100": 100}

ItemId = Annotated[str, matching("[A-Za-z0-9_-]{1,64}")]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Text = Annotated[str, Meta(max_length=500)]


class Cosmetic(Struct, frozen=True, kw_only=True):
    id: ItemId
    type: Literal["avatar_decoration"] = "avatar_decoration"
    name: Name
    description: Text = ""
    asset: Text


class Badge(Struct, frozen=True):
    id: ItemId
    icon: Text
    description: Text = ""


class PremiumDays(Struct, frozen=True, tag="premium_days"):
    days: Annotated[int, Meta(ge=1, le=3650)]


class Offsite(Struct, frozen=True, tag="offsite"):
    description: Annotated[str, Meta(min_length=1, max_length=500)]


class CosmeticChoice(Struct, frozen=True, tag="cosmetic"):
    item_id: ItemId


class BadgeChoice(Struct, frozen=True, tag="badge"):
    badge_id: ItemId


class CosmeticReward(Struct, frozen=True, tag="cosmetic"):
    item: Cosmetic


class BadgeReward(Struct, frozen=True, tag="badge"):
    badge: Badge


Choice = PremiumDays | Offsite | CosmeticChoice | BadgeChoice
Choices = Annotated[tuple[Choice, ...], Meta(max_length=10)]
Reward = PremiumDays | Offsite | CosmeticReward | BadgeReward


class ShowcasePlan(Struct, frozen=True):
    """The showcase with its items named by ID."""

    title: Name | None = None
    chance_rewards_enabled: bool = False
    rank1: Choices = ()
    rank2: Choices = ()
    rank3: Choices = ()
    top10: Choices = ()
    top100: Choices = ()


class Showcase(Struct, frozen=True):
    title: str | None
    chance_rewards_enabled: bool
    rank1: list[Reward]
    rank2: list[Reward]
    rank3: list[Reward]
    top10: list[Reward]
    top100: list[Reward]


class Catalogues(Struct, frozen=True):
    cosmetics: Mapping[str, Cosmetic]
    badges: Mapping[str, Badge]

    def reward(self, choice: Choice) -> Reward | None:
        """None if its item is gone."""
        if isinstance(choice, CosmeticChoice):
            item = self.cosmetics.get(choice.item_id)
            return CosmeticReward(item) if item else None
        if isinstance(choice, BadgeChoice):
            badge = self.badges.get(choice.badge_id)
            return BadgeReward(badge) if badge else None
        return choice

    def showcase(self, plan: ShowcasePlan) -> Showcase:
        tiers = {tier: list(filter(None, map(self.reward, getattr(plan, tier)))) for tier in TIERS}
        return Showcase(plan.title, plan.chance_rewards_enabled, **tiers)


def tier_of(rank: int) -> str:
    return next(tier for tier, last_rank in TIERS.items() if rank <= last_rank)
