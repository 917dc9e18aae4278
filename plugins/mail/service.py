"""The four routes, and the hooks that remove tokens when an account changes."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Bucket, Email, Host, Job, Password, User, hookimpl, invalid, route
from oyunhane.plugins.mail.outbox import Outbox
from oyunhane.plugins.mail.settings import Settings
from oyunhane.plugins.mail.templates import RESET, VERIFY
from oyunhane.plugins.mail.tokens import Tokens, bad_token

REDEEM = Bucket("mail:redeem", 20, 60)
RESEND = Bucket("mail:resend", 4, 3600)
FORGOT = Bucket("mail:forgot", 10, 900)

Token = Annotated[str, Meta(max_length=256)]


class Verification(Struct):
    token: Token


class ResetRequest(Struct):
    email: Email


class PasswordReset(Struct):
    token: Token
    password: Password


class Mail:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._accounts = host.accounts
        self._tokens = Tokens(host)
        self._outbox = Outbox(host, settings, self._tokens)

    @route("POST", "/v1/auth/verify", REDEEM, credential="none")
    def verify(self, body: Verification) -> None:
        """Verify an account with the token from its mail."""
        with self._tokens.redeem(VERIFY, body.token) as grant:
            self._accounts.verify(grant.user_id, grant.address)

    @route("POST", "/v1/auth/verify/resend", RESEND)
    def resend(self, user: User) -> None:
        """Send the caller another verification mail, unless the account is verified."""
        if user.email is None:
            raise invalid("email", "This account has no email to verify")
        self._outbox.enqueue(VERIFY, user.email)

    @route("POST", "/v1/auth/forgot", FORGOT, credential="none")
    def forgot(self, body: ResetRequest) -> None:
        """Send a reset mail, if the address has an account. The answer is the same either way."""
        self._outbox.enqueue(RESET, body.email)

    @route("POST", "/v1/auth/reset", REDEEM, credential="none")
    def reset(self, body: PasswordReset) -> None:
        """Set a new password with the token from a reset mail, and sign the account out."""
        with self._tokens.redeem(RESET, body.token) as grant:
            version = grant.credentials_version
            if not self._accounts.reset_password(grant.user_id, body.password, version):
                raise bad_token()
            self._accounts.verify(grant.user_id, grant.address)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def jobs(self) -> list[Job]:
        # Sending runs on a timer, so the load after a request does not reveal whether it was sent.
        return [Job(1, self._outbox.send_due), Job(3600, self._tokens.prune)]

    @hookimpl
    def email_changed(self, user: User) -> None:
        self._tokens.forget(user.id)
        if user.email:
            self._outbox.enqueue(VERIFY, user.email)

    @hookimpl
    def export_account(self, user: User) -> dict[str, object]:
        return {"open_links": self._tokens.describe(user.id)}

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        self._tokens.forget(user_id)
        self._outbox.drop_without_account()
