"""Accounts pin notices, which come down after a week."""

from typing import Annotated

import peewee
from msgspec import Meta, Struct

from oyunhane.kernel import Bucket, Host, Job, Schema, User, hookimpl, route

DAY_SECONDS = 86_400
WEEK_MS = 7 * DAY_SECONDS * 1000
READ = Bucket("noticeboard:read", 20, 10)
PIN = Bucket("noticeboard:pin", 10, DAY_SECONDS)


class NoticeRow(peewee.Model):
    """It is bound to no database, so each query is given the host's."""

    id = peewee.BigIntegerField(primary_key=True)
    author_id = peewee.TextField(index=True)
    text = peewee.TextField()
    pinned_at = peewee.BigIntegerField()
    expires_at = peewee.BigIntegerField(index=True)

    class Meta:
        table_name = "notices"
        legacy_table_names = False  # Name indexes after the table.


def add_expiry(database: peewee.Database) -> None:
    """Plain SQL, because the model will go on changing and this step must not."""
    database.execute_sql("ALTER TABLE notices ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0")
    database.execute_sql("UPDATE notices SET expires_at = pinned_at + 604800000")
    database.execute_sql("CREATE INDEX notices_expires_at ON notices (expires_at)")


class NewNotice(Struct):
    text: Annotated[str, Meta(min_length=1, max_length=200)]


class Notice(Struct):
    id: str
    author_id: str
    text: str


class Noticeboard:
    def __init__(self, host: Host) -> None:
        self.host = host

    @route("POST", "/v1/notices", PIN, status=201)
    def pin_notice(self, user: User, body: NewNotice) -> Notice:
        """Pin a notice for a week."""
        id_, now = self.host.node.new_id(), self.host.clock.now()
        NoticeRow.insert(
            id=int(id_), author_id=user.id, text=body.text, pinned_at=now, expires_at=now + WEEK_MS
        ).execute(self.host.database)
        return Notice(id_, user.id, body.text)

    @route("GET", "/v1/notices", READ)
    def list_notices(self) -> list[Notice]:
        """The newest 50 notices."""
        newest = NoticeRow.select().order_by(NoticeRow.id.desc()).limit(50)
        return [Notice(str(r.id), r.author_id, r.text) for r in newest.execute(self.host.database)]

    def take_down_old(self) -> None:
        """Two nodes can run this at once, which does no harm."""
        is_old = NoticeRow.expires_at <= self.host.clock.now()
        NoticeRow.delete().where(is_old).execute(self.host.database)

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [Job(60, self.take_down_old, one_node=True)]

    @hookimpl
    def export_account(self, user: User) -> list[str]:
        theirs = NoticeRow.select().where(NoticeRow.author_id == user.id)
        return [row.text for row in theirs.execute(self.host.database)]

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        NoticeRow.delete().where(NoticeRow.author_id == user_id).execute(self.host.database)


@hookimpl
def schema() -> Schema:
    return Schema(models=[NoticeRow], migrations=[add_expiry])


@hookimpl
def setup(host: Host) -> Noticeboard:
    return Noticeboard(host)
