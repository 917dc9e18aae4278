"""Making, finding and spending links. Only a token's hash is stored."""

from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from oyunhane.kernel import ApiError, ErrorCode, Host, User
from oyunhane.plugins.kits.rows import put
from oyunhane.plugins.members.audit import audit
from oyunhane.plugins.members.models import LinkRow

UNKNOWN_LINK = ErrorCode(404, "UNKNOWN_SIGN_IN_LINK", "This link is unknown, used or expired.")

STAFF, DEVICE = "staff", "device"
LIFE_MS = {STAFF: 14 * 86_400_000, DEVICE: 10 * 60_000}


class Links:
    """A link is for one version of the credentials, so a new email or password ends it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def make_as_staff(self, maker: User | None, account: User) -> tuple[str, int]:
        """The token, and when it expires."""
        with self._database.atomic():
            audit(self._host, maker, "sign_in_link_made", account.id)
            return self._make(account, STAFF, maker_id=maker and maker.id, token_id=None)

    def make_for_device(self, account: User, token_id: str) -> tuple[str, int]:
        return self._make(account, DEVICE, maker_id=None, token_id=token_id)

    def owner(self, token: str) -> User:
        return self._owner(LinkRow.select().where(_is(token)).dicts().first(self._database))

    @contextmanager
    def spending(self, token: str) -> Iterator[User]:
        """Of two who come at once, one gets the account. A refusal inside leaves the link whole."""
        deleted = LinkRow.delete().where(_is(token)).returning(LinkRow).dicts()
        rows = list(deleted.execute(self._database))
        account = self._owner(rows[0] if rows else None)
        try:
            yield account
        except ApiError:
            self._database.execute(LinkRow.insert_many(rows).on_conflict_ignore())
            raise

    def expiries(self, user_ids: list[str], kind: str) -> dict[str, int]:
        rows = LinkRow.select(LinkRow.user_id, LinkRow.expires_at).where(
            LinkRow.user_id.in_(user_ids),
            LinkRow.kind == kind,
            LinkRow.expires_at > self._host.clock.now(),
        )
        return dict(self._database.execute(rows))

    def void(self, user_id: str) -> None:
        """Those for the account, and those that it made for others."""
        theirs = (LinkRow.user_id == user_id) | (LinkRow.maker_id == user_id)
        LinkRow.delete().where(theirs).execute(self._database)

    def prune(self) -> None:
        LinkRow.delete().where(LinkRow.expires_at <= self._host.clock.now()).execute(self._database)

    def _make(self, account: User, kind: str, **maker: object) -> tuple[str, int]:
        token = urlsafe_b64encode(self._host.rng.randbytes(24)).decode()
        expires_at = self._host.clock.now() + LIFE_MS[kind]
        fields = {
            "hash": _hash(token),
            "credentials_version": account.credentials_version,
            "expires_at": expires_at,
            **maker,
        }
        put(self._database, LinkRow, user_id=account.id, kind=kind, **fields)
        return token, expires_at

    def _owner(self, link: Any) -> User:
        accounts = self._host.accounts
        account = accounts.get_many([link["user_id"]]).get(link["user_id"]) if link else None
        if (
            account is None
            or account.credentials_version != link["credentials_version"]
            or link["expires_at"] <= self._host.clock.now()
            or (link["token_id"] and accounts.token_owner(link["token_id"]) != account.id)
        ):
            raise UNKNOWN_LINK()
        return account


def _is(token: str) -> Any:
    return LinkRow.hash == _hash(token)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
