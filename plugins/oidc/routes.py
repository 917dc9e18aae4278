"""The steps of a sign-in. A provider's answer buys a ticket, which has three uses."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping

import msgspec

from oyunhane.kernel import (
    REGISTRATION_CLOSED,
    Bucket,
    Content,
    ErrorCode,
    Host,
    Request,
    SignedIn,
    User,
    route,
)
from oyunhane.kernel.guilds import LIMIT_REACHED, UNKNOWN_INVITE
from oyunhane.plugins.oidc import wire
from oyunhane.plugins.oidc.attempts import UNKNOWN_ATTEMPT, Attempts
from oyunhane.plugins.oidc.identities import TAKEN, TOO_MANY, Identities
from oyunhane.plugins.oidc.provider import REFUSED, UNAVAILABLE, Provider
from oyunhane.plugins.oidc.settings import ProviderId

UNKNOWN_PROVIDER = ErrorCode(404, "UNKNOWN_PROVIDER", "There is no such provider.")
UNKNOWN_IDENTITY = ErrorCode(404, "UNKNOWN_IDENTITY", "No account has this identity.")

STEP = Bucket("oidc:step", 200, 60)
REGISTER = Bucket("auth:register", 100, 3600)  # One allowance for every way of registering.
ADD = Bucket("oidc:add", 10, 60)


class OidcRoutes:
    def __init__(
        self, host: Host, providers: Mapping[str, Provider], identities: Identities
    ) -> None:
        self._host = host
        self._providers = providers
        self._identities = identities
        self._attempts = Attempts(host)

    @route("GET", "/v1/auth/oidc/providers", STEP, credential="none")
    def list_providers(self) -> wire.ProviderList:
        """The providers through which someone can sign in."""
        listed = [wire.ListedProvider(id_, each.name) for id_, each in self._providers.items()]
        return wire.ProviderList(listed)

    @route(
        "POST",
        "/v1/auth/oidc/providers/{provider}/begin",
        STEP,
        credential="none",
        errors=[UNKNOWN_PROVIDER, UNAVAILABLE],
    )
    def begin(self, provider: ProviderId) -> wire.Departure:
        """Begin the code flow."""
        chosen = self._provider(provider)
        secret, attempt = self._attempts.begin(provider)
        url = chosen.authorization_url(attempt.state, attempt.nonce, attempt.verifier)
        return wire.Departure(url, secret)

    @route("GET", "/oidc/{provider}/callback", STEP, credential="none", status=303)
    def callback(self, provider: ProviderId, query: wire.Callback) -> Content:
        """Pass a provider's answer to the page. It is useless without the browser's secret."""
        packed = urlsafe_b64encode(msgspec.json.encode(query)).decode().rstrip("=")
        headers = {"Location": f"/#/oidc/{provider}/{packed}", "Cache-Control": "no-store"}
        return Content("text/plain", b"", headers)

    @route(
        "POST",
        "/v1/auth/oidc/providers/{provider}/finish",
        STEP,
        credential="none",
        errors=[UNKNOWN_PROVIDER, UNKNOWN_ATTEMPT, REFUSED, UNAVAILABLE],
    )
    def finish(self, provider: ProviderId, body: wire.Arrival) -> wire.ProvenIdentity:
        """Trade the provider's answer for a ticket, which works once, within ten minutes."""
        chosen = self._provider(provider)
        attempt = self._attempts.spend(provider, body.state, body.secret)
        identity = chosen.identify(body.code, body.iss, attempt.nonce, attempt.verifier)
        ticket, owner = self._attempts.issue_ticket(identity), self._identities.owner(identity)
        return wire.ProvenIdentity(ticket, owner is not None, identity.label, identity.name)

    @route(
        "POST",
        "/v1/auth/oidc/login",
        STEP,
        credential="none",
        errors=[UNKNOWN_ATTEMPT, UNKNOWN_IDENTITY],
    )
    def login(self, body: wire.Ticket, request: Request) -> SignedIn:
        """Get a new token for the account that has a ticket's identity."""
        with self._attempts.using(body.ticket) as identity:
            user = self._identities.owner(identity)
            if not (user and self._identities.note_use(identity, user)):
                raise UNKNOWN_IDENTITY()
            return self._host.entrance.sign_in(user, request)

    @route(
        "POST",
        "/v1/auth/oidc/register",
        REGISTER,
        credential="none",
        errors=[UNKNOWN_ATTEMPT, TAKEN, REGISTRATION_CLOSED, UNKNOWN_INVITE, LIMIT_REACHED],
    )
    def register(self, body: wire.NewAccount, request: Request) -> SignedIn:
        """Create an account with a ticket's identity, under the site's rules of registration."""
        with self._attempts.using(body.ticket) as identity:
            return self._host.entrance.register(
                body.account, request, lambda user: self._identities.add(identity, user.id)
            )

    @route("POST", "/v1/users/@me/identities", ADD, errors=[UNKNOWN_ATTEMPT, TAKEN, TOO_MANY])
    def add_identity(self, user: User, body: wire.NewIdentity) -> None:
        """Give the caller a ticket's identity. This needs the password if there is one."""
        with (
            self._attempts.using(body.ticket) as identity,
            self._host.accounts.confirmed(user, body.current_password),
        ):
            self._identities.add(identity, user.id)

    def _provider(self, id_: str) -> Provider:
        if id_ not in self._providers:
            raise UNKNOWN_PROVIDER()
        return self._providers[id_]
