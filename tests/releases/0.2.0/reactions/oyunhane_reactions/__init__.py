"""Players send an emoji, and everyone at their table sees it."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Bucket, ErrorCode, Host, Snowflake, User, hookimpl, invalid, op

NOT_PLAYING = ErrorCode(403, "REACTIONS_NOT_PLAYING", "Only a table's players can react.")


class Settings(Struct, frozen=True):
    emoji: Annotated[tuple[str, ...], Meta(min_length=1, max_length=12)] = ("👏", "😂", "😮", "☕")


class React(Struct):
    channel_id: Snowflake
    slot: str
    emoji: str


class Reaction(React):
    position: int


class Reactions:
    def __init__(self, host: Host, settings: Settings) -> None:
        self.host = host
        self.settings = settings

    @op(1000, Bucket("reactions:send", 5, 10))
    def react(self, user: User, body: React) -> None:
        """Send an emoji to the players and spectators of your table."""
        if body.emoji not in self.settings.emoji:
            raise invalid("emoji", f"Expected one of {' '.join(self.settings.emoji)}")
        table = self.host.voice.table(user.id, body.channel_id, body.slot)
        player = table.player(user.id)
        if player is None:
            raise NOT_PLAYING()
        reaction = Reaction(body.channel_id, body.slot, body.emoji, player.position)
        self.host.dispatch(self.host.voice.audience(table), "REACTION", reaction)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {"REACTION": Reaction}

    @hookimpl
    def ready_fields(self) -> dict[str, Settings]:
        return {"reactions": self.settings}


@hookimpl
def settings_type() -> type[Settings]:
    return Settings


@hookimpl
def setup(host: Host, settings: Settings) -> Reactions:
    return Reactions(host, settings)


@hookimpl(optionalhook=True)
def page_files() -> list[Path]:
    static = Path(__file__).with_name("static")
    return [static / "page.js", static / "buttons.js"]
