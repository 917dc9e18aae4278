"""`[plugins.members]`."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Email


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    terms: str | None = None
    privacy: str | None = None
    contact: Email | None = None
    min_age: Annotated[int, Meta(ge=0, le=120)] = 0
