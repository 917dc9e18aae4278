"""`oyunhane ranking`."""

import time
from contextlib import AbstractContextManager
from functools import partial

import click

from oyunhane.kernel import Host
from oyunhane.plugins.ranking.periods import Periods
from oyunhane.plugins.ranking.rebuild import Progress, Rebuild
from oyunhane.plugins.ranking.reports import Reports
from oyunhane.plugins.ranking.rewards import TIERS, tier_of
from oyunhane.plugins.ranking.routes import rankable_kinds
from oyunhane.plugins.ranking.settings import Settings

# The pause between transactions. A server that finds SQLite locked tries again after 1, 3, 8 and
# 18 ms, so the pause must be long enough for one of those tries to fall inside it.
PAUSE_SECONDS = 0.012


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
    def winners() -> None:
        """List the previous season's top 100 by reward tier, separated by tabs."""
        with opening as host:
            reports = Reports(host, settings)
            season = Periods.at(host.clock.now()).previous_season.number
            click.echo("season\tgame\ttier\trank\tuser_id\tusername\tleague")
            for kind in rankable_kinds(host):
                for entry in reports.leaderboard(kind, season, 0, max(TIERS.values())).entries:
                    assert entry.user
                    name = f"{entry.user.username}#{entry.user.discriminator}"
                    tier = tier_of(entry.rank)
                    line = (season, kind, tier, entry.rank, entry.user_id, name, entry.league)
                    click.echo("\t".join(map(str, line)))

    return ranking
