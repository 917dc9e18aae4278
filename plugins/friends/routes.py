"""The plugin's routes."""

from dataclasses import dataclass

from oyunhane.kernel import (
    FEATURE_DISABLED,
    NOT_ELIGIBLE,
    UNKNOWN_USER,
    Bucket,
    Snowflake,
    User,
    route,
)
from oyunhane.kernel.guilds import LIMIT_REACHED
from oyunhane.plugins.friends import wire
from oyunhane.plugins.friends.challenges import Challenges
from oyunhane.plugins.friends.presence import Presence
from oyunhane.plugins.friends.profiles import Profiles
from oyunhane.plugins.friends.requests import Requests

FRIENDS = "/v1/users/@me/friends"
READ = Bucket("friends:read", 60, 30)
EDIT = Bucket("friends:edit", 60, 60)
ASKS_A_DAY = Bucket("friends:ask:daily", 600, 86_400)
CHALLENGE = Bucket("friends:challenge", 10, 60)
CHALLENGES_A_DAY = Bucket("friends:challenge:daily", 500, 86_400)


@dataclass(frozen=True, eq=False)
class FriendRoutes:
    requests: Requests
    presence: Presence
    challenges: Challenges
    profiles: Profiles

    @route("GET", FRIENDS, READ)
    def list_friends(self, user: User) -> wire.FriendList:
        """The caller's friends and requests. A friend has a `table` that the caller could watch."""
        return wire.FriendList(self.presence.list_of(user.id))

    @route(
        "PUT", FRIENDS + "/{user_id}", EDIT, errors=[UNKNOWN_USER, LIMIT_REACHED], quota=ASKS_A_DAY
    )
    def add_friend(self, user: User, user_id: Snowflake) -> None:
        """Ask someone to be a friend, or accept if they have asked."""
        self.requests.ask(user, user_id)

    @route("DELETE", FRIENDS + "/{user_id}", EDIT)
    def remove_friend(self, user: User, user_id: Snowflake) -> None:
        """Decline or withdraw a request, or end a friendship."""
        self.requests.end(user, user_id)

    @route("GET", "/v1/users/@me/recent-players", READ)
    def list_recent_players(self, user: User) -> wire.RecentPlayers:
        """The people of the caller's last games who are not in their list, latest first."""
        return wire.RecentPlayers(self.profiles.recent_players(user.id))

    @route("GET", "/v1/users/{user_id}/record", READ, errors=[UNKNOWN_USER])
    def get_record(self, user: User, user_id: Snowflake) -> wire.Profile:
        """What the caller may see of someone's finished games."""
        return self.profiles.read(user.id, user_id)

    @route(
        "POST",
        "/v1/challenges",
        CHALLENGE,
        status=201,
        errors=[wire.NOT_FRIENDS, NOT_ELIGIBLE, FEATURE_DISABLED],
        quota=CHALLENGES_A_DAY,
    )
    def make_challenge(self, user: User, body: wire.NewChallenge) -> wire.Chair:
        """Open a private table, with the first position for the caller and the next for friends."""
        return self.challenges.make(user, body.user_ids, body.table)

    @route("DELETE", "/v1/challenges/{challenge_id}", EDIT, errors=[wire.UNKNOWN_CHALLENGE])
    def close_challenge(self, user: User, challenge_id: Snowflake) -> None:
        """Decline a challenge, or as its maker withdraw it."""
        self.challenges.close(user, challenge_id)
