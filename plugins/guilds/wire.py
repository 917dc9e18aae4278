"""The paths, buckets and field types that several route modules share."""

from typing import Annotated

from msgspec import Struct

from oyunhane.kernel import Bucket, invalid, is_blank, matching
from oyunhane.kernel.guilds import MISSING_PERMISSIONS, UNKNOWN_CHANNEL, UNKNOWN_GUILD

GUILD = "/v1/guilds/{guild_id}"
GUILD_ERRORS = (UNKNOWN_GUILD, MISSING_PERMISSIONS)
CHANNEL = "/v1/channels/{channel_id}"
CHANNEL_ERRORS = (UNKNOWN_CHANNEL, MISSING_PERMISSIONS)

READ = Bucket("guild:read::guild_id", 100, 10)
EDIT = Bucket("guild:update::guild_id", 60, 10)
# Each of these rewrites a guild, and goes to all of its members.
REWRITES = Bucket("guild:rewrites", 1_000, 1_000)

Name = Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]{1,100}", "1 to 100 characters on one line")]
Mask = Annotated[str, matching("[0-9]{1,19}", "a mask of up to 19 digits")]


class NamedBody(Struct):
    """A request body whose `name`, if it was sent, must show as something."""

    def __post_init__(self) -> None:
        name = getattr(self, "name", None)
        if isinstance(name, str) and is_blank(name):
            raise invalid("name", "Expected at least one visible character")
