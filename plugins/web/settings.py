"""The `[plugins.web]` section."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import is_blank, matching


class Settings(Struct, frozen=True):
    """`logo` is a file, relative to the config file."""

    name: Annotated[str, Meta(max_length=40)] = "Oyunhane"
    tagline: Annotated[str, Meta(max_length=200)] = ""
    logo: Annotated[str, matching(r"[^\x00]*")] = ""
    accent: str = ""

    def __post_init__(self) -> None:
        if is_blank(self.name):
            raise ValueError("name must have a visible character")
        if self.accent and not re.fullmatch("#([0-9A-Fa-f]{3}){1,2}", self.accent):
            raise ValueError(f'accent must be a colour like "#1d5fa8", not {self.accent!r}')
