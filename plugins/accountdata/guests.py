"""What `[server] guest_days` does."""

import logging

from oyunhane.kernel import Host, User
from oyunhane.plugins.accountdata.export import joined_guilds

log = logging.getLogger("oyunhane.accountdata")


def prune_guests(host: Host) -> None:
    """One at a time, with a pause after each. A guild that has other members passes to one."""
    if host.missed_plugins():  # Only they could say who has something to lose.
        return
    deleted = 0
    while user_id := host.guests.longest_unseen():
        if (user := host.accounts.get(user_id)) and has_something_to_lose(host, user):
            host.guests.count_as_seen(user_id)
        else:
            for guild in host.guilds.of_user(user_id):
                host.guilds.leave_to_others(guild.id, user_id)
            host.delete_account(user_id)
            deleted += 1
        host.clock.pause()
    if deleted:
        log.info("guests were deleted for server.guest_days count=%d", deleted)


def has_something_to_lose(host: Host, user: User) -> bool:
    return (
        user.verified
        or any(any(ways) for ways in host.gather("ways_in", user=user).values())
        or any(guild.roles for guild in joined_guilds(host, user.id))
        or any(len(record.people) > 1 for record in host.archive.all_of_player(user.id))
        or any(host.gather("keeps_guest", user=user).values())
    )
