"""The teahouse's hooks."""

import click
from msgspec import Struct

from oyunhane.kernel import NOT_ELIGIBLE, ErrorCode, Host, Job, Schema, StartError, hookimpl
from teahouse.routes import Order, Paid, Routes
from teahouse.venue import Booths

STILL_PLAYING = ErrorCode(409, "STILL_PLAYING", "Finish your game first.")


class Settings(Struct, frozen=True):
    most_sugar: int = 3
    leaky_kettle: bool = False


class UserSettings(Struct, frozen=True):
    drinks_tea: bool = True


class Teahouse:
    def __init__(self, host, settings):
        self.host = host
        self.settings = settings
        self.booths = Booths(host, self.heard)

    def heard(self, hook, *facts):
        self.host.scratch.update(
            key=f"heard:{hook}",
            kind=list[str],
            change=lambda old: [*(old or [])[-9:], " ".join(map(str, facts))],
            ttl_ms=3_600_000,
        )

    def boil(self):
        clock = self.host.clock
        clock.call_at(at=clock.now() + 500, work=lambda: self.heard("boiled"))
        cancel = clock.call_at(clock.now() + 500, lambda: self.heard("boiled_over"))
        cancel()
        if self.settings.leaky_kettle:
            raise RuntimeError("the kettle leaks")

    @hookimpl
    def routes(self):
        return [Routes(self.host, self.settings), self.booths]

    @hookimpl
    def venues(self):
        return [self.booths]

    @hookimpl
    def jobs(self):
        return [Job(seconds=5, run=self.boil)]

    @hookimpl
    def profile(self, user):
        return {"teas": Order.select().where(Order.user_id == user.id).count(self.host.database)}

    @hookimpl
    def check_ranked_seat(self, user):
        if not user.settings.get("drinks_tea", True):
            raise NOT_ELIGIBLE(reason="no_tea")
        return True

    @hookimpl
    def check_slot_removal(self, actor_id, tables):
        if any(table.player(actor_id) for table in tables):
            raise STILL_PLAYING()

    @hookimpl
    def slots_removed(self, actor_id, tables):
        self.heard("slots_removed", actor_id, *(table.location for table in tables))

    @hookimpl
    def player_removed(self, actor_id, user_id, table):
        self.heard("player_removed", actor_id, user_id, table.venue)

    @hookimpl
    def move_played(self, table, seconds):
        self.heard("move_played", table.kind, seconds >= 0)

    @hookimpl
    def game_finished(self, record):
        self.heard("game_finished", record.venue, record.result.reason)

    @hookimpl
    def timer_fired(self, late_seconds):
        self.heard("timer_fired", late_seconds >= 0)

    @hookimpl
    def plugin_failed(self, name):
        self.heard("plugin_failed", name)

    @hookimpl
    def account_changed(self, user):
        self.heard("account_changed", user.id)

    @hookimpl
    def email_changed(self, user):
        self.heard("email_changed", user.email)

    @hookimpl
    def account_deleted(self, user_id):
        Order.delete().where(Order.user_id == user_id).execute(self.host.database)
        self.heard("account_deleted", user_id)


@hookimpl
def settings_type():
    return Settings


@hookimpl
def user_settings_type():
    return UserSettings


@hookimpl
def schema():
    def add_sugar(database):
        database.execute_sql("ALTER TABLE orders ADD COLUMN sugar INTEGER NOT NULL DEFAULT 0")

    return Schema(models=[Order, Paid], migrations=[add_sugar])


@hookimpl
def commands(host, settings):
    @click.command()
    def teas():
        """Count the teas that were ordered."""
        with host as opened:
            click.echo(f"{Order.select().count(opened.database)} teas, {settings.most_sugar} sugars")

    return [teas]


@hookimpl
def setup(host: Host, settings: Settings):
    if settings.most_sugar < 0:
        raise StartError("plugins.teahouse.most_sugar cannot be negative")
    return Teahouse(host, settings)
