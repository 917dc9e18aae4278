"""Each account's latest address, kept so that staff can hold back new accounts from it."""

from ipaddress import ip_network
from typing import Any

from oyunhane.kernel import ErrorCode, Host, in_slices, run_sql, timestamp
from oyunhane.plugins.admin.models import DAY_MS, AddressRow, HoldRow
from oyunhane.plugins.kits.rows import put

HELD = ErrorCode(403, "REGISTRATION_HELD", "New accounts from this address are held back for now.")
NO_ADDRESS = ErrorCode(
    409, "ADDRESS_UNKNOWN", "This account has not signed in lately, so its address is not known."
)

KEPT_MS = 30 * DAY_MS
HOLD_MS = DAY_MS

_LOOPBACK = [ip_network(each) for each in ("127.0.0.0/8", "::1", "::ffff:127.0.0.0/104")]
_ONLY_LOOPBACK = (
    "The server sees this account at its own address, which everyone may share, so that is never "
    "held. Suspend without hold_address. A proxy must send X-Forwarded-For, and be in "
    "server.trusted_proxies."
)

# Fixed SQL, since a crowd that connects runs it once for each person. It seldom writes.
_NOTE = f"""
    INSERT INTO {AddressRow._meta.table_name} AS kept (user_id, address, seen_at) VALUES (?, ?, ?)
    ON CONFLICT (user_id) DO UPDATE SET address = excluded.address, seen_at = excluded.seen_at
    WHERE kept.address <> excluded.address OR kept.seen_at < excluded.seen_at - {DAY_MS}
"""


class Addresses:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database

    def note(self, user_id: str, address: str) -> None:
        run_sql(self._database, _NOTE, user_id, address, self._host.clock.now())

    def hold(self, user_id: str) -> bool:
        """False if its address is held because of this account already."""
        latest, now = self._latest(user_id), self._host.clock.now()
        if latest is None:
            raise NO_ADDRESS()
        if _is_this_machine(latest.address):
            raise NO_ADDRESS(_ONLY_LOOPBACK, reason="loopback")
        same = HoldRow.select().filter(user_id=user_id, address=latest.address, until__gt=now)
        if same.exists(self._database):
            return False
        put(self._database, HoldRow, user_id=user_id, address=latest.address, until=now + HOLD_MS)
        return True

    def release(self, user_id: str) -> bool:
        """False if no address was held because of this account."""
        return bool(HoldRow.delete().where(HoldRow.user_id == user_id).execute(self._database))

    def check_registration(self, address: str) -> None:
        holds = HoldRow.select(HoldRow.until).where(HoldRow.address == address)
        until = max(holds.scalars(self._database), default=0)
        if until > self._host.clock.now() and not _is_this_machine(address):
            raise HELD(until=timestamp(until))

    def of_account(self, user_id: str) -> dict[str, Any] | None:
        latest = self._latest(user_id)
        return {"address": latest.address, "seen_at": timestamp(latest.seen_at)} if latest else None

    def forget(self, user_id: str) -> None:
        AddressRow.delete().where(AddressRow.user_id == user_id).execute(self._database)

    def prune(self) -> None:
        now = self._host.clock.now()
        in_slices(self._host, AddressRow.delete(), AddressRow.seen_at < now - KEPT_MS)
        in_slices(self._host, HoldRow.delete(), HoldRow.until <= now)

    def _latest(self, user_id: str) -> Any:
        return AddressRow.select().where(AddressRow.user_id == user_id).first(self._database)


def _is_this_machine(address: str) -> bool:
    """An IPv6 client comes as its /64 network, and one with no IP address as `unknown`."""
    try:
        return any(map(ip_network(address).overlaps, _LOOPBACK))
    except ValueError:
        return True
