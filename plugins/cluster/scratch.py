"""Short-lived state in Redis.

An entry holds its expiry time by the nodes' clock, a space, and the value as JSON. The nodes decide
whether it has expired. Redis's own expiry comes later, and only frees the memory.

A script is sent whole each time. One that Redis had forgotten would be retried out of its order.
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
from oyunhane.plugins.cluster.pipeline import RedisPipeline

T = TypeVar("T")

PREFIX = "oyunhane:"
EXPIRY_MARGIN_MS = 60_000
MAX_UPDATE_ATTEMPTS = 100
KEYS_PER_SCAN = 1_000
_NO_VALUE = b" null"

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
    def __init__(self, pipeline: RedisPipeline, clock: Clock) -> None:
        self._run = pipeline.run
        self._clock = clock
        self._key_locks: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def get(self, key: str, kind: type[T]) -> T | None:
        return self._value(self._read(key), kind)

    def put(self, key: str, value: Any, ttl_ms: int | None = None) -> None:
        if value is None:
            self._run("DEL", PREFIX + key)
        else:
            expiry = () if ttl_ms is None else ("PX", _redis_ttl_ms(ttl_ms))
            self._run("SET", PREFIX + key, self._entry(value, ttl_ms), *expiry)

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
                    ttl = _redis_ttl_ms(ttl_ms) or ""
                    found = self._run("EVAL", _COMPARE_AND_SET, 1, PREFIX + key, found, entry, ttl)
                if found == expected:
                    return before, after
        finally:
            lock.release()
        raise Unavailable("Redis: a key is changing too fast to write")

    def keys(self, prefix: str) -> list[str]:
        pattern = re.sub(r"[][*?\\]", r"\\\g<0>", PREFIX + prefix) + "*"
        found, cursor = set[str](), None
        while cursor != b"0":
            cursor, names = self._run("SCAN", cursor or 0, "MATCH", pattern, "COUNT", KEYS_PER_SCAN)
            for name, entry in zip(names, names and self._run("MGET", *names), strict=True):
                if self._is_live(entry) and not entry.endswith(_NO_VALUE):
                    found.add(name.decode().removeprefix(PREFIX))
        return sorted(found)

    def spend(self, now: int, charges: Sequence[tuple[str, float, float]]) -> list[float]:
        keys = [PREFIX + key for key, _, _ in charges]
        prices = [number for _, *price in charges for number in price]
        return [float(debt) for debt in self._run("EVAL", _SPEND, len(keys), *keys, now, *prices)]

    def check_access(self) -> None:
        """Try each Redis command that this class sends, on a key that is deleted again."""
        key = f"check:{secrets.token_hex(8)}"
        self.update(key, int, lambda _: 1, EXPIRY_MARGIN_MS)
        self.keys(key)
        self.put(key, None)

    def _read(self, key: str) -> bytes:
        return self._run("GET", PREFIX + key) or b""

    def _entry(self, value: Any, ttl_ms: int | None) -> bytes:
        expiry = b"inf" if ttl_ms is None else b"%d" % (self._clock.now() + ttl_ms)
        return b"" if value is None else b"%b %b" % (expiry, msgspec.json.encode(value))

    def _is_live(self, entry: bytes | None) -> bool:
        return bool(entry and float(entry[: entry.index(b" ")]) > self._clock.now())

    def _value(self, entry: bytes, kind: type[T]) -> T | None:
        data = entry.partition(b" ")[2]
        return msgspec.json.decode(data, type=kind) if self._is_live(entry) else None


def _redis_ttl_ms(ttl_ms: int | None) -> int | None:
    return None if ttl_ms is None else max(0, ttl_ms) + EXPIRY_MARGIN_MS
