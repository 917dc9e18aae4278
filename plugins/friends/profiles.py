"""A person's record as one reader may see it, and the people whom an account has just played."""

from collections.abc import Collection

from oyunhane.kernel import UNKNOWN_USER, Host, PartialUser, User, timestamp
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.tallies import Tallies, outcome_of, places_in
from oyunhane.plugins.friends.wire import Partner, Profile, RecentGame
from oyunhane.plugins.kits.people import is_named_in_public

GAMES_READ = 30
GAMES_SHOWN = 10
PLAYERS_SHOWN = 12


class Profiles:
    """Staff read as anyone does. docs/friends.md says who sees what."""

    def __init__(self, host: Host, friendships: Friendships, tallies: Tallies) -> None:
        self._host = host
        self._friendships = friendships
        self._tallies = tallies

    def read(self, reader_id: str, user_id: str) -> Profile:
        host, tallies = self._host, self._tallies
        if (user := host.accounts.get(user_id)) is None:
            raise UNKNOWN_USER()
        state = self._friendships.entries(reader_id).get(user_id)
        blockers = self._friendships.blockers_of(reader_id)
        if user_id in blockers:
            return Profile(user.partial(), state)
        is_close = user_id == reader_id or state == "friend"
        is_open = is_close or is_named_in_public(user, host.clock.now())
        rooms = self._rooms_of(reader_id) if is_open else set()
        channels = [
            id_ for id_ in tallies.channels(user_id) & rooms if host.guilds.can_view(reader_id, id_)
        ]
        partners = tallies.partners(user_id, None if user_id == reader_id else channels, reader_id)
        return Profile(
            user.partial(),
            state,
            tallies.record(user_id, None if is_close else channels),
            tallies.against(user_id, reader_id),
            self._best_partner(partners, reader_id, user_id, blockers),
            self._recent_games(reader_id, user_id, rooms, blockers),
        )

    def recent_players(self, user_id: str) -> list[PartialUser]:
        records = self._host.archive.of_player(user_id, None, GAMES_READ)
        met = dict.fromkeys(i for each in records if each.venue == "voice" for i in each.people)
        known = {
            user_id,
            *self._friendships.stored(user_id),
            *self._friendships.kept_apart(user_id),
        }
        users = self._host.accounts.get_many(met.keys() - known)
        return [users[id_].partial() for id_ in met if id_ in users][:PLAYERS_SHOWN]

    def _rooms_of(self, reader_id: str) -> set[str]:
        return {id_ for guild in self._host.guilds.of_user(reader_id) for id_ in guild.channels}

    def _best_partner(
        self,
        partners: list[tuple[str, int, int]],
        reader_id: str,
        user_id: str,
        blockers: Collection[str],
    ) -> Partner | None:
        for partner_id, won, played in partners:
            partner = self._host.accounts.get(partner_id)
            if partner and self._may_name(partner, reader_id, {user_id, partner_id}, blockers):
                return Partner(partner.partial(), won, played)
        return None

    def _recent_games(
        self, reader_id: str, user_id: str, rooms: Collection[str], blockers: Collection[str]
    ) -> list[RecentGame]:
        host, records = self._host, []
        for record in host.archive.of_player(user_id, None, GAMES_READ):
            channel_id = record.labels.get("channel_id", "")
            if user_id in places_in(record) and (
                reader_id in record.people
                or (channel_id in rooms and host.guilds.can_view(reader_id, channel_id))
            ):
                records.append(record)
        del records[GAMES_SHOWN:]
        users = host.accounts.get_many({id_ for each in records for id_ in each.people} - {user_id})
        games = []
        for record in records:
            places, people = places_in(record), record.people
            others = [
                users[id_].partial()
                for id_ in people
                if id_ in users and self._may_name(users[id_], reader_id, people, blockers)
            ]
            outcome = outcome_of(places[user_id], places.values())
            games.append(
                RecentGame(record.id, record.kind, timestamp(record.ended_at), outcome, others)
            )
        return games

    def _may_name(
        self, user: User, reader_id: str, present: Collection[str], blockers: Collection[str]
    ) -> bool:
        """A hidden player is named only to those who were `present` at their games."""
        is_known = reader_id in present or is_named_in_public(user, self._host.clock.now())
        return is_known and user.id not in blockers
