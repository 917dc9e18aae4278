"""How large a guild may grow. Every change rewrites it, and every READY carries it."""

from collections.abc import Callable

from oyunhane.kernel import Host
from oyunhane.kernel.guilds import LIMIT_REACHED, Guild, Member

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


def check_joining(host: Host, guild: Guild, user_id: str) -> None:
    """The site's guilds have no limit on members. They and private rooms count for no account."""
    if not guild.site_owned:
        members = host.guilds.count_members(guild.id)
        check_limit(members + 1, MAX_MEMBERS_PER_GUILD, "members in a guild")
    if _counts(guild):
        held = sum(map(_counts, host.guilds.of_user(user_id)))
        check_limit(held + 1, MAX_GUILDS_PER_ACCOUNT, "guilds for an account")


def edit_within_limits(
    host: Host, guild_id: str, actor_id: str, change: Callable[[Guild, Member], Guild]
) -> Guild:
    """Only what grows is refused, so a stored guild that is past a limit can still be changed."""

    def checked(before: Guild, actor: Member) -> Guild:
        after = change(before, actor)
        for (was, _, _), (count, most, what) in zip(_sizes(before), _sizes(after), strict=True):
            if count > was:
                check_limit(count, most, what)
        return after

    return host.guilds.edit(guild_id, actor_id, checked)


def _counts(guild: Guild) -> bool:
    return not (guild.site_owned or guild.temporary)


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
