"""What the plugin stores."""

import peewee
from peewee import BigIntegerField, BooleanField, DoubleField, IntegerField, TextField

from oyunhane.kernel import Schema


class ReviewRow(peewee.Model):
    """`moves` has a line of JSON for each of the `done` moves. `node` is the one that took it up.

    `status` is `running`, `done` or `failed`, and `scale` is the game's as the review began.
    """

    game_id = TextField(primary_key=True)
    ended_at = BigIntegerField(index=True)
    asked_at = BigIntegerField()
    status = TextField(index=True)
    node = TextField()
    by_engine = BooleanField()
    scale = TextField()
    total = IntegerField()
    done = IntegerField()
    moves = TextField()

    class Meta:
        table_name = "reviews"


class ReviewedPlayerRow(peewee.Model):
    """An account in a review. The figures are of its real choices, and 0 until that is done."""

    user_id = TextField()
    game_id = TextField(index=True)
    kind = TextField()
    moves = IntegerField(default=0)
    best_moves = IntegerField(default=0)
    loss = DoubleField(default=0)

    class Meta:
        table_name = "review_players"
        primary_key = peewee.CompositeKey("user_id", "game_id")


SCHEMA = Schema(models=(ReviewRow, ReviewedPlayerRow))
