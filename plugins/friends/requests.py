"""Making and ending friendships, and telling both sides."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from oyunhane.kernel import UNKNOWN_USER, Host, PartialUser, User, invalid
from oyunhane.plugins.friends.challenges import Challenges
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.notices import REQUEST
from oyunhane.plugins.friends.presence import Presence
from oyunhane.plugins.friends.wire import Entry
from oyunhane.plugins.kits.notices import notify_from, withdraw

T = TypeVar("T")


class Requests:
    def __init__(
        self, host: Host, friendships: Friendships, presence: Presence, challenges: Challenges
    ) -> None:
        self._host = host
        self._friendships = friendships
        self._presence = presence
        self._challenges = challenges

    def ask(self, user: User, other_id: str) -> None:
        if other_id == user.id:
            raise invalid("user_id", "You cannot be your own friend")
        if (other := self._host.accounts.get(other_id)) is None:
            raise UNKNOWN_USER()
        blocked = other_id in self._friendships.kept_apart(user.id)
        ask = partial(self._friendships.ask, user.id, other_id, blocked=blocked)
        if self._change(user, other, ask):
            notify_from(self._host, [other_id], REQUEST, _link(user.id), user)

    def end(self, user: User, other_id: str) -> None:
        other = self._host.accounts.get(other_id)
        if other and self._friendships.state(user.id, other_id):
            self._change(user, other, partial(self._friendships.end, user.id, other_id))
            self._challenges.part(user.id, other_id)

    def apply_blocks(self, user_id: str) -> None:
        if user := self._host.accounts.get(user_id):
            blocked = self._friendships.blocked_by(user_id)
            for other_id in sorted(blocked.intersection(self._friendships.stored(user_id))):
                self.end(user, other_id)

    def pass_on(self, user_id: str, heir_id: str) -> None:
        friendships, accounts = self._friendships, self._host.accounts
        others = friendships.entries(user_id).keys() - friendships.kept_apart(heir_id) - {heir_id}
        if heir := accounts.get(heir_id):
            for other in accounts.get_many(others).values():
                self._change(heir, other, partial(friendships.pass_on, user_id, heir_id, other.id))
                self._host.clock.pause()

    def forget(self, user_id: str) -> None:
        others = self._friendships.listing(user_id)
        withdraw(self._host, others, REQUEST, _link(user_id))
        self._friendships.forget(user_id)
        nobody = PartialUser(user_id, "", "0000", None, None, None, 0)
        self._host.dispatch(others, "FRIEND_UPDATE", Entry(nobody, None, False))

    def _change(self, user: User, other: User, change: Callable[[], T]) -> T:
        sides, state = ((user, other), (other, user)), self._friendships.state
        with self._friendships.changing(user.id, other.id):
            before = [state(reader.id, listed.id) for reader, listed in sides]
            answer = change()
            after = [state(reader.id, listed.id) for reader, listed in sides]
        for (reader, listed), old, new in zip(sides, before, after, strict=True):
            if old != new:
                entry = self._presence.entry(reader.id, listed, new)
                self._host.dispatch([reader.id], "FRIEND_UPDATE", entry)
                if old == "incoming":
                    withdraw(self._host, [reader.id], REQUEST, _link(listed.id))
        return answer


def _link(user_id: str) -> str:
    return f"/#/profile/{user_id}"
