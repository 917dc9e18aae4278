"""A `Storage` of its own, which keeps everything in memory."""

import peewee

from oyunhane.kernel import Clock, Storage, hookimpl


class Fanout:
    def __init__(self):
        self.handlers = {}

    def publish(self, topic, message):
        if topic in self.handlers:
            self.handlers[topic](message)

    def subscribe(self, topic, kind, handler):
        self.handlers[topic] = handler


class Scratch:
    def __init__(self, clock):
        self.clock = clock
        self.values = {}
        self.paid_at = {}

    def get(self, key, kind):
        value, until = self.values.get(key, (None, None))
        return value if until is None or until > self.clock.now() else None

    def put(self, key, value, ttl_ms=None):
        self.values[key] = value, ttl_ms and self.clock.now() + ttl_ms

    def update(self, key, kind, change, ttl_ms=None):
        before = self.get(key, kind)
        self.put(key, after := change(before), ttl_ms)
        return before, after

    def keys(self, prefix):
        found = [key for key in self.values if key.startswith(prefix)]
        return [key for key in found if self.get(key, object) is not None]

    def spend(self, now, charges):
        debts = [max(0, self.paid_at.get(key, 0) - now) + cost for key, cost, _ in charges]
        if all(debt <= charge[2] for debt, charge in zip(debts, charges)):
            self.paid_at |= {charge[0]: now + debt for debt, charge in zip(debts, charges)}
        return debts


class PlainStorage:
    shared = False

    def __init__(self, clock):
        self.database = peewee.SqliteDatabase(":memory:", thread_safe=False)
        self.fanout = Fanout()
        self.scratch = Scratch(clock)

    def lock_schema(self):
        pass

    def start(self):
        pass

    def close(self):
        self.database.close()


@hookimpl
def storage(settings, clock: Clock) -> Storage:
    return PlainStorage(clock)
