"""Short-lived state in Redis.

An entry is its expiry on the nodes' clock, a space, and JSON. Redis's own expiry only clears up.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec
from gevent.lock import Semaphore

from oyunhane.kernel import Clock, Unavailable
from oyunhane.plugins.cluster.breaker import PATIENCE_SECONDS
from oyunhane.plugins.cluster.keyspace import Keyspace

T = TypeVar("T")

PREFIX = "oyunhane:"
CLEARED_AFTER_MS = 60_000
RACES_BEFORE_503 = 100
SCANNED_AT_ONCE = 1_000

# Replaces the entry ARGV[1] with ARGV[2], and returns what it found. An empty string is no entry.
_SWAP = """
local found = redis.call('GET', KEYS[1]) or ''
if found ~= ARGV[1] then return found end
if ARGV[2] == '' then redis.call('DEL', KEYS[1])
elseif ARGV[3] == '' then redis.call('SET', KEYS[1], ARGV[2])
else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
return found
"""

# A debt is an entry that expires once it has drained. Redis would cut a Lua number to an integer.
_SPEND = f"""
local now, debts, fits = tonumber(ARGV[1]), {{}}, true
for i, key in ipairs(KEYS) do
    local drained_at = tonumber(string.match(redis.call('GET', key) or '0', '%S+'))
    debts[i] = math.max(0, drained_at - now) + tonumber(ARGV[2 * i])
    fits = fits and debts[i] <= tonumber(ARGV[2 * i + 1])
end
for i, key in ipairs(KEYS) do
    if fits then
        local kept = string.format('%d', math.max(0, debts[i]) + {CLEARED_AFTER_MS})
        redis.call('SET', key, string.format('%.17g null', now + debts[i]), 'PX', kept)
    end
    debts[i] = string.format('%.17g', debts[i])
end
return debts
"""


class RedisScratch:
    def __init__(self, keyspace: Keyspace, clock: Clock) -> None:
        self._keyspace = keyspace
        self._clock = clock
        self._swap = keyspace.client.register_script(_SWAP)
        self._spend = keyspace.client.register_script(_SPEND)
        self._turns: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def get(self, key: str, kind: type[T]) -> T | None:
        return self._value(self._read(key), kind)

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None:
        with self._keyspace.reached() as client:
            if value is None:
                client.delete(PREFIX + key)
            else:
                client.set(PREFIX + key, self._entry(value, ttl_ms), px=_kept_ms(ttl_ms))

    def update(
        self,
        key: str,
        kind: type[T],
        change: Callable[[T | None], T | None],
        ttl_ms: int | None = None,
    ) -> tuple[T | None, T | None]:
        # This node's greenlets take turns, so that a crowd at one key races only other nodes.
        turn = self._turns.setdefault(key, Semaphore())
        if not turn.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable("Redis: too many changes wait for one key")
        try:
            found = self._read(key)
            for _ in range(RACES_BEFORE_503):
                expected, before = found, self._value(found, kind)
                after = change(before)
                entry = self._entry(after, ttl_ms)
                if entry != expected:
                    with self._keyspace.reached():
                        found = self._swap([PREFIX + key], [found, entry, _kept_ms(ttl_ms) or ""])
                if found == expected:
                    return before, after
        finally:
            turn.release()
        raise Unavailable("Redis: a key is changing too fast to write")

    def keys(self, prefix: str) -> list[str]:
        pattern = re.sub(r"[][*?\\]", r"\\\g<0>", PREFIX + prefix) + "*"
        with self._keyspace.reached() as client:
            names = sorted(set(client.scan_iter(pattern, SCANNED_AT_ONCE)))
            entries: Any = client.mget(names) if names else []
        return [
            name.decode().removeprefix(PREFIX)
            for name, entry in zip(names, entries, strict=True)
            if self._value(entry, object) is not None
        ]

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        keys = [PREFIX + key for key, _, _ in charges]
        prices = [number for _, *price in charges for number in price]
        with self._keyspace.reached():
            return [float(debt) for debt in self._spend(keys, [now, *prices])]

    def check_access(self) -> None:
        """Try each Redis command that this class sends, on a key that is deleted again."""
        key = f"check:{secrets.token_hex(8)}"
        self.update(key, int, lambda _: 1, CLEARED_AFTER_MS)
        self.keys(key)
        self.put(key, None)

    def _read(self, key: str) -> bytes:
        with self._keyspace.reached() as client:
            entry: Any = client.get(PREFIX + key)
        return entry or b""

    def _entry(self, value: Any, ttl_ms: int | None) -> bytes:
        expiry = b"inf" if ttl_ms is None else b"%d" % (self._clock.now() + ttl_ms)
        return b"" if value is None else b"%b %b" % (expiry, msgspec.json.encode(value))

    def _value(self, entry: bytes | None, kind: type[T]) -> T | None:
        expiry, _, data = (entry or b"0").partition(b" ")
        return msgspec.json.decode(data, type=kind) if float(expiry) > self._clock.now() else None


def _kept_ms(ttl_ms: int | None) -> int | None:
    return None if ttl_ms is None else max(0, ttl_ms) + CLEARED_AFTER_MS
