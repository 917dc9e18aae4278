"""How large a guild may grow. Every change rewrites it, and every READY carries it."""

from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import Guild

LIMIT_REACHED = ErrorCode(400, "LIMIT_REACHED", "There are as many of these as there may be.")

MAX_GUILDS_PER_ACCOUNT = 100
MAX_MEMBERS_PER_GUILD = 5_000
MAX_BANS_PER_GUILD = 5_000
MAX_INVITES_PER_GUILD = 1_000
MAX_CHANNELS_PER_GUILD = 100
MAX_ROLES_PER_GUILD = 100
MAX_OVERWRITES_PER_GUILD = 500
MAX_OVERWRITES_PER_CHANNEL = 100


def check_limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise LIMIT_REACHED(f"The limit is {most} {what}.")


def check_growth(before: Guild, after: Guild) -> None:
    """Only what grows is refused, so a stored guild that is past a limit can still be changed."""
    for (was, _, _), (count, most, what) in zip(_sizes(before), _sizes(after), strict=True):
        if count > was and not after.site_owned:
            check_limit(count, most, what)


def _sizes(guild: Guild) -> list[tuple[int, int, str]]:
    overwrites = [len(channel.overwrites) for channel in guild.channels.values()]
    if guild.temporary:
        channels, roles, place = 1, 1, "a private room"
    else:
        channels, roles, place = MAX_CHANNELS_PER_GUILD, MAX_ROLES_PER_GUILD, "a guild"
    return [
        (len(guild.channels), channels, f"channels in {place}"),
        (len(guild.roles), roles, f"roles in {place}"),
        (max(overwrites, default=0), MAX_OVERWRITES_PER_CHANNEL, "overwrites in a channel"),
        (sum(overwrites), MAX_OVERWRITES_PER_GUILD, "overwrites in a guild"),
    ]
