"""Names that an earlier release gave to plugins, and that now have better ones. They stay for good.

Nothing else in the project uses them, and the docs do not list them.
"""

from operator import attrgetter
from typing import Any

from oyunhane.kernel.tables import transitions
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Table
from oyunhane.kernel.tables.venue import Venue

_TABLES_METHODS = {"place_of": "location_of", "places": "locations"}
_TABLES_ARGUMENTS = {"place": "location", "room": "venue_data"}


class AliasedTables:
    """`host.tables`, under both its old and its new names."""

    def __init__(self, tables: object) -> None:
        self._tables = tables

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._tables, _TABLES_METHODS.get(name, name))

        def call(*args: Any, **kwargs: Any) -> Any:
            return method(*args, **{_TABLES_ARGUMENTS.get(k, k): v for k, v in kwargs.items()})

        return call if callable(method) else method


def _set_room(step: Step, room: Any) -> None:
    step.set_venue_data(room)


for _owner, _name, _value in (
    (Table, "place", property(attrgetter("location"))),
    (Table, "room", property(attrgetter("venue_data"))),
    (Step, "set_room", _set_room),
    (Step, "expire", transitions.expire),
    (Venue, "room_type", None),
    (Venue, "venue_data_type", property(attrgetter("room_type"))),
):
    setattr(_owner, _name, _value)
