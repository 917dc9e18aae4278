"""A start without this plugin. While it is off, nobody can tell whom to prune, so nobody is."""

import peewee


def objection(database: peewee.Database, now: int) -> None:
    """There is none: the identities wait until it is on again."""
