"""Counting what a request asks of the database, which shows growth without timing anything."""

import peewee
import pytest


def work_of(world, request):
    """How many hundreds of instructions SQLite runs for a request."""
    if not isinstance(world.storage.database, peewee.SqliteDatabase):
        pytest.skip("only SQLite counts its work")
    connection, steps = world.storage.database.connection(), []
    connection.set_progress_handler(lambda: steps.append(None), 1)
    request()
    connection.set_progress_handler(None, 0)
    return len(steps) / 100
