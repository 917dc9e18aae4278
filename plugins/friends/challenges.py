"""Challenges. Each is a labelled lobby in a private room of its own, and has that room's ID."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace

from oyunhane.kernel import (
    FEATURE_DISABLED,
    ApiError,
    Bucket,
    Host,
    Result,
    Step,
    Table,
    TableRequest,
    User,
    invalid,
    run_sql,
)
from oyunhane.plugins.friends.friendships import Friendships
from oyunhane.plugins.friends.models import InvitationRow as Row
from oyunhane.plugins.friends.notices import CHALLENGE
from oyunhane.plugins.friends.wire import (
    NOT_FRIENDS,
    UNKNOWN_CHALLENGE,
    Chair,
    ClosedChallenge,
    Invitation,
)
from oyunhane.plugins.kits.notices import notify_from, table_link, withdraw
from oyunhane.plugins.kits.people import name_of

LABEL, MAKER = "friends_challenge", "friends_challenger"
LOBBY_MS = 600_000
# For each maker and friend. One that the friend accepts is refunded.
UNACCEPTED = Bucket("friends:unaccepted", 3, 3600)


class Challenges:
    def __init__(self, host: Host, friendships: Friendships) -> None:
        self._host = host
        self._friendships = friendships

    def make(self, maker: User, user_ids: Sequence[str], request: TableRequest) -> Chair:
        host, positions = self._host, self._host.voice.plan(request).positions
        if not set(user_ids) <= set(self._friendships.friends_of(maker.id)):
            raise NOT_FRIENDS()
        if len(set(user_ids)) < len(user_ids):
            raise invalid("user_ids", "Expected each friend once")
        if len(user_ids) >= len(positions):
            raise invalid("user_ids", f"This table has room for {len(positions) - 1} besides you")
        charges = [_charge(maker.id, user_id) for user_id in user_ids]
        host.limits.spend(*charges)
        reserved = dict(zip(positions, (maker.id, *user_ids), strict=False))
        try:
            table = self._open(maker, reserved, request)
        except ApiError:
            host.limits.refund(*charges)
            raise
        shared = {"challenge_id": table.labels[LABEL], "maker_id": maker.id, "link": _link(table)}
        Row.insert_many([{"user_id": id_, **shared} for id_ in user_ids]).execute(host.database)
        for user_id in user_ids:
            host.dispatch([user_id], "CHALLENGE_CREATE", _invitation(table, maker, user_id))
        notify_from(host, user_ids, CHALLENGE, _link(table), maker)
        return _chair(table, maker.id)

    def close(self, user: User, challenge_id: str) -> None:
        """Withdraw it for its maker, and decline it for anyone whom it invites."""
        table = self._lobby(challenge_id)
        if table and table.labels[MAKER] == user.id:
            self._change(table, _cancel)
        elif table and user.id in _reserved(table).values():
            self._release(table, user.id)
            declined = ClosedChallenge(challenge_id, user.partial())
            self._host.dispatch([table.labels[MAKER]], "CHALLENGE_DELETE", declined)
        else:
            raise UNKNOWN_CHALLENGE()

    def part(self, a: str, b: str) -> None:
        """Two people are no longer friends, so neither is still invited by the other."""
        for maker_id, user_id in ((a, b), (b, a)):
            for table in self._awaiting(user_id):
                if table.labels[MAKER] == maker_id:
                    with suppress(ApiError):  # It has just closed.
                        self._release(table, user_id)

    def invitations(self, user_id: str) -> list[Invitation]:
        return [
            _invitation(table, maker, user_id)
            for table in self._awaiting(user_id)
            if (maker := self._host.accounts.get(table.labels[MAKER]))
        ]

    def follow(self, table: Table) -> None:
        """Close the invitations that this version of a challenge's table has answered."""
        closed = self._drop(
            Row.challenge_id == table.labels[LABEL], Row.user_id.not_in(_awaited(table))
        )
        accepted = filter(table.player, closed)
        self._host.limits.refund(*(_charge(table.labels[MAKER], id_) for id_ in accepted))

    def forget(self, user_id: str) -> None:
        theirs = (Row.user_id == user_id) | (Row.maker_id == user_id)
        for row in list(Row.select().where(theirs).execute(self._host.database)):
            self.part(row.maker_id, row.user_id)
        self._drop(theirs)

    def prune(self) -> None:
        """Drop what a crash left behind."""
        database = self._host.database
        for challenge_id in list(Row.select(Row.challenge_id).distinct().scalars(database)):
            if self._lobby(challenge_id) is None:
                self._drop(Row.challenge_id == challenge_id)
            self._host.clock.pause()

    def _drop(self, *conditions: object) -> list[str]:
        """Take invitations back, and return who had them. Only one node gets each."""
        deletion = (
            Row.delete().where(*conditions).returning(Row.user_id, Row.challenge_id, Row.link)
        )
        rows = list(self._host.database.execute(deletion))
        for user_id, challenge_id, link in rows:
            self._host.dispatch([user_id], "CHALLENGE_DELETE", ClosedChallenge(challenge_id))
            withdraw(self._host, [user_id], CHALLENGE, link)
        return [user_id for user_id, *_ in rows]

    def _open(self, maker: User, reserved: Mapping[int, str], request: TableRequest) -> Table:
        host, rooms = self._host, self._host.service("private_rooms")
        if rooms is None:
            raise FEATURE_DISABLED("Challenges need the plugin `guilds`.")
        guild_id, channel_id = rooms.open(maker.id, name_of(maker))
        friends = host.accounts.get_many(set(reserved.values()) - {maker.id}).values()
        try:
            host.voice.check_seat(maker, channel_id, request.game, request.ranked)
            for friend in friends:
                self._check_seat(friend, channel_id, request)
            for friend in friends:
                host.guilds.add_member(guild_id, friend.id)
                rooms.make_room(friend.id, guild_id)
            labels = {LABEL: guild_id, MAKER: maker.id}
            return host.voice.open_table(
                channel_id, None, request, reserved, LOBBY_MS, labels=labels, hosted=True
            )
        except ApiError:
            host.guilds.delete(guild_id, None)
            raise

    def _check_seat(self, friend: User, channel_id: str, request: TableRequest) -> None:
        """The reason could be their age or a sanction, which is not the maker's to know."""
        try:
            self._host.voice.check_seat(friend, channel_id, request.game, request.ranked)
        except ApiError as refusal:
            message = "That friend cannot sit at such a table."
            extras = {"user_id": friend.id, "reason": "friend_refused"}
            raise ApiError(refusal.status, refusal.code, message, extras) from None

    def _release(self, table: Table, user_id: str) -> None:
        self._change(table, partial(_give_up_chair, user_id=user_id))
        self._host.guilds.leave_to_others(table.labels[LABEL], user_id)

    def _change(self, table: Table, change: Callable[[Step], None]) -> None:
        def while_open(step: Step) -> None:
            if step.table.id != table.id or step.table.status != "lobby":
                raise UNKNOWN_CHALLENGE()
            change(step)

        if changed := self._host.tables.change(table.venue, table.location, while_open):
            self.follow(changed.table)

    def _awaiting(self, user_id: str) -> list[Table]:
        sql = "SELECT challenge_id FROM friends_invitations WHERE user_id = ? ORDER BY challenge_id"
        rows = run_sql(self._host.database, sql, user_id).fetchall()
        tables = (self._lobby(challenge_id) for (challenge_id,) in rows)
        return [table for table in tables if table and user_id in _awaited(table)]

    def _lobby(self, challenge_id: str) -> Table | None:
        voice, guild = self._host.voice, self._host.guilds.find(challenge_id)
        for channel_id in guild.channels if guild and guild.temporary else ():
            for slot in voice.slots(channel_id):
                table = voice.table_at(channel_id, slot)
                if table and table.status == "lobby" and table.labels.get(LABEL) == challenge_id:
                    return table
        return None


def _cancel(step: Step) -> None:
    step.end(Result.canceled("abandoned"))


def _give_up_chair(step: Step, user_id: str) -> None:
    """The chair is then anyone's. A lobby with nobody left to play its maker ends."""
    if player := step.table.player(user_id):
        step.unseat(player.position)
    table = step.table
    kept = {position: id_ for position, id_ in _reserved(table).items() if id_ != user_id}
    step.table = replace(table, terms=replace(table.terms, reserved=kept))
    if {*kept.values(), *(player.id for player in table.humans)} <= {table.labels[MAKER]}:
        _cancel(step)


def _reserved(table: Table) -> Mapping[int, str]:
    return table.terms.reserved or {}


def _awaited(table: Table) -> list[str]:
    reserved = _reserved(table).values() if table.status == "lobby" else ()
    return [user_id for user_id in table.awaited if user_id in reserved]


def _chair(table: Table, user_id: str) -> Chair:
    position = next(position for position, id_ in _reserved(table).items() if id_ == user_id)
    guild_id, channel_id, slot = table.location.split("/")
    return Chair(table.labels[LABEL], guild_id, channel_id, slot, position)


def _invitation(table: Table, maker: User, user_id: str) -> Invitation:
    return Invitation(**asdict(_chair(table, user_id)), user=maker.partial(), game=table.kind)


def _link(table: Table) -> str:
    return table_link(*table.location.split("/")[1:])


def _charge(maker_id: str, user_id: str) -> tuple[Bucket, str]:
    return UNACCEPTED, f"{maker_id} {user_id}"
