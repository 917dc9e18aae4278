"""A club on an in-process server, as the store's builder and the measurements both see it."""

from functools import cache
from pathlib import Path

from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.clock import START, FakeClock
from oyunhane.kernel.testing.people import Person, Room
from tests.support.live import free_port
from tests.support.world import World, every_plugin, merged

DOCUMENT = Path(__file__).parents[3] / "LICENSE"
DAY_MS = 86_400_000
NOW = START + 21 * DAY_MS  # Late in a week and in a season, when their boards are full.
REGULAR, RIVAL = 0, 1
"""The numbers of the two members who do the most. The regular owns the club's guild."""


@cache
def smtp_port():
    return free_port()


def open_world(folder, now, seed=0, **sections):
    own = {
        "server": {"public_url": "http://localhost:8000", "synchronous": "normal"},
        "plugins": {
            "lobby": {"halls": ["Kahvehane"]},
            "mail": {"host": "127.0.0.1", "port": smtp_port(), "security": "none"},
            "members": dict.fromkeys(("terms", "privacy"), str(DOCUMENT)),
            # Most members reach a board, and no page of it is cached.
            "ranking": {"min_account_age_days": 0, "season_games": 2, "page_cache_seconds": 0},
            **sections,
        },
    }
    return World(folder, merged(every_plugin(), own), clock=FakeClock(now), seed=seed)


def token_of(number):
    return f"flx_{number:036}"


class Member(Person):
    """An account that the store has already."""

    def __init__(self, world, number):
        Caller.__init__(self, world, token_of(number))
        self.id = world.host.accounts.authenticate(self.credential).id
        self.sockets, self.connection = [], None


class ClubRoom(Room):
    """The main room of the club's guild, with the regular in it. The rival is the first to come."""

    def __init__(self, world, guild, channel, invite):
        self.server, self.guild, self.channel, self.invite = world, guild, channel, invite
        self.path = f"/channels/{channel}"
        self.owner = Member(world, REGULAR)
        self.owner.come_back(self)
        self._awaited = [Member(world, RIVAL)]

    def member(self, name=None, **fields):
        if self._awaited and not (name or fields):
            return self._awaited.pop()
        return super().member(name or "newcomer", **fields)


class Club:
    """Stands in for its world in a scene, whose first room is then the club's."""

    def __init__(self, world, facts):
        self.world, self.facts = world, facts
        self._has_room = False

    def __getattr__(self, name):
        return getattr(self.world, name)

    def room(self, **channel):
        if self._has_room or channel:
            return self.world.room(**channel)
        self._has_room = True
        return ClubRoom(self.world, *(self.facts[key] for key in ("guild", "channel", "invite")))
