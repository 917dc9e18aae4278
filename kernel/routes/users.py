"""An account's own routes, and an admin's."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from oyunhane.kernel.accounts.service import UNKNOWN_USER, Accounts, CredentialsChanged
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.accounts.user import (
    Email,
    GlobalName,
    OwnUser,
    Password,
    User,
    Username,
    name_or_none,
    normal_email,
)
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.decoding import Snowflake, given
from oyunhane.kernel.errors import ErrorCode, invalid
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.routes.auth import Attempt, check_birth, own_token
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.wire.declarations import Bucket, Request, route
from oyunhane.kernel.wire.limits import ADMIN

OWNS_GUILDS = ErrorCode(400, "USER_OWNS_GUILDS", "Delete the guilds that you own first.")

READ = Bucket("user:read", 100, 10)
EDIT = Bucket("user:update", 20, 60)
SETTINGS = Bucket("user:settings", 30, 10)


class UserChange(Struct):
    username: Username | UnsetType = UNSET
    global_name: GlobalName | UnsetType | None = UNSET
    email: Email | UnsetType = UNSET
    password: Password | UnsetType = UNSET
    date_of_birth: date | UnsetType = UNSET
    current_password: Attempt = ""


class Confirmation(Struct):
    current_password: Attempt = ""


class AdminUserChange(Struct):
    verified: bool | UnsetType = UNSET
    account_limited: bool | UnsetType = UNSET
    date_of_birth: date | UnsetType | None = UNSET


class UserRoutes:
    def __init__(
        self,
        accounts: Accounts,
        settings: UserSettings,
        guilds: Guilds,
        tables: Tables,
        archive: Archive,
        plugins: Plugins,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._settings = settings
        self._guilds = guilds
        self._tables = tables
        self._archive = archive
        self._plugins = plugins
        self._clock = clock

    @route("GET", "/v1/users/@me", READ)
    def get_me(self, user: User) -> OwnUser:
        """The caller's account."""
        return OwnUser.of(user)

    @route("PATCH", "/v1/users/@me", EDIT)
    def edit_me(self, user: User, body: UserChange, request: Request) -> OwnUser:
        """Change the caller's account. A new password revokes its other tokens."""
        changes = given(body)
        del changes["current_password"]
        password = changes.pop("password", None)
        if "global_name" in changes:
            changes["global_name"] = name_or_none(changes["global_name"])
        if "email" in changes:
            changes["email"] = normal_email(changes["email"])
        check_birth(changes.get("date_of_birth"), self._clock.now())
        if password or (user.email and changes.get("email", user.email) != user.email):
            self._confirm(user, body.current_password)

        def change(stored: User) -> User:
            born = stored.date_of_birth
            if born and changes.get("date_of_birth", born) != born:
                raise invalid("date_of_birth", "It is set already, and only an admin can change it")
            same_email = changes.get("email", stored.email) == stored.email
            return replace(stored, **changes, verified=stored.verified and same_email)

        version = user.credentials_version if password or "email" in changes else None
        with _refusing_old_credentials():
            changed = self._accounts.edit(
                user.id,
                change,
                password,
                keep_token=own_token(request),
                credentials_version=version,
            )
        return OwnUser.of(changed)

    @route("POST", "/v1/users/@me/delete", EDIT, errors=[OWNS_GUILDS])
    def delete_me(self, user: User, body: Confirmation) -> None:
        """Delete the caller's account for good."""
        self._confirm(user, body.current_password)
        with _refusing_old_credentials():
            self._accounts.require_same_credentials(user)
        if any(guild.owner_id == user.id for guild in self._guilds.of_user(user.id)):
            raise OWNS_GUILDS()
        self._delete(user.id)

    @route("GET", "/v1/users/@me/settings", READ)
    def get_settings(self, user: User) -> dict[str, Any]:
        """The settings that the enabled plugins declare."""
        return self._settings.of(user)

    @route("PATCH", "/v1/users/@me/settings", SETTINGS)
    def edit_settings(self, user: User, body: dict[str, Any]) -> dict[str, Any]:
        """Change some settings, and get all of them."""
        changed = self._accounts.edit(user.id, lambda stored: self._settings.changed(stored, body))
        return self._settings.of(changed)

    @route("GET", "/v1/users/{user_id}/profile", READ, errors=[UNKNOWN_USER])
    def get_profile(self, user_id: Snowflake) -> dict[str, Any]:
        """`user`, and what plugins add."""
        user = self._existing(user_id)
        profile: dict[str, Any] = {}
        for fields in self._plugins.hook.profile(user=user):
            profile |= fields
        return {**profile, "user": user.partial()}

    @route("GET", "/v1/admin/users/{user_id}", ADMIN, credential="admin", errors=[UNKNOWN_USER])
    def get_user(self, user_id: Snowflake) -> OwnUser:
        """Any account."""
        return OwnUser.of(self._existing(user_id))

    @route("PATCH", "/v1/admin/users/{user_id}", ADMIN, credential="admin", errors=[UNKNOWN_USER])
    def edit_user(self, user_id: Snowflake, body: AdminUserChange) -> OwnUser:
        """Verify or limit an account, or correct its date of birth."""
        changes = given(body)
        check_birth(changes.get("date_of_birth"), self._clock.now())
        return OwnUser.of(self._accounts.edit(user_id, lambda user: replace(user, **changes)))

    @route("DELETE", "/v1/admin/users/{user_id}", ADMIN, credential="admin", errors=[UNKNOWN_USER])
    def delete_user(self, user_id: Snowflake) -> None:
        """Delete an account for good, with the guilds that it owns."""
        self._delete(self._existing(user_id).id)

    def _existing(self, user_id: str) -> User:
        user = self._accounts.get(user_id)
        if user is None:
            raise UNKNOWN_USER()
        return user

    def _confirm(self, user: User, password: str) -> None:
        accounts = self._accounts
        if accounts.has_password(user.id) and not accounts.password_matches(user, password):
            raise invalid("current_password", "Missing or wrong")

    def _delete(self, user_id: str) -> None:
        """The account goes last, so that a deletion which is cut short can be asked for again."""
        self._guilds.forget(user_id)
        self._tables.forget(user_id)
        self._archive.forget(user_id)
        self._accounts.delete(user_id)


@contextmanager
def _refusing_old_credentials() -> Iterator[None]:
    try:
        yield
    except CredentialsChanged:
        raise invalid("current_password", "The email or password has just changed") from None
