"""Talking to one provider. Authlib runs the code flow, and checks the ID token's claims."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import gevent
import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry
from msgspec import Struct

from oyunhane.kernel import ErrorCode, Host, matching
from oyunhane.plugins.oidc.identities import Identity
from oyunhane.plugins.oidc.settings import ProviderSettings, is_protected

log = logging.getLogger("oyunhane.oidc")

REFUSED = ErrorCode(400, "PROVIDER_REFUSED", "The provider did not confirm who this is.")
UNAVAILABLE = ErrorCode(502, "PROVIDER_UNAVAILABLE", "The provider gave no usable answer.")

METADATA_LIFE_MS = 3_600_000
LEEWAY_SECONDS = 120
ALGORITHMS = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)]


class Metadata(Struct, frozen=True):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)
    authorization_response_iss_parameter_supported: bool = False

    def __post_init__(self) -> None:
        urls = self.authorization_endpoint, self.token_endpoint, self.jwks_uri
        for url in filter(None, (*urls, self.userinfo_endpoint)):
            if not is_protected(url):
                raise ValueError(f"{url!r} is not HTTPS")


class Profile(Struct):
    sub: Annotated[str, matching("[ -~]{1,255}")]
    name: str | None = None
    preferred_username: str | None = None
    email: str | None = None


class Provider:
    def __init__(self, host: Host, id_: str, settings: ProviderSettings, seconds: float) -> None:
        self._clock = host.clock
        self._id = id_
        self.name = settings.name
        self._settings = settings
        self._seconds = seconds
        self._known: tuple[int, Metadata] | None = None
        # Each provider has its own, so that none can pass off another's answer as its own.
        self.redirect_uri = f"{host.public_url}/oidc/{id_}/callback"

    def authorization_url(self, state: str, nonce: str, verifier: str) -> str:
        with self._talking() as (session, metadata):
            endpoint = metadata.authorization_endpoint
            return str(session.create_authorization_url(endpoint, state, verifier, nonce=nonce)[0])

    def identify(self, code: str, issuer: str | None, nonce: str, verifier: str) -> Identity:
        """Trade a code for the identity that it proves. `issuer` is what came back with it."""
        with self._talking() as (session, metadata):
            is_promised = metadata.authorization_response_iss_parameter_supported
            if issuer != metadata.issuer and (issuer or is_promised):
                raise REFUSED("The answer is from another issuer.")
            token = session.fetch_token(
                metadata.token_endpoint,
                grant_type="authorization_code",
                code=code,
                code_verifier=verifier,
                allow_redirects=False,
            )
            # The keys are read each time, so that a provider can change them when it likes.
            keys = KeySet.import_key_set(_read(session, metadata.jwks_uri))
            profile = msgspec.convert(self._claims(token, keys, nonce), Profile)
            if metadata.userinfo_endpoint and not (profile.name or profile.email):
                told = _read(session, metadata.userinfo_endpoint, withhold_token=False)
                fuller = msgspec.convert(told, Profile)
                profile = fuller if fuller.sub == profile.sub else profile
        name = _line(profile.name or profile.preferred_username or "", 32)
        label = _line(profile.email or name or profile.sub, 254)
        return Identity(metadata.issuer, profile.sub, label, name)

    def _claims(self, token: dict[str, Any], keys: KeySet, nonce: str) -> dict[str, Any]:
        registry = JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)
        signed = jwt.decode(token["id_token"], keys, registry=registry)
        expected = {
            "nonce": nonce,
            "client_id": self._settings.client_id,
            "access_token": token.get("access_token"),
        }
        claims = CodeIDToken(
            signed.claims, signed.header, {"iss": {"value": self._settings.issuer}}, expected
        )
        claims.validate(self._clock.now() // 1000, LEEWAY_SECONDS)
        return dict(claims)

    @contextmanager
    def _talking(self) -> Iterator[tuple[OAuth2Session, Metadata]]:
        """One deadline covers it all, since a socket's own would let an answer drip for ever."""
        try:
            with gevent.Timeout(self._seconds):
                metadata = self._metadata()
                with self._session(metadata.token_endpoint_auth_methods_supported) as session:
                    yield session, metadata
        except (AuthlibBaseError, JoseError) as error:
            log.warning("a sign-in was refused provider=%s cause=%.300r", self._id, str(error))
            raise REFUSED() from None
        except gevent.Timeout:
            log.error("a provider took too long provider=%s", self._id)
            raise UNAVAILABLE() from None
        except (OSError, ValueError, KeyError, TypeError) as error:
            log.error("a provider cannot be used provider=%s cause=%.300r", self._id, error)
            raise UNAVAILABLE() from None

    def _metadata(self) -> Metadata:
        if self._known is None or self._known[0] <= self._clock.now():
            issuer = self._settings.issuer
            with self._session(()) as session:
                found = _read(session, f"{issuer.rstrip('/')}/.well-known/openid-configuration")
            metadata = msgspec.convert(found, Metadata)
            if metadata.issuer != issuer:
                raise ValueError(f"it calls itself {metadata.issuer!r}, so set issuer to that")
            self._known = self._clock.now() + METADATA_LIFE_MS, metadata
        return self._known[1]

    def _session(self, methods: tuple[str, ...]) -> OAuth2Session:
        secret = self._settings.client_secret
        method = "client_secret_basic" if "client_secret_basic" in methods else "client_secret_post"
        return OAuth2Session(
            self._settings.client_id,
            secret or None,
            token_endpoint_auth_method=method if secret else "none",
            scope="openid profile email",
            redirect_uri=self.redirect_uri,
            code_challenge_method="S256",
            default_timeout=self._seconds,
            leeway=0,
        )


def _read(session: OAuth2Session, url: str, *, withhold_token: bool = True) -> Any:
    response = session.request("GET", url, withhold_token, allow_redirects=False)
    if response.status_code != 200:
        raise ValueError(f"{url} answered {response.status_code}")
    return response.json()


def _line(text: str, length: int) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:length]
