"""The config section."""

from typing import Annotated

from msgspec import Meta, Struct


class Settings(Struct, frozen=True):
    history_days: Annotated[float, Meta(gt=0, le=36_500)] = 30
