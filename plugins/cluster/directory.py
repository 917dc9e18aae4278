"""Which nodes listen to each address. Redis holds a set of node names under each."""

from collections.abc import Collection

from oyunhane.kernel import Clock
from oyunhane.plugins.cluster.pipeline import Queued, RedisPipeline

PREFIX = "oyunhane:listeners:"
RENEW_MS = 3_600_000
ADDRESSES_PER_COMMAND = 1_000

# The expiry clears up after nodes that have gone.
_ADD = f"""
for _, key in ipairs(KEYS) do
    redis.call('SADD', key, ARGV[1])
    redis.call('PEXPIRE', key, {3 * RENEW_MS})
end
"""
_REMOVE = "for _, key in ipairs(KEYS) do redis.call('SREM', key, ARGV[1]) end"

# A node's name is also its channel. One that is not subscribed lists itself again if it returns.
_PUBLISH = """
for _, node in ipairs(redis.call('SUNION', unpack(KEYS))) do
    if node ~= ARGV[1] and redis.call('PUBLISH', node, ARGV[2]) == 0 then
        for _, key in ipairs(KEYS) do redis.call('SREM', key, node) end
    end
end
"""


class Directory:
    """A node gets one copy of a message, however many of its addresses are named, and no echo.

    A Redis channel for each address would send it a copy for each. Nothing here waits for Redis.
    """

    def __init__(self, pipeline: RedisPipeline, node: str, clock: Clock) -> None:
        self._pipeline = pipeline
        self._node = node
        self._clock = clock
        self._addresses: set[str] = set()
        self._renew_at = 0
        self._failures = 0

    def add(self, address: str) -> None:
        self._addresses.add(address)
        self._queue_for_all(_ADD, [address])

    def keep_only(self, addresses: Collection[str]) -> None:
        unwanted = self._addresses.difference(addresses)
        self._addresses -= unwanted
        self._queue_for_all(_REMOVE, list(unwanted))
        if self._failures != self._pipeline.failures or self._clock.now() >= self._renew_at:
            self.renew()

    def renew(self) -> None:
        """List this node again, since Redis may have lost or never got its entries."""
        self._failures, self._renew_at = self._pipeline.failures, self._clock.now() + RENEW_MS
        self._queue_for_all(_ADD, list(self._addresses))

    def publish(self, addresses: Collection[str], data: bytes) -> Queued:
        return self._queue(_PUBLISH, addresses, data)

    def check_access(self) -> None:
        """Try each script, on an address of no use."""
        for script in (_ADD, _PUBLISH, _REMOVE):
            self._pipeline.reply(self._queue(script, [self._node], b""))

    def _queue_for_all(self, script: str, addresses: list[str]) -> None:
        for start in range(0, len(addresses), ADDRESSES_PER_COMMAND):
            self._queue(script, addresses[start : start + ADDRESSES_PER_COMMAND])

    def _queue(self, script: str, addresses: Collection[str], *arguments: bytes) -> Queued:
        keys = [PREFIX + address for address in addresses]
        return self._pipeline.queue("EVAL", script, len(keys), *keys, self._node, *arguments)
