"""The config section."""

from typing import Annotated

from msgspec import Struct

from oyunhane.kernel import check_secret, matching

TurnUrl = Annotated[str, matching(r"turns?:[^\s/?]+(?:\?transport=(?:udp|tcp))?")]


class Settings(Struct, frozen=True):
    turn_urls: tuple[TurnUrl, ...] = ()
    turn_secret: str = ""
    relay_only: bool = False

    def __post_init__(self) -> None:
        check_secret("turn_secret", self.turn_secret)
        if self.turn_urls and not self.turn_secret:
            raise ValueError("turn_urls needs turn_secret, which is coturn's static-auth-secret")
        if self.relay_only and not self.turn_urls:
            raise ValueError("relay_only needs turn_urls, or no call could connect")
