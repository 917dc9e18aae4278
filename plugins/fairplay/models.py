"""Running totals, so that no answer has to read past games."""

from collections.abc import Iterable
from typing import Any

import peewee
from peewee import EXCLUDED, BigIntegerField, BooleanField, CompositeKey, IntegerField, TextField

from oyunhane.kernel import Schema

ROWS_PER_STATEMENT = 100


class FaceRow(peewee.Model):
    """How often a face came up in an owner's rolls of so many `dice` with so many `sides`."""

    owner = TextField()
    kind = TextField()
    dice = IntegerField()
    sides = IntegerField()
    face = IntegerField()
    times = BigIntegerField()

    class Meta:
        table_name = "fairplay_faces"
        primary_key = CompositeKey("owner", "kind", "dice", "sides", "face")


class PairRow(peewee.Model):
    """The columns after the key are those of `Endings`, as they were for `user_id`."""

    user_id = TextField()
    other_id = TextField(index=True)
    partners = BooleanField()
    games = IntegerField()
    ranked = IntegerField()
    wins = IntegerField()
    losses = IntegerField()
    draws = IntegerField()
    gave_up = IntegerField()
    other_gave_up = IntegerField()
    cut_short = IntegerField()

    class Meta:
        table_name = "fairplay_pairs"
        legacy_table_names = False
        primary_key = CompositeKey("user_id", "other_id", "partners")
        indexes = ((("user_id", "games"), False),)


SCHEMA = Schema(models=(FaceRow, PairRow))


def add(database: peewee.Database, model: Any, rows: Iterable[tuple[Any, ...]]) -> None:
    """Add whole rows to the stored ones. They go in order, so that two nodes cannot deadlock."""
    fields, key = model._meta.sorted_fields, model._meta.get_primary_keys()
    sums = {field: field + getattr(EXCLUDED, field.name) for field in fields[len(key) :]}
    for some in peewee.chunked(sorted(rows), ROWS_PER_STATEMENT):
        insert = model.insert_many(some, fields).returning()
        database.execute(insert.on_conflict(conflict_target=key, update=sums))
