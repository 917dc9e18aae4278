"""What is kept between the steps of a sign-in: for ten minutes, on any node, and for one use."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from msgspec import Struct

from oyunhane.kernel import ErrorCode, Host
from oyunhane.plugins.oidc.identities import Identity

UNKNOWN_ATTEMPT = ErrorCode(
    400, "UNKNOWN_SIGN_IN", "This sign-in is unknown, used, expired or another browser's."
)

LIFE_MS = 600_000


class Attempt(Struct, frozen=True):
    """Someone is away at a provider. `state` is the hash of a secret that their browser holds."""

    state: str
    nonce: str
    verifier: str
    expires_at: int


class Proof(Struct, frozen=True):
    """They are back, and have yet to say what to do with their identity."""

    identity: Identity
    expires_at: int


class Attempts:
    def __init__(self, host: Host) -> None:
        self._host = host

    def begin(self, provider: str) -> tuple[str, Attempt]:
        """The browser's secret, and its attempt."""
        secret = self._random()
        attempt = Attempt(_hash(secret), self._random(), self._random(), self._deadline())
        self._host.scratch.put(f"oidc:attempt:{provider}:{attempt.state}", attempt, LIFE_MS)
        return secret, attempt

    def spend(self, provider: str, state: str, secret: str) -> Attempt:
        """Whoever has only seen the state can neither use the attempt nor spoil it."""
        if _hash(secret) != state:
            raise UNKNOWN_ATTEMPT()
        key = f"oidc:attempt:{provider}:{state}"
        found, _ = self._host.scratch.update(key, Attempt, lambda _: None)
        if found is None or found.expires_at <= self._host.clock.now():
            raise UNKNOWN_ATTEMPT()
        return found

    def issue_ticket(self, identity: Identity) -> str:
        ticket = self._random()
        self._host.scratch.put(_ticket_key(ticket), Proof(identity, self._deadline()), LIFE_MS)
        return ticket

    @contextmanager
    def using(self, ticket: str) -> Iterator[Identity]:
        """After a refusal, such as of a mistyped password, the ticket can be used again."""
        scratch, key = self._host.scratch, _ticket_key(ticket)
        proof, _ = scratch.update(key, Proof, lambda _: None)
        if proof is None or proof.expires_at <= self._host.clock.now():
            raise UNKNOWN_ATTEMPT()
        try:
            yield proof.identity
        except Exception:
            scratch.put(key, proof, LIFE_MS)
            raise

    def _random(self) -> str:
        return self._host.rng.randbytes(32).hex()

    def _deadline(self) -> int:
        return self._host.clock.now() + LIFE_MS


def _ticket_key(ticket: str) -> str:
    return f"oidc:ticket:{_hash(ticket)}"


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
