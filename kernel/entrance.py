"""The one way in. A password and a plugin's own proof both end here."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

from oyunhane.kernel.accounts.service import Accounts, CredentialsChanged
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.accounts.user import (
    OwnUser,
    User,
    name_or_none,
    normal_email,
)
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Admission
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.errors import ApiError, invalid
from oyunhane.kernel.guilds.guild import UNKNOWN_INVITE
from oyunhane.kernel.guilds.objects import InviteObject
from oyunhane.kernel.hooks import Hooks
from oyunhane.kernel.wire.declarations import Bucket, Request
from oyunhane.kernel.wire.limits import Limits
from oyunhane.kernel.wire.signing_in import REGISTRATION_CLOSED, Registration, SignedIn

if TYPE_CHECKING:
    from oyunhane.kernel.host.guilds import Invites

REGISTER_EMAIL = Bucket("auth:register:email", 5, 900)


def check_birth(born: date | None, now: int, hooks: Hooks) -> None:
    if born is None:
        return
    if not date(1900, 1, 1) <= born <= datetime.fromtimestamp(now / 1000, UTC).date():
        raise invalid("date_of_birth", "Expected a date from 1900 until today")
    hooks.hook.check_date_of_birth(date_of_birth=born)


def wrong_credentials() -> ApiError:
    return invalid("password", "Wrong email or password")


class Entrance:
    def __init__(
        self,
        accounts: Accounts,
        erasures: Erasures,
        invites: "Invites",
        limits: Limits,
        registration: Admission,
        settings: UserSettings,
        hooks: Hooks,
        clock: Clock,
    ) -> None:
        self._settings = settings
        self._accounts = accounts
        self._erasures = erasures
        self._invites = invites
        self._limits = limits
        self._clock = clock
        self._hooks, self._hook = hooks, hooks.hook
        self._registration = registration

    def register(
        self, body: Registration, request: Request, also: Callable[[User], object] = lambda _: None
    ) -> SignedIn:
        if not self._registration:
            raise REGISTRATION_CLOSED()
        if self._registration == "invite" and not body.invite_code:
            raise REGISTRATION_CLOSED("This server takes new accounts only with an invite.")
        check_birth(body.date_of_birth, self._clock.now(), self._hooks)
        invite = self._usable_invite(body.invite_code) if body.invite_code else None
        self._hook.check_registration(address=request.address, invite=invite)
        email = body.email and normal_email(body.email)
        if email:
            self._limits.spend((REGISTER_EMAIL, email))
        user = self._accounts.create(
            body.username,
            body.password,
            lambda user: (self._hook.registering(user=user, invite=invite), also(user)),
            email=email,
            global_name=name_or_none(body.global_name),
            date_of_birth=body.date_of_birth,
            settings=self._settings.merged({}, body.settings),
            engine=body.engine,
        )
        try:
            self._accounts.admit(user, "sign-in")
            # Someone who waits for approval joins nothing yet.
            if invite and self._registration != "approval":
                self._invites.accept(invite.code, user.id)
        except Exception:
            self._erasures.delete(user.id)  # The client gets no token, so it must be free to retry.
            raise
        self._hook.registered(user=user)
        return self._signed_in(user, request)

    def sign_in(self, user: User, request: Request) -> SignedIn:
        self._accounts.admit(user, "sign-in")
        return self._signed_in(user, request)

    def _usable_invite(self, code: str) -> InviteObject:
        """Unless the site is open to all, an account that is shut out cannot invite a new one."""
        invite = self._invites.get(code)
        inviter = self._accounts.get(invite.inviter_id)
        if inviter and self._registration is not True:
            try:
                self._accounts.admit(inviter, "invite")
            except ApiError as refusal:
                raise UNKNOWN_INVITE() if refusal.status == 403 else refusal from None
        return invite

    def _signed_in(self, user: User, request: Request) -> SignedIn:
        try:
            token = self._accounts.issue_token(user, request.header("User-Agent") or "")
        except CredentialsChanged:
            raise wrong_credentials() from None
        self._hook.signed_in(user=user, address=request.address)
        return SignedIn(token, user.id, OwnUser.of(user))
