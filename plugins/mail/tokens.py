"""Single-use tokens, each bound to an account and the address that it was sent to."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from oyunhane.kernel import Host, User, invalid
from oyunhane.plugins.mail.letters import Letter
from oyunhane.plugins.mail.models import MailToken

HOUR_MS = 3_600_000


class Tokens:
    def __init__(self, host: Host) -> None:
        self._host = host

    def issue(self, letter: Letter, user: User) -> str:
        """Earlier tokens stay valid, or a stranger could void one just by asking for another."""
        token = self._host.rng.randbytes(24).hex()
        MailToken.insert(
            hash=_hash(token),
            purpose=letter.purpose,
            user_id=user.id,
            address=user.email,
            expires_at=self._host.clock.now() + letter.hours * HOUR_MS,
        ).execute(self._host.database)
        return token

    @contextmanager
    def redeem(self, letter: Letter, token: str) -> Iterator[tuple[str, str]]:
        """Yields the account's ID and address. If the block fails, the token can be used again."""
        host = self._host
        same_purpose = MailToken.purpose == letter.purpose
        take = MailToken.delete().where(
            MailToken.hash == _hash(token), same_purpose, MailToken.expires_at > host.clock.now()
        )
        row = next(iter(list(take.returning(MailToken).dicts().execute(host.database))), None)
        refusal = invalid("token", "Unknown, used or expired. Ask for a new mail")
        if row is None:
            raise refusal
        try:
            user = host.accounts.by_email(row["address"])
            if user is None or user.id != row["user_id"]:
                raise refusal
            yield user.id, row["address"]
        except Exception:
            MailToken.insert(row).execute(host.database)
            raise
        MailToken.delete().where(MailToken.user_id == user.id, same_purpose).execute(host.database)

    def forget(self, user_id: str) -> None:
        MailToken.delete().where(MailToken.user_id == user_id).execute(self._host.database)

    def prune(self) -> None:
        expired = MailToken.expires_at <= self._host.clock.now()
        MailToken.delete().where(expired).execute(self._host.database)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
