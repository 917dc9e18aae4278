"""The plugin's hooks."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from oyunhane.kernel import Consumer, Host, Job, Table, User, hookimpl
from oyunhane.plugins.friends.calls import Calls
from oyunhane.plugins.friends.challenges import LABEL, Challenges
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.presence import Presence
from oyunhane.plugins.friends.profiles import Profiles
from oyunhane.plugins.friends.requests import Requests
from oyunhane.plugins.friends.routes import FriendRoutes
from oyunhane.plugins.friends.tallies import Tallies
from oyunhane.plugins.friends.wire import DISPATCHES

SEATED_MS = 86_400_000


class Seated(Struct, frozen=True):
    """A table as it last was, since its next version does not say who has got up."""

    status: str = "lobby"
    user_ids: tuple[str, ...] = ()


class Friends:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._friendships = friendships = Friendships(host)
        self._presence = Presence(host, friendships)
        self._challenges = Challenges(host, friendships)
        self._requests = Requests(host, friendships, self._presence, self._challenges)
        self._calls = Calls(host, friendships)
        self._tallies = Tallies(host)

    @hookimpl
    def routes(self) -> list[object]:
        profiles = Profiles(self._host, self._friendships, self._tallies)
        return [FriendRoutes(self._requests, self._presence, self._challenges, profiles)]

    @hookimpl
    def dispatches(self) -> Mapping[str, Any]:
        return DISPATCHES

    @hookimpl
    def services(self) -> dict[str, object]:
        return {"friends": self._friendships}

    @hookimpl
    def consumers(self) -> list[Consumer]:
        return [Consumer("friends", self._tallies.take, since=lambda: 0)]

    @hookimpl
    def jobs(self) -> list[Job]:
        pruned = self._friendships.prune, self._challenges.prune, self._calls.prune
        return [Job(1, self._presence.review), *(Job(3600, each, one_node=True) for each in pruned)]

    @hookimpl
    def ready_fields(self, user: User) -> dict[str, Any]:
        return {"challenges": self._challenges.invitations(user.id)}

    @hookimpl
    def presence_changed(self, id_: str) -> None:
        self._presence.changed([id_])

    @hookimpl
    def presence_repaired(self, ids: Sequence[str]) -> None:
        self._presence.changed(ids)

    @hookimpl
    def account_changed(self, user: User) -> None:
        self._presence.edited(user)

    @hookimpl(optionalhook=True)
    def talk_restricted(self, user_id: str) -> None:
        self._requests.apply_blocks(user_id)

    @hookimpl
    def table_changed(self, channel_id: str, slot: str, table: Table) -> None:
        self._host.clock.call_at(0, partial(self._follow, channel_id, slot, table))

    def _follow(self, channel_id: str, slot: str, table: Table) -> None:
        now = Seated(table.status, tuple(player.id for player in table.humans))
        kept = None if table.status == "ended" else now
        key = f"friends:seated:{table.id}"
        before = self._host.scratch.update(key, Seated, lambda _: kept, SEATED_MS)[0] or Seated()
        if before != now:
            self._presence.changed([*before.user_ids, *now.user_ids])
        if "lobby" in (before.status, now.status):
            if LABEL in table.labels:
                self._challenges.follow(table)
            self._calls.follow(channel_id, slot, table)

    @hookimpl
    def keeps_guest(self, user: User) -> bool:
        return bool(self._friendships.friends_of(user.id))

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        entries = self._friendships.entries(user.id)
        return {
            "friends": [{"user_id": id_, "state": state} for id_, state in entries.items()],
            "declined": self._friendships.declined_by(user.id),
            "challenges": [each.id for each in self._challenges.invitations(user.id)],
            "scores": self._tallies.all_of(user.id),
        }

    @hookimpl(optionalhook=True)
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        self._requests.pass_on(gone_id, kept_id)

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        for part in (self._challenges, self._requests, self._calls, self._tallies):
            part.forget(user_id)
