"""An account's own routes, and an admin's."""

from datetime import date
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from oyunhane.kernel.accounts.credentials import PasswordAttempt
from oyunhane.kernel.accounts.service import Accounts, refusing_old_credentials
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
from oyunhane.kernel.entrance import check_birth
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.errors import UNKNOWN_USER, ErrorCode, invalid
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.routes.auth import own_token
from oyunhane.kernel.wire.declarations import Bucket, Request, route
from oyunhane.kernel.wire.limits import ADMIN

OWNS_GUILDS = ErrorCode(400, "USER_OWNS_GUILDS", "Delete or hand over your guilds first.")

READ = Bucket("user:read", 100, 10)
EDIT = Bucket("user:update", 20, 60)
SETTINGS = Bucket("user:settings", 30, 10)

ANY_USER = "/v1/admin/users/{user_id}"


class UserChange(Struct):
    username: Username | UnsetType = UNSET
    global_name: GlobalName | UnsetType | None = UNSET
    email: Email | UnsetType = UNSET
    password: Password | UnsetType = UNSET
    date_of_birth: date | UnsetType = UNSET
    current_password: PasswordAttempt = ""


class Confirmation(Struct):
    current_password: PasswordAttempt = ""


class AdminUserChange(Struct):
    username: Username | UnsetType = UNSET
    global_name: GlobalName | UnsetType | None = UNSET
    email: Email | UnsetType | None = UNSET
    verified: bool | UnsetType = UNSET
    account_limited: bool | UnsetType = UNSET
    date_of_birth: date | UnsetType | None = UNSET


class UserRoutes:
    def __init__(
        self,
        accounts: Accounts,
        guilds: Guilds,
        erasures: Erasures,
        settings: UserSettings,
        hooks: Hooks,
        clock: Clock,
    ) -> None:
        self._accounts = accounts
        self._guilds = guilds
        self._erasures = erasures
        self._hooks = hooks
        self._clock = clock
        self._settings = settings

    @route("GET", "/v1/users/@me", READ)
    def get_me(self, user: User) -> OwnUser:
        """The caller's account."""
        return OwnUser.of(user)

    @route("PATCH", "/v1/users/@me", EDIT)
    def edit_me(self, user: User, body: UserChange, request: Request) -> OwnUser:
        """Change the caller's account. A new password revokes its other tokens.

        A new email clears `verified`. Once a date of birth is set, only an admin can change it.
        """
        changes = _changes(body)
        del changes["current_password"]
        password = changes.pop("password", None)
        check_birth(changes.get("date_of_birth"), self._clock.now(), self._hooks)
        if password or (user.email and changes.get("email", user.email) != user.email):
            self._accounts.confirm(user, body.current_password)

        def change(stored: User) -> User:
            born = stored.date_of_birth
            if born and changes.get("date_of_birth", born) != born:
                raise invalid("date_of_birth", "It is set already, and only an admin can change it")
            return _changed(stored, changes)

        version = user.credentials_version if password or "email" in changes else None
        with refusing_old_credentials():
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
        """Delete the caller's account for good.

        A game in play is forfeited. An owner must first hand over or delete their guilds, private
        rooms apart. The server finishes a deletion that a crash or a 503 cuts short.
        """
        self._accounts.confirm(user, body.current_password)
        with refusing_old_credentials():
            self._accounts.require_same_credentials(user)
        if any(g.owner_id == user.id and not g.temporary for g in self._guilds.of_user(user.id)):
            raise OWNS_GUILDS()
        self._erasures.delete(user.id, by_owner=True)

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
        for fields in self._hooks.hook.profile(user=user):
            profile |= fields
        return {**profile, "user": user.partial()}

    @route("GET", ANY_USER, ADMIN, credential="admin", role="admin", errors=[UNKNOWN_USER])
    def get_user(self, user_id: Snowflake) -> OwnUser:
        """Any account."""
        return OwnUser.of(self._existing(user_id))

    @route("PATCH", ANY_USER, ADMIN, credential="admin", role="admin", errors=[UNKNOWN_USER])
    def edit_user(self, user_id: Snowflake, body: AdminUserChange) -> OwnUser:
        """Verify, limit or rename an account, or correct its email or date of birth."""
        changes = _changes(body)
        check_birth(changes.get("date_of_birth"), self._clock.now(), self._hooks)
        return OwnUser.of(self._accounts.edit(user_id, lambda user: _changed(user, changes)))

    @route("DELETE", ANY_USER, ADMIN, credential="admin", role="admin", errors=[UNKNOWN_USER])
    def delete_user(self, user_id: Snowflake) -> None:
        """Delete an account for good, with the guilds that it owns."""
        self._erasures.delete(self._existing(user_id).id)

    def _existing(self, user_id: str) -> User:
        user = self._accounts.get(user_id)
        if user is None:
            raise UNKNOWN_USER()
        return user


def _changes(body: Struct) -> dict[str, Any]:
    changes = given(body)
    if "global_name" in changes:
        changes["global_name"] = name_or_none(changes["global_name"])
    if changes.get("email"):
        changes["email"] = normal_email(changes["email"])
    return changes


def _changed(user: User, changes: dict[str, Any]) -> User:
    """A new email is not verified, unless the changes say so."""
    same_email = changes.get("email", user.email) == user.email
    return replace(user, **{"verified": user.verified and same_email, **changes})
