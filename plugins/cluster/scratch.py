"""Short-lived state in Redis.

An entry holds its expiry time by the nodes' clock, a space, and the value as JSON. The nodes decide
whether it has expired. Redis's own expiry comes later, and only frees the memory.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec
from gevent.lock import Semaphore

from oyunhane.kernel import Clock, Unavailable
from oyunhane.plugins.cluster.breaker import TIMEOUT_SECONDS
from oyunhane.plugins.cluster.redis_pool import RedisPool

T = TypeVar("T")

PREFIX = "oyunhane:"
EXPIRY_MARGIN_MS = 60_000
MAX_UPDATE_ATTEMPTS = 100
KEYS_PER_SCAN = 1_000

# Replaces the entry ARGV[1] with ARGV[2], and returns what it found. An empty string is no entry.
_COMPARE_AND_SET = """
local found = redis.call('GET', KEYS[1]) or ''
if found ~= ARGV[1] then return found end
if ARGV[2] == '' then redis.call('DEL', KEYS[1])
elseif ARGV[3] == '' then redis.call('SET', KEYS[1], ARGV[2])
else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
return found
"""

# A rate bucket is an entry that expires when the bucket is full again. The debts are returned as
# strings, because Redis would truncate a Lua number to an integer.
_SPEND = f"""
local now, debts, fits = tonumber(ARGV[1]), {{}}, true
for i, key in ipairs(KEYS) do
    local drained_at = tonumber(string.match(redis.call('GET', key) or '0', '%S+'))
    debts[i] = math.max(0, drained_at - now) + tonumber(ARGV[2 * i])
    fits = fits and debts[i] <= tonumber(ARGV[2 * i + 1])
end
for i, key in ipairs(KEYS) do
    if fits then
        local ttl = string.format('%d', math.max(0, debts[i]) + {EXPIRY_MARGIN_MS})
        redis.call('SET', key, string.format('%.17g null', now + debts[i]), 'PX', ttl)
    end
    debts[i] = string.format('%.17g', debts[i])
end
return debts
"""


class RedisScratch:
    def __init__(self, pool: RedisPool, clock: Clock) -> None:
        self._pool = pool
        self._clock = clock
        self._compare_and_set = pool.client.register_script(_COMPARE_AND_SET)
        self._spend = pool.client.register_script(_SPEND)
        self._key_locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def get(self, key: str, kind: type[T]) -> T | None:
        return self._value(self._read(key), kind)

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None:
        with self._pool.checked_out() as client:
            if value is None:
                client.delete(PREFIX + key)
            else:
                client.set(PREFIX + key, self._entry(value, ttl_ms), px=_redis_ttl_ms(ttl_ms))

    def update(
        self,
        key: str,
        kind: type[T],
        change: Callable[[T | None], T | None],
        ttl_ms: int | None = None,
    ) -> tuple[T | None, T | None]:
        # With a lock for each key, only other nodes can make the compare-and-set fail.
        lock = self._key_locks.setdefault(key, Semaphore())
        if not lock.acquire(timeout=TIMEOUT_SECONDS):
            raise Unavailable("Redis: too many changes wait for one key")
        try:
            found = self._read(key)
            for _ in range(MAX_UPDATE_ATTEMPTS):
                expected, before = found, self._value(found, kind)
                after = change(before)
                entry = self._entry(after, ttl_ms)
                if entry != expected:
                    with self._pool.checked_out():
                        found = self._compare_and_set(
                            [PREFIX + key], [found, entry, _redis_ttl_ms(ttl_ms) or ""]
                        )
                if found == expected:
                    return before, after
        finally:
            lock.release()
        raise Unavailable("Redis: a key is changing too fast to write")

    def keys(self, prefix: str) -> list[str]:
        pattern = re.sub(r"[][*?\\]", r"\\\g<0>", PREFIX + prefix) + "*"
        with self._pool.checked_out() as client:
            names = sorted(set(client.scan_iter(pattern, KEYS_PER_SCAN)))
            entries: Any = client.mget(names) if names else []
        return [
            name.decode().removeprefix(PREFIX)
            for name, entry in zip(names, entries, strict=True)
            if self._value(entry, object) is not None
        ]

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        keys = [PREFIX + key for key, _, _ in charges]
        prices = [number for _, *price in charges for number in price]
        with self._pool.checked_out():
            return [float(debt) for debt in self._spend(keys, [now, *prices])]

    def check_access(self) -> None:
        """Try each Redis command that this class sends, on a key that is deleted again."""
        key = f"check:{secrets.token_hex(8)}"
        self.update(key, int, lambda _: 1, EXPIRY_MARGIN_MS)
        self.keys(key)
        self.put(key, None)

    def _read(self, key: str) -> bytes:
        with self._pool.checked_out() as client:
            entry: Any = client.get(PREFIX + key)
        return entry or b""

    def _entry(self, value: Any, ttl_ms: int | None) -> bytes:
        expiry = b"inf" if ttl_ms is None else b"%d" % (self._clock.now() + ttl_ms)
        return b"" if value is None else b"%b %b" % (expiry, msgspec.json.encode(value))

    def _value(self, entry: bytes | None, kind: type[T]) -> T | None:
        expiry, _, data = (entry or b"0").partition(b" ")
        return msgspec.json.decode(data, type=kind) if float(expiry) > self._clock.now() else None


def _redis_ttl_ms(ttl_ms: int | None) -> int | None:
    return None if ttl_ms is None else max(0, ttl_ms) + EXPIRY_MARGIN_MS
