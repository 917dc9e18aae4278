"""Accounts and who is online, as the host offers them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from oyunhane.kernel.accounts.credentials import Token
from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.wire.declarations import Request
from oyunhane.kernel.wire.signing_in import Registration, SignedIn

if TYPE_CHECKING:
    pass


class Accounts(Protocol):
    def get(self, user_id: str) -> User | None: ...

    def get_many(self, user_ids: Iterable[str]) -> dict[str, User]: ...

    def by_email(self, email: str) -> User | None: ...

    def by_emails(self, emails: Iterable[str]) -> dict[str | None, User]: ...

    def insert(self, users: Iterable[User]) -> None:
        """Store accounts that staff make. They have no password, and are never pruned.

        No rule of registration applies, and no hook is called, so this can join a transaction.
        Raises peewee's `IntegrityError` if an email is taken.
        """

    def absorb(self, user_id: str, other_id: str, change: Callable[[User], User]) -> User:
        """Give an account another's tokens, and its password if it has none. Delete the other next.

        `change` runs in that transaction, and may take the other's email.
        """

    def search(
        self, text: str, before: str | None, limit: int, *, emails: bool = False
    ) -> list[User]:
        """By ID or part of a name, whatever its case and accents. Newest first, below `before`."""

    def count(self, since: int, until: int) -> int:
        """How many of today's accounts were made in a span."""

    def tokens(self, user_id: str) -> list[Token]:
        """The account's live tokens, oldest first."""

    def revoke(self, user_id: str, token_id: str) -> bool:
        """End a token of this account, and its sockets on every node. False if it has no such."""

    def has_password(self, user_id: str) -> bool: ...

    def remove_password(self, user_id: str) -> None: ...

    def confirm(self, user: User, password: str) -> None:
        """Raises 400 for `current_password`, if the account has a password and this is not it."""

    def confirmed(self, user: User, password: str) -> AbstractContextManager[None]:
        """`confirm`, and then a transaction that no reset overtakes. Add a way in inside it."""

    def token_id(self, credential: str) -> str:
        """A name for the token in an `Authorization` header, which is safe to store."""

    def token_owner(self, token_id: str) -> str | None:
        """The account that a token signs in, until it is revoked."""

    def disconnect(self, user_id: str) -> None:
        """End the account's gateway sessions on every node. Its tokens stay."""

    def verify(self, user_id: str, email: str) -> bool:
        """Mark the account verified, if it still has this email."""

    def reset_password(
        self, user_id: str, password: str, credentials_version: int | None = None
    ) -> bool:
        """Set a password, revoke all of the account's tokens, and remove its other ways in.

        If a `credentials_version` is given and the account has another, do nothing and say False.
        """


class Entrance(Protocol):
    """For a way in of your own. Answer your route with what these return."""

    def register(
        self, body: Registration, request: Request, also: Callable[[User], object] = ...
    ) -> SignedIn:
        """Make an account, under the site's rules of registration. Raises what those refuse.

        `also` joins its transaction, to store your way in.
        """

    def sign_in(self, user: User, request: Request) -> SignedIn:
        """Issue a token to someone whose proof you have checked. Raises if they are shut out."""


class Guests(Protocol):
    """When each guest was last seen, to within `period_ms`. Downtime does not count."""

    period_ms: int

    def longest_unseen(self) -> str | None:
        """The ID of a guest who has not been seen for `[server] guest_days`."""

    def count_as_seen(self, *user_ids: str) -> None: ...


class Presence(Protocol):
    """Who has a socket to any node. Accounts on the gateway are noted by the kernel."""

    def is_online(self, id_: str) -> bool: ...

    def online(self, ids: Iterable[str]) -> set[str]:
        """Those of these IDs that are online."""

    def note(self, id_: str, connected: bool) -> None:
        """Say whether an ID of your own, which no account has, has a socket to this node."""

    def newest_node(self, id_: str) -> str | None:
        """The node on which it was last noted as connected, among those that still have it."""
