"""`[plugins.members]`."""

from typing import Annotated

from msgspec import Meta, Struct


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    min_age: Annotated[int, Meta(ge=0, le=120)] = 0
