"""Which account each identity signs in to."""

from functools import partial
from typing import Any

import peewee
from msgspec import Struct
from peewee import BigIntegerField, CompositeKey, TextField

from oyunhane.kernel import ErrorCode, Host, User, WayIn, timestamp
from oyunhane.plugins.oidc.settings import Settings

MAX_IDENTITIES = 20

TAKEN = ErrorCode(409, "IDENTITY_TAKEN", "An account has this identity already.")
TOO_MANY = ErrorCode(400, "TOO_MANY_IDENTITIES", f"An account has at most {MAX_IDENTITIES}.")


class Identity(Struct, frozen=True):
    """Only `issuer` and `subject` say who it is. `label` is to show, and `name` to suggest."""

    issuer: str
    subject: str
    label: str
    name: str


class IdentityRow(peewee.Model):
    issuer = TextField()
    subject = TextField()
    user_id = TextField(index=True)
    label = TextField()
    created_at = BigIntegerField()
    used_at = BigIntegerField()

    class Meta:
        table_name = "oidc_identities"
        primary_key = CompositeKey("issuer", "subject")


Row = IdentityRow


class Identities:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._names = {each.issuer: each.name for each in settings.providers.values()}

    def owner(self, identity: Identity) -> User | None:
        user_id = Row.select(Row.user_id).where(_is(identity)).scalar(self._host.database)
        return self._host.accounts.get(user_id) if user_id else None

    def note_use(self, identity: Identity, user: User) -> bool:
        """False if the account has lost it meanwhile."""
        used = Row.update(label=identity.label, used_at=self._host.clock.now())
        return bool(used.where(_is(identity), Row.user_id == user.id).execute(self._host.database))

    def add(self, identity: Identity, user_id: str) -> None:
        if len(self._of(user_id)) >= MAX_IDENTITIES:
            raise TOO_MANY()
        now = self._host.clock.now()
        fields = {"issuer": identity.issuer, "subject": identity.subject, "label": identity.label}
        insert = Row.insert(**fields, user_id=user_id, created_at=now, used_at=now)
        if not insert.on_conflict_ignore().as_rowcount().execute(self._host.database):
            raise TAKEN()

    def ways_in(self, user_id: str) -> list[WayIn]:
        return [
            WayIn(
                "identity",
                f"{row.issuer} {row.subject}",
                f"{self._names.get(row.issuer, row.issuer)}: {row.label}",
                row.created_at,
                partial(self._delete, _is(row)),
                works=row.issuer in self._names,
            )
            for row in self._of(user_id)
        ]

    def export(self, user_id: str) -> list[dict[str, str]]:
        return [
            {
                "issuer": row.issuer,
                "subject": row.subject,
                "label": row.label,
                "created_at": timestamp(row.created_at),
                "used_at": timestamp(row.used_at),
            }
            for row in self._of(user_id)
        ]

    def forget(self, user_id: str) -> None:
        self._delete(Row.user_id == user_id)

    def _of(self, user_id: str) -> list[Any]:
        rows = Row.select().where(Row.user_id == user_id).order_by(Row.created_at, Row.subject)
        return list(rows.execute(self._host.database))

    def _delete(self, condition: Any) -> None:
        Row.delete().where(condition).execute(self._host.database)


def _is(identity: Identity) -> Any:
    return (Row.issuer == identity.issuer) & (Row.subject == identity.subject)
