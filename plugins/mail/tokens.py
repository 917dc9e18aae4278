"""Single-use tokens, each bound to an account and the address that it was sent to."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from msgspec import Struct

from oyunhane.kernel import ApiError, Host, User, invalid, timestamp
from oyunhane.plugins.mail.models import MailToken
from oyunhane.plugins.mail.templates import Template

HOUR_MS = 3_600_000
ROWS_PER_SLICE = 200


class Grant(Struct, frozen=True):
    """The account that a token is for, as it was when the token was made."""

    user_id: str
    address: str
    credentials_version: int


class Tokens:
    def __init__(self, host: Host) -> None:
        self._host = host

    def issue(self, template: Template, user: User) -> str | None:
        """None if the account has just lost its address, or been deleted.

        Earlier tokens stay valid, or a stranger could void one just by asking for another.
        """
        token = self._host.rng.randbytes(24).hex()
        row = {
            "hash": _hash(token),
            "purpose": template.purpose,
            "user_id": user.id,
            "address": user.email,
            "expires_at": self._host.clock.now() + template.hours * HOUR_MS,
            "credentials_version": user.credentials_version,
        }
        return token if self._store(row) else None

    @contextmanager
    def redeem(self, template: Template, token: str) -> Iterator[Grant]:
        """Use up a token and the others of its kind. If the block fails, all of them stay."""
        host = self._host
        same_purpose = MailToken.purpose == template.purpose
        take = MailToken.delete().where(
            MailToken.hash == _hash(token), same_purpose, MailToken.expires_at > host.clock.now()
        )
        row = next(iter(list(take.returning(MailToken).dicts().execute(host.database))), None)
        if row is None:
            raise bad_token()
        try:
            if not self._has_owner(row):
                raise bad_token()
            yield Grant(row["user_id"], row["address"], row["credentials_version"])
        except Exception:
            if self._store(row):
                raise
            raise bad_token() from None
        others = MailToken.delete().where(MailToken.user_id == row["user_id"], same_purpose)
        others.execute(host.database)

    def describe(self, user_id: str) -> list[dict[str, str]]:
        """An account's unused tokens, without the tokens themselves."""
        rows = MailToken.select(MailToken.purpose, MailToken.address, MailToken.expires_at)
        rows = rows.where(MailToken.user_id == user_id).order_by(MailToken.expires_at)
        return [
            {"purpose": purpose, "address": address, "expires_at": timestamp(expires_at)}
            for purpose, address, expires_at in self._host.database.execute(rows)
        ]

    def forget(self, user_id: str) -> None:
        self._delete(MailToken.user_id == user_id)

    def prune(self) -> None:
        self._delete(MailToken.expires_at <= self._host.clock.now())

    def _delete(self, condition: Any) -> None:
        some = MailToken.select(MailToken.hash).where(condition).limit(ROWS_PER_SLICE)
        while MailToken.delete().where(MailToken.hash.in_(some)).execute(self._host.database):
            self._host.clock.pause()

    def _store(self, row: dict[str, Any]) -> bool:
        """The account is checked after the insert, so that its deletion cannot miss the row."""
        MailToken.insert(row).execute(self._host.database)
        if self._has_owner(row):
            return True
        MailToken.delete().where(MailToken.hash == row["hash"]).execute(self._host.database)
        return False

    def _has_owner(self, row: dict[str, Any]) -> bool:
        user = self._host.accounts.by_email(row["address"])
        return user is not None and user.id == row["user_id"]


def bad_token() -> ApiError:
    return invalid("token", "Unknown, used or expired. Ask for a new mail")


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
