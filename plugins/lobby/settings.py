"""`[plugins.lobby]`."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import is_blank, matching

HallName = Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,90}")]


class Settings(Struct, frozen=True):
    halls: Annotated[tuple[HallName, ...], Meta(min_length=1, max_length=20)] = ("Kahvehane",)

    def __post_init__(self) -> None:
        if any(map(is_blank, self.halls)) or len(set(self.halls)) < len(self.halls):
            raise ValueError("each of the halls needs a visible name of its own")
