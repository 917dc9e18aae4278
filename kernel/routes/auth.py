"""Registering, signing in and signing out."""

from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from oyunhane.kernel.accounts.service import CredentialsChanged, bare_token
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
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.errors import ApiError, ErrorCode, invalid
from oyunhane.kernel.guilds.guild import LIMIT_REACHED, UNKNOWN_INVITE, InviteCode
from oyunhane.kernel.wire.declarations import Bucket, Request, route
from oyunhane.kernel.wire.limits import Limits

if TYPE_CHECKING:
    from oyunhane.kernel.host import Invites

REGISTRATION_CLOSED = ErrorCode(403, "REGISTRATION_CLOSED", "This server takes no new accounts.")

REGISTER = Bucket("auth:register", 100, 3600)
REGISTER_EMAIL = Bucket("auth:register:email", 5, 900)
LOGIN = Bucket("auth:login", 30, 60)
LOGIN_EMAIL = Bucket("auth:login:email", 10, 300)
LOGOUT = Bucket("auth:logout", 20, 60)

# Decomposed, one character of a password can become four.
Attempt = Annotated[str, Meta(max_length=4 * 256)]


class Registration(Struct):
    username: Username
    email: Email | None = None
    password: Password | None = None
    global_name: GlobalName | None = None
    date_of_birth: date | None = None
    invite_code: InviteCode | None = None
    settings: dict[str, Any] = {}
    engine: bool = False


class Login(Struct):
    email: Email
    password: Attempt


class SignedIn(Struct):
    token: str
    user_id: str
    user: OwnUser


def check_birth(born: date | None, now: int) -> None:
    if born and not date(1900, 1, 1) <= born <= datetime.fromtimestamp(now / 1000, UTC).date():
        raise invalid("date_of_birth", "Expected a date from 1900 until today")


def own_token(request: Request) -> str:
    return bare_token(request.header("Authorization") or "") or ""


class AuthRoutes:
    def __init__(
        self,
        erasures: Erasures,
        invites: "Invites",
        limits: Limits,
        registration: bool | Literal["invite"],
        settings: UserSettings,
    ) -> None:
        self._settings = settings
        self._accounts = erasures.accounts
        self._erasures = erasures
        self._invites = invites
        self._limits = limits
        self._clock = erasures.clock
        self._hook = erasures.plugins.hook
        self._registration = registration

    @route(
        "POST",
        "/v1/auth/register",
        REGISTER,
        credential="none",
        errors=[REGISTRATION_CLOSED, UNKNOWN_INVITE, LIMIT_REACHED],
    )
    def register(self, body: Registration, request: Request) -> SignedIn:
        """Create an account. With no email and password it is a guest, who can add them later."""
        if not self._registration:
            raise REGISTRATION_CLOSED()
        if self._registration == "invite" and not body.invite_code:
            raise REGISTRATION_CLOSED("This server takes new accounts only with an invite.")
        self._hook.check_registration(address=request.address)
        check_birth(body.date_of_birth, self._clock.now())
        email = body.email and normal_email(body.email)
        if email:
            self._limits.spend((REGISTER_EMAIL, email))
        if body.invite_code:
            self._check_invite(body.invite_code)
        user = self._accounts.create(
            body.username,
            body.password,
            email=email,
            global_name=name_or_none(body.global_name),
            date_of_birth=body.date_of_birth,
            settings=self._settings.merged({}, body.settings),
            engine=body.engine,
        )
        try:
            self._accounts.admit(user, "sign-in")
            if body.invite_code:
                self._invites.accept(body.invite_code, user.id)
        except Exception:
            self._erasures.delete(user.id)  # The client gets no token, so it must be free to retry.
            raise
        return self._signed_in(user, request)

    @route("POST", "/v1/auth/login", LOGIN, credential="none")
    def login(self, body: Login, request: Request) -> SignedIn:
        """Get a new token. A wrong password and an unknown email look alike."""
        user = self._accounts.by_email(body.email)
        # Tries are counted for each password, so a reset ends a lockout.
        version = user.credentials_version if user else 0
        self._limits.spend((LOGIN_EMAIL, f"{normal_email(body.email)}:{version}"))
        if not self._accounts.password_matches(user, body.password) or user is None:
            raise _mismatch()
        self._accounts.admit(user, "sign-in")
        return self._signed_in(user, request)

    @route("POST", "/v1/auth/logout", LOGOUT)
    def logout(self, user: User, request: Request) -> None:
        """Revoke this token and close its sockets."""
        self._accounts.revoke(user.id, own_token(request))

    def _check_invite(self, code: str) -> None:
        """On a site that needs an invite, an account that is shut out cannot let a new one in."""
        inviter = self._accounts.get(self._invites.get(code).inviter_id)
        if inviter and self._registration == "invite":
            try:
                self._accounts.admit(inviter, "invite")
            except ApiError as refusal:
                raise UNKNOWN_INVITE() if refusal.status == 403 else refusal from None

    def _signed_in(self, user: User, request: Request) -> SignedIn:
        try:
            token = self._accounts.issue_token(user)
        except CredentialsChanged:
            raise _mismatch() from None
        self._hook.signed_in(user=user, address=request.address)
        return SignedIn(token, user.id, OwnUser.of(user))


def _mismatch() -> ApiError:
    return invalid("password", "Wrong email or password")
