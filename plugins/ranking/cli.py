"""`oyunhane ranking`."""

import time
from contextlib import AbstractContextManager
from datetime import datetime
from functools import partial

import click

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.periods import ISTANBUL, Periods, season_at
from oyunhane.plugins.ranking.rebuild import Progress, Rebuild
from oyunhane.plugins.ranking.rewards import tier_of
from oyunhane.plugins.ranking.routes import rankable_kinds
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.winners import winners_of

# The pause between transactions. A server that finds SQLite locked tries again after 1, 3, 8 and
# 18 ms, so the pause must be long enough for one of those tries to fall inside it.
PAUSE_SECONDS = 0.012
FIRST_SEASON = 197001


def ranking_command(opening: AbstractContextManager[Host], settings: Settings) -> click.Group:
    @click.group()
    def ranking() -> None:
        """Ratings and leaderboards. The server may be running."""

    @ranking.command()
    def rebuild() -> None:
        """Work out ratings and boards again from the ledger."""
        with opening as host:
            work = Rebuild(host, settings, partial(time.sleep, PAUSE_SECONDS))
            click.echo("Looking for games that the ledger lacks")
            total, done, shown = work.complete_ledger(), Progress(0, 0), -1
            for done in work.correct_players():
                percent = min(100, 100 * done.entries // max(1, total))
                if percent > shown:
                    shown = percent
                    click.echo(f"{percent:3}% of {total:,} ledger entries")
            click.echo("Counting the boards")
            work.correct_bands()
            click.echo(f"Rebuilt. Players corrected: {done.players:,}")

    @ranking.command()
    @click.option(
        "--season",
        "month",
        type=click.DateTime(["%Y%m"]),
        metavar="YYYYMM",
        help="An earlier season than the previous one.",
    )
    def winners(month: datetime | None) -> None:
        """List the previous season's top 100 by reward tier, separated by tabs."""
        with opening as host:
            season = Periods.at(host.clock.now()).previous_season
            if month and not FIRST_SEASON <= int(f"{month:%Y%m}") <= season.number:
                raise click.BadParameter("Expected a season that has ended", param_hint="--season")
            if month:
                season = season_at(int(month.replace(tzinfo=ISTANBUL).timestamp()) * 1000)
            click.echo("season\tgame\ttier\trank\tuser_id\tusername\tleague")
            for kind in rankable_kinds(host):
                for rank, (user, league) in enumerate(winners_of(host, settings, kind, season), 1):
                    name = f"{user.username}#{user.discriminator}"
                    line = (season.number, kind, tier_of(rank), rank, user.id, name, league)
                    click.echo("\t".join(map(str, line)))

    return ranking
