"""What the plugin stores. Times are milliseconds.

The plugin loads by default, so its tables have a prefix that no other plugin would have chosen.
"""

from typing import Any

import peewee
from peewee import SQL, AutoField, BigIntegerField, CompositeKey, IntegerField, TextField

from oyunhane.kernel import Schema

DAY_MS = 86_400_000


class Row(peewee.Model):
    class Meta:
        legacy_table_names = False


class StaffRow(Row):
    user_id = TextField(primary_key=True)
    role = TextField()

    class Meta:
        table_name = "oyunhane_admin_staff"


class SanctionRow(Row):
    user_id = TextField()
    kind = TextField()
    reason = TextField()
    created_at = BigIntegerField()
    until = BigIntegerField(null=True)

    class Meta:
        table_name = "oyunhane_admin_sanctions"
        primary_key = CompositeKey("user_id", "kind")


class AddressRow(Row):
    """Where an account last signed in from."""

    user_id = TextField(primary_key=True)
    address = TextField()
    seen_at = BigIntegerField(index=True)

    class Meta:
        table_name = "oyunhane_admin_addresses"


class HoldRow(Row):
    """An address that can make no account. It outlasts the account that caused it."""

    user_id = TextField(primary_key=True)
    address = TextField(index=True)
    until = BigIntegerField()

    class Meta:
        table_name = "oyunhane_admin_holds"


class ReportRow(Row):
    """`message` is a copy as JSON, so that it outlasts the message."""

    id = TextField(primary_key=True)
    reporter_id = TextField(null=True)
    user_id = TextField(index=True)
    reason = TextField()
    game_id = TextField(null=True, index=True)
    game_kind = TextField(null=True)
    message = TextField(null=True)
    created_at = BigIntegerField()
    resolved_at = BigIntegerField(null=True, index=True)
    resolver_id = TextField(null=True)
    note = TextField(null=True)

    class Meta:
        table_name = "oyunhane_admin_reports"


class AuditRow(Row):
    """`actor` is an account's ID, `key` or `command`. `details` is a JSON object."""

    id = AutoField()
    at = BigIntegerField(index=True)
    actor = TextField()
    action = TextField()
    user_id = TextField(null=True)
    details = TextField()

    class Meta:
        table_name = "oyunhane_admin_audit"


class ResetLinkRow(Row):
    user_id = TextField(primary_key=True)
    hash = TextField(unique=True)
    maker_id = TextField(null=True)
    credentials_version = IntegerField()
    expires_at = BigIntegerField()

    class Meta:
        table_name = "oyunhane_admin_reset_links"


class GameCountRow(Row):
    """`day` counts from 1970, in UTC."""

    day = IntegerField(primary_key=True)
    games = IntegerField()

    class Meta:
        table_name = "oyunhane_admin_game_counts"


class StateRow(Row):
    name = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "oyunhane_admin_state"


_OWN_DELETION = "action = 'account_deleted' AND actor = user_id"


class OutcomeRow(Row):
    """The latest try at some outside work, with how many in a row have failed."""

    name = TextField()
    subject = TextField()
    at = BigIntegerField()
    failures = IntegerField()
    cause = TextField(null=True)

    class Meta:
        table_name = "oyunhane_admin_outcomes"
        primary_key = CompositeKey("name", "subject")


def _index(model: Any, name: str, *fields: Any, **options: Any) -> Any:
    index = model.index(*fields, name=f"{model._meta.table_name}_{name}", **options)
    model.add_index(index)
    return index


# An account's rows are read in order of ID, a slice at a time. Its own deletion is audited once.
_ACCOUNT_INDEXES = (
    _index(ReportRow, "by_reporter", ReportRow.reporter_id, ReportRow.id),
    _index(AuditRow, "by_actor", AuditRow.actor, AuditRow.id),
    _index(AuditRow, "by_user", AuditRow.user_id, AuditRow.id),
    _index(AuditRow, "deletions", AuditRow.user_id, unique=True, where=SQL(_OWN_DELETION)),
)


def _index_by_account(database: peewee.Database) -> None:
    for replaced in ("reports_reporter_id", "audit_actor", "audit_user_id"):
        database.execute_sql(f"DROP INDEX IF EXISTS oyunhane_admin_{replaced}")
    database.execute_sql(
        f"DELETE FROM oyunhane_admin_audit WHERE {_OWN_DELETION} AND id NOT IN "
        f"(SELECT MIN(id) FROM oyunhane_admin_audit WHERE {_OWN_DELETION} GROUP BY user_id)"
    )
    for index in _ACCOUNT_INDEXES:
        database.execute(index)


def _add_outcomes(database: peewee.Database) -> None:
    peewee.SchemaManager(OutcomeRow, database).create_all()


SCHEMA = Schema(
    models=(
        StaffRow,
        SanctionRow,
        AddressRow,
        HoldRow,
        ReportRow,
        AuditRow,
        ResetLinkRow,
        GameCountRow,
        StateRow,
        OutcomeRow,
    ),
    migrations=(_index_by_account, _add_outcomes),
)


def read_state(database: peewee.Database, name: str) -> str:
    return StateRow.select(StateRow.value).where(StateRow.name == name).scalar(database) or ""
