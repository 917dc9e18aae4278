"""What every part of a generated past needs: people, dates, IDs and a way to write many rows."""

from itertools import accumulate, count
from random import Random

from oyunhane.kernel.store.node import first_id_at
from tests.bench.width.club import DAY_MS, NOW, REGULAR, RIVAL

YEARS_DAYS = 730
# Of all that anybody does, so on a larger store these two have done more as well.
SHARE_OF_EACH_REGULAR = 0.02


class Past:
    def __init__(self, world, members, seed):
        self.world, self.database, self.size = world, world.host.database, members
        self.rng = Random(seed)
        self._serial = count()
        self.joined = sorted(self.time(YEARS_DAYS, 1) for _ in range(members))
        self.ids = [self.id_at(at) for at in self.joined]
        weights = [self.rng.lognormvariate(0, 0.8) for _ in self.ids]
        weights[REGULAR] = weights[RIVAL] = sum(weights) * SHARE_OF_EACH_REGULAR
        self._weights = list(accumulate(weights))

    def time(self, days=YEARS_DAYS, recency=2):
        """A moment of those last days. The club has grown, so later ones are likelier."""
        return NOW - 2 * 3_600_000 - int(days * DAY_MS * self.rng.random() ** recency)

    def times(self, for_each_member, days=YEARS_DAYS):
        return sorted(self.time(days) for _ in range(round(for_each_member * self.size)))

    def id_at(self, at):
        return str(int(first_id_at(at)) + next(self._serial) % 2**22)

    def people(self, number):
        """Different members, of whom some are far more active than others."""
        while True:
            chosen = self.rng.choices(self.ids, cum_weights=self._weights, k=number)
            if len(set(chosen)) == number:
                return chosen

    def insert(self, table, columns, rows):
        marks = ", ".join("?" * len(columns.split(",")))
        with self.database.atomic():
            statement = f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})"
            self.database.cursor().executemany(statement, rows)

    def select(self, sql, *values):
        return self.database.execute_sql(sql, values).fetchall()
