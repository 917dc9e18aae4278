"""The top of any past season's board, for the staff who hand over its rewards."""

from collections import Counter

from peewee import chunked

from oyunhane.kernel import Host, User
from oyunhane.plugins.ranking.accounts import read_accounts
from oyunhane.plugins.ranking.leagues import League, grade
from oyunhane.plugins.ranking.ledger import Ledger
from oyunhane.plugins.ranking.periods import Period, Periods
from oyunhane.plugins.ranking.policy import Entry
from oyunhane.plugins.ranking.reports import Reports
from oyunhane.plugins.ranking.rewards import TIERS
from oyunhane.plugins.ranking.settings import Settings

PLACES = max(TIERS.values())

ACCOUNTS_PER_READ = 500


def winners_of(
    host: Host, settings: Settings, kind: str, season: Period
) -> list[tuple[User, League]]:
    """Best first. Only the previous season has a board, so an earlier one comes from the ledger."""
    if season == Periods.at(host.clock.now()).previous_season:
        entries = Reports(host, settings).leaderboard(kind, season.number, 0, PLACES).entries
        users = host.accounts.get_many(entry.user_id for entry in entries)
        return [(users[entry.user_id], entry.league) for entry in entries if entry.user_id in users]
    found = []
    for some in chunked(_last_entries(host, settings, kind, season), ACCOUNTS_PER_READ):
        accounts = read_accounts(host, settings, (entry.user_id for entry in some))
        found += [
            (account.user, grade(entry.after.score, kind, settings)[0])
            for entry in some
            if (account := accounts.get(entry.user_id)) and account.is_listed(season.ends_at - 1)
        ]
        if len(found) >= PLACES:
            break
    return found[:PLACES]


def _last_entries(host: Host, settings: Settings, kind: str, season: Period) -> list[Entry]:
    """The last rated game of each player who had enough of them, in the order of a board."""
    games: Counter[str] = Counter()
    last: dict[str, Entry] = {}
    for entry in Ledger(host.database).rated_in(kind, season):
        games[entry.user_id] += 1
        if entry.number >= last.get(entry.user_id, entry).number:
            last[entry.user_id] = entry
    qualified = (last[id_] for id_, count in games.items() if count >= settings.season_games)
    return sorted(qualified, key=lambda entry: (-entry.after.score, entry.ended_at, entry.user_id))
