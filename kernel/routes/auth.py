"""Registering, signing in and signing out."""

from msgspec import Struct

from oyunhane.kernel.accounts.credentials import PasswordAttempt
from oyunhane.kernel.accounts.service import Accounts, bare_token
from oyunhane.kernel.accounts.user import Email, User, normal_email
from oyunhane.kernel.entrance import Entrance, wrong_credentials
from oyunhane.kernel.guilds.guild import LIMIT_REACHED, UNKNOWN_INVITE
from oyunhane.kernel.wire.declarations import Bucket, Request, route
from oyunhane.kernel.wire.limits import Limits
from oyunhane.kernel.wire.signing_in import REGISTRATION_CLOSED, Registration, SignedIn

REGISTER = Bucket("auth:register", 100, 3600)
LOGIN = Bucket("auth:login", 30, 60)
LOGIN_EMAIL = Bucket("auth:login:email", 10, 300)
LOGOUT = Bucket("auth:logout", 20, 60)


class Login(Struct):
    email: Email
    password: PasswordAttempt


def own_token(request: Request) -> str:
    return bare_token(request.header("Authorization") or "") or ""


class AuthRoutes:
    def __init__(self, entrance: Entrance, accounts: Accounts, limits: Limits) -> None:
        self._entrance = entrance
        self._accounts = accounts
        self._limits = limits

    @route(
        "POST",
        "/v1/auth/register",
        REGISTER,
        credential="none",
        errors=[REGISTRATION_CLOSED, UNKNOWN_INVITE, LIMIT_REACHED],
    )
    def register(self, body: Registration, request: Request) -> SignedIn:
        """Create an account. With no email and password it is a guest, who can add them later."""
        return self._entrance.register(body, request)

    @route("POST", "/v1/auth/login", LOGIN, credential="none")
    def login(self, body: Login, request: Request) -> SignedIn:
        """Get a new token. A wrong password and an unknown email look alike."""
        user = self._accounts.by_email(body.email)
        # Tries are counted for each password, so a reset ends a lockout.
        version = user.credentials_version if user else 0
        self._limits.spend((LOGIN_EMAIL, f"{normal_email(body.email)}:{version}"))
        if not self._accounts.password_matches(user, body.password) or user is None:
            raise wrong_credentials()
        return self._entrance.sign_in(user, request)

    @route("POST", "/v1/auth/logout", LOGOUT)
    def logout(self, user: User, request: Request) -> None:
        """Revoke this token and close its sockets."""
        self._accounts.revoke(user.id, self._accounts.token_id(own_token(request)))
