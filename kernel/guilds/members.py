"""Members in the store. Each is one row, and all that an account has are cached together."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.guilds.guild import Guild, Member
from oyunhane.kernel.guilds.objects import MemberObject
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.fixed_sql import all_rows, run_sql
from oyunhane.kernel.store.models import MemberRow
from oyunhane.kernel.store.protocols import Storage

Memberships = Mapping[str, Member]
"""What one account is in each of its guilds, by guild ID."""


class MemberData(msgspec.Struct, frozen=True):
    """The stored format."""

    joined_at: int
    roles: tuple[str, ...] = ()


_DATA = msgspec.json.Decoder(MemberData)


class Members:
    def __init__(self, storage: Storage, accounts: Accounts, clock: Clock) -> None:
        self._database = storage.database
        self._accounts = accounts
        self.cache = Cache("memberships", lambda id_: self._load([id_])[id_], storage, clock)

    def get(self, guild_id: str, user_id: str) -> Member | None:
        memberships = self.cache.get(user_id)
        return memberships.get(guild_id) if memberships else None

    def of_user(self, user_id: str) -> Memberships:
        return self.cache.get(user_id) or {}

    def of_users(self, user_ids: Collection[str]) -> Mapping[str, Memberships]:
        return self.cache.get_many(user_ids, self._load)

    def objects(
        self, guild: Guild, user_ids: Collection[str], former: Mapping[str, Member] | None = None
    ) -> dict[str, MemberObject]:
        """Leaves out anyone who has no account, or is neither a member nor among the `former`."""
        memberships, former = self.of_users(user_ids), former or {}
        return {
            id_: MemberObject.of(guild, member, user)
            for id_, user in self._accounts.get_cached(user_ids).items()
            if (member := former.get(id_) or memberships[id_].get(guild.id))
        }

    def ids(self, guild_id: str, after: str = "", limit: int | None = None) -> list[str]:
        rows = MemberRow.select(MemberRow.user_id).order_by(MemberRow.user_id).limit(limit)
        rows = rows.where(MemberRow.guild_id == guild_id, MemberRow.user_id > after)
        return [user_id for (user_id,) in self._database.execute(rows)]

    def count(self, guild_id: str) -> int:
        count: int = MemberRow.select().where(MemberRow.guild_id == guild_id).count(self._database)
        return count

    def stored(self, user_id: str) -> Memberships:
        """An account's memberships, read from the store and never from the cache."""
        return self._load([user_id])[user_id]

    def write(self, guild_id: str, user_id: str, member: Member | None) -> None:
        """Call `forget` after the commit."""
        if member is None:
            self.delete(guild_id, MemberRow.user_id == user_id)
            return
        data = msgspec.json.encode(MemberData(member.joined_at, member.roles)).decode()
        sql = """INSERT INTO members (guild_id, user_id, data) VALUES (?, ?, ?)
            ON CONFLICT (guild_id, user_id) DO UPDATE SET data = excluded.data"""
        run_sql(self._database, sql, guild_id, user_id, data)

    def delete(self, guild_id: str, *conditions: Any) -> dict[str, Member]:
        """Returns those who were removed. Call `forget` after the commit."""
        query = MemberRow.delete().where(MemberRow.guild_id == guild_id, *conditions)
        rows = self._database.execute(query.returning(MemberRow.user_id, MemberRow.data))
        return {user_id: _member(user_id, data) for user_id, data in rows}

    def forget(self, *user_ids: str) -> None:
        self.cache.forget(*user_ids)

    def _load(self, user_ids: Collection[str]) -> dict[str, dict[str, Member]]:
        found: dict[str, dict[str, Member]] = {user_id: {} for user_id in user_ids}
        marks = ", ".join("?" * len(found))
        sql = f"SELECT user_id, guild_id, data FROM members WHERE user_id IN ({marks})"
        for user_id, guild_id, data in sorted(all_rows(self._database, sql, *found)):
            found[user_id][guild_id] = _member(user_id, data)
        return found


def _member(user_id: str, data: str) -> Member:
    stored = _DATA.decode(data)
    return Member(user_id, stored.joined_at, stored.roles)
