"""Accounts and tokens in the store.

Other requests run while a password is hashed, so the account can change in that time. Whatever
depends on a password therefore locks the account's row and compares its `credentials_version`.
"""

import re
import string
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from random import Random
from typing import Any

import msgspec
import peewee
from msgspec.structs import replace

from oyunhane.kernel.accounts.credentials import Token
from oyunhane.kernel.accounts.guests import Guests
from oyunhane.kernel.accounts.passwords import Passwords
from oyunhane.kernel.accounts.user import User, normal_email
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.errors import UNKNOWN_USER, invalid
from oyunhane.kernel.names import folded, searchable
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.signals import Signal
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.fixed_sql import all_rows, first_value
from oyunhane.kernel.store.models import TokenRow, UserRow
from oyunhane.kernel.store.node import Node, first_id_at
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.search import contains, search_ids

MAX_TOKENS_PER_ACCOUNT = 50
MAX_USER_AGENT = 256
ALPHANUMERICS = string.ascii_letters + string.digits
_TOKEN = re.compile(r"(?ai:Bearer )?(flx_[A-Za-z0-9]{36})")


class CredentialsChanged(Exception):
    """The account's email or password is no longer the one that the caller checked."""


_USER = msgspec.json.Decoder(User)


@contextmanager
def refusing_old_credentials() -> Iterator[None]:
    try:
        yield
    except CredentialsChanged:
        raise invalid("current_password", "The email or password has just changed") from None


def bare_token(credential: str) -> str | None:
    """The user's token in a credential, if it has that form."""
    match = _TOKEN.fullmatch(credential)
    return match[1] if match else None


def token_hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Accounts:
    def __init__(
        self,
        storage: Storage,
        guests: Guests,
        node: Node,
        plugins: Plugins,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._database = storage.database
        self._node = node
        self._plugins = plugins
        self._clock = clock
        self._rng = rng
        self._users = Cache("user", self._load, storage, clock)
        self._owners = Cache("token", self._owner, storage, clock)
        self._passwords = Passwords(clock)
        self.guests = guests
        # It has the account and a token's hash. With no hash, all of its sessions must end.
        self.token_revoked: Signal[[str, str | None]] = Signal()
        self.renamed: Signal[[User]] = Signal()

    def get(self, user_id: str) -> User | None:
        return self._users.get(user_id)

    def get_many(self, user_ids: Iterable[str]) -> dict[str, User]:
        if not (ids := list(user_ids)):
            return {}
        sql = f"SELECT id, data FROM users WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY id"
        return {id_: _USER.decode(data) for id_, data in all_rows(self._database, sql, *ids)}

    def get_cached(self, user_ids: Collection[str]) -> dict[str, User]:
        return self._users.get_many(user_ids, self.get_many)

    def by_email(self, email: str) -> User | None:
        return self._find(UserRow.email == normal_email(email))

    def by_emails(self, emails: Iterable[str]) -> dict[str | None, User]:
        rows = UserRow.select(UserRow.id).where(UserRow.email.in_(list(map(normal_email, emails))))
        return {user.email: user for user in self.get_many(rows.scalars(self._database)).values()}

    def authenticate(self, token: str) -> User | None:
        user_id = self._owners.get(token_hash(token))
        user = self._users.get(user_id) if user_id else None
        if user and user.email is None:
            self.guests.saw(user.id)
        return user

    def admit(self, user: User, action: str) -> None:
        """Let every plugin refuse what the account is about to do."""
        self._plugins.call("check_access", user=user, action=action)

    def known_owner(self, token: str) -> str | None:
        """Whose a recently used token is. This reads no storage, and proves nothing."""
        return self._owners.peek(token_hash(token))

    def token_id(self, credential: str) -> str:
        return token_hash(bare_token(credential) or "")

    def token_owner(self, token_id: str) -> str | None:
        return self._owners.get(token_id)

    def disconnect(self, user_id: str) -> None:
        self.token_revoked(user_id, None)

    def search(
        self, text: str, before: str | None, limit: int, *, emails: bool = False
    ) -> list[User]:
        text = text.strip()
        matches = contains(UserRow.names, folded(text).replace(" #", "#"))
        if text.isdecimal():
            matches |= UserRow.id == text
        if emails:
            matches |= contains(UserRow.email, folded(text))
        ids = search_ids(self._database, self._clock, UserRow, matches, before, limit)
        return list(reversed(self.get_many(ids).values()))

    def count(self, since: int, until: int) -> int:
        made = UserRow.id >= first_id_at(since), UserRow.id < first_id_at(until)
        return int(UserRow.select(peewee.fn.COUNT(UserRow.id)).where(*made).scalar(self._database))

    def create(
        self,
        username: str,
        password: str | None,
        also: Callable[[User], object] = lambda user: None,
        **fields: Any,
    ) -> User:
        """`also` joins the transaction."""
        hashed = self._passwords.hash(password) if password else None
        discriminator = f"{self._rng.randint(1, 9999):04}"
        user = User(self._node.new_id(), username, discriminator, self._clock.now(), **fields)
        row = {"id": user.id, "password_hash": hashed, "seen_at": self._node.uptime()}
        with self._database.atomic():
            self._write(UserRow.insert(**row, **_columns(user)))
            also(user)
        if user.email:
            self._plugins.hook.email_changed(user=user)
        return user

    def insert(self, users: Iterable[User]) -> None:
        if rows := [{"id": user.id, **_columns(user)} for user in users]:
            UserRow.insert_many(rows).execute(self._database)

    def edit(
        self,
        user_id: str,
        change: Callable[[User], User],
        password: str | None = None,
        *,
        keep_token: str = "",
        credentials_version: int | None = None,
    ) -> User:
        """Change the account as it is stored now. A password revokes all tokens but `keep_token`.

        Raises `CredentialsChanged` if `credentials_version` is given and is out of date.
        """
        hashed = {"password_hash": self._passwords.hash(password)} if password else {}
        with self._database.atomic():
            found = self._find(UserRow.id == user_id, lock=True)
            if found is None:
                raise UNKNOWN_USER()
            if credentials_version not in (None, found.credentials_version):
                raise CredentialsChanged
            user = change(found)
            if user == found and not password:
                return user
            if password or user.email != found.email:
                user = replace(user, credentials_version=found.credentials_version + 1)
            self._write(UserRow.update(**_columns(user), **hashed).where(UserRow.id == user_id))
            others = TokenRow.hash != token_hash(keep_token)
            revoked = self._delete_tokens(user_id, others) if password else []
        self._announce_revoked(user_id, revoked)
        return self._announce_changed(found, user)

    def absorb(self, user_id: str, other_id: str, change: Callable[[User], User]) -> User:
        with self._database.atomic():
            found, other = (self._find(UserRow.id == id_, lock=True) for id_ in (user_id, other_id))
            if found is None or other is None:
                raise UNKNOWN_USER()
            hashed = self._password_hash(user_id) or self._password_hash(other_id)
            user = change(found)
            for each, password_hash in (replace(other, email=None), None), (user, hashed):
                columns = _columns(replace(each, credentials_version=each.credentials_version + 1))
                row = UserRow.update(**columns, password_hash=password_hash, seen_at=None)
                self._write(row.where(UserRow.id == each.id))
            tokens = TokenRow.update(user_id=user_id).where(TokenRow.user_id == other_id)
            moved = list(self._database.execute(tokens.returning(TokenRow.hash)))
        for (token_id,) in moved:
            self._owners.forget(token_id)
        self._users.forget(other_id)
        return self._announce_changed(found, self.get_many([user_id])[user_id])

    def verify(self, user_id: str, email: str) -> bool:
        def verified(user: User) -> User:
            return replace(user, verified=True) if user.email == email else user

        return self.edit(user_id, verified).email == email

    def reset_password(
        self, user_id: str, password: str, credentials_version: int | None = None
    ) -> bool:
        def without_other_ways(user: User) -> User:
            for ways in self._plugins.hook.ways_in(user=user):
                for way in list(ways):
                    way.remove()
            return user

        try:
            self.edit(
                user_id, without_other_ways, password, credentials_version=credentials_version
            )
        except CredentialsChanged:
            return False
        return True

    def has_password(self, user_id: str) -> bool:
        return self._password_hash(user_id) is not None

    def remove_password(self, user_id: str) -> None:
        self._write(UserRow.update(password_hash=None).where(UserRow.id == user_id))

    def confirm(self, user: User, password: str) -> None:
        if self.has_password(user.id) and not self.password_matches(user, password):
            raise invalid("current_password", "Missing or wrong")

    @contextmanager
    def confirmed(self, user: User, password: str) -> Iterator[None]:
        self.confirm(user, password)
        with refusing_old_credentials(), self._database.atomic():
            self.require_same_credentials(user)
            yield

    def password_matches(self, user: User | None, password: str) -> bool:
        """An unknown account, or one with no password, takes as long as a wrong password."""
        return self._passwords.matches(self._password_hash(user.id) if user else None, password)

    def require_same_credentials(self, user: User) -> None:
        """Raises `CredentialsChanged`. In a transaction, no change can follow until that ends."""
        found = self._find(UserRow.id == user.id, lock=True)
        if found is None or found.credentials_version != user.credentials_version:
            raise CredentialsChanged

    def issue_token(self, user: User, user_agent: str = "") -> str:
        """Only its hash is stored. Past the limit, the oldest token is revoked.

        Raises `CredentialsChanged` if the email or password has changed since `user` was read.
        """
        token = "flx_" + "".join([self._rng.choice(ALPHANUMERICS) for _ in range(36)])
        row = {"hash": token_hash(token), "user_id": user.id, "created_at": self._clock.now()}
        row["user_agent"] = user_agent[:MAX_USER_AGENT] or None
        held = TokenRow.select(TokenRow.hash).where(TokenRow.user_id == user.id)
        newest = held.order_by(TokenRow.created_at.desc()).limit(MAX_TOKENS_PER_ACCOUNT - 1)
        with self._database.atomic():
            self.require_same_credentials(user)
            revoked = self._delete_tokens(user.id, TokenRow.hash.not_in(newest))
            TokenRow.insert(**row).execute(self._database)
        self._announce_revoked(user.id, revoked)
        return token

    def tokens(self, user_id: str) -> list[Token]:
        rows = TokenRow.select(TokenRow.hash, TokenRow.created_at, TokenRow.user_agent)
        rows = rows.where(TokenRow.user_id == user_id).order_by(TokenRow.created_at, TokenRow.hash)
        return [Token(*row) for row in self._database.execute(rows)]

    def revoke(self, user_id: str, token_id: str) -> bool:
        revoked = self._delete_tokens(user_id, TokenRow.hash == token_id)
        self._announce_revoked(user_id, revoked)
        return bool(revoked)

    def delete_row(self, user_id: str) -> None:
        """Only the account's row and its tokens. `Erasures` does the rest."""
        with self._database.atomic():
            # The account goes first, which waits for any token that is being issued.
            UserRow.delete().where(UserRow.id == user_id).execute(self._database)
            revoked = self._delete_tokens(user_id)
        self._announce_revoked(user_id, revoked)
        self._users.forget(user_id)

    def _delete_tokens(self, user_id: str, *conditions: Any) -> list[str]:
        query = TokenRow.delete().where(TokenRow.user_id == user_id, *conditions)
        return [hashed for (hashed,) in self._database.execute(query.returning(TokenRow.hash))]

    def _announce_changed(self, found: User, user: User) -> User:
        self._users.forget(user.id)
        self._plugins.hook.account_changed(user=user)
        if user.partial() != found.partial():
            self.renamed(user)
        if user.email != found.email:
            self._plugins.hook.email_changed(user=user)
        return user

    def _announce_revoked(self, user_id: str, hashes: list[str]) -> None:
        for hashed in hashes:
            self._owners.forget(hashed)
            self.token_revoked(user_id, hashed)

    def _owner(self, hashed: str) -> str | None:
        return first_value(self._database, "SELECT user_id FROM tokens WHERE hash = ?", hashed)

    def _load(self, user_id: str) -> User | None:
        data = first_value(self._database, "SELECT data FROM users WHERE id = ?", user_id)
        return _USER.decode(data) if data else None

    def _find(self, condition: Any, *, lock: bool = False) -> User | None:
        rows = UserRow.select(UserRow.data).where(condition)
        data = rows.for_update(lock and self._database.for_update).scalar(self._database)
        return _USER.decode(data) if data else None

    def _password_hash(self, user_id: str) -> str | None:
        rows = UserRow.select(UserRow.password_hash).where(UserRow.id == user_id)
        hashed: str | None = rows.scalar(self._database)
        return hashed

    def _write(self, query: Any) -> None:
        try:
            self._database.execute(query)
        except peewee.IntegrityError:
            raise invalid("email", "Another account has this email") from None


def _columns(user: User) -> dict[str, Any]:
    names = searchable(user.discriminator, user.username, user.global_name)
    return {"email": user.email, "names": names, "data": msgspec.json.encode(user).decode()}
