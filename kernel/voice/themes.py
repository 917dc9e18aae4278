"""Room themes: the table slots and seats that a voice channel has."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from oyunhane.kernel.config import Theme

DEFAULT_THEME = "kahvehane"
SEATS_PER_TABLE = 4

_BUILT_IN = {
    "gece-lounge": Theme(slots=1, watch_seats=4, lounge={"A": 8, "B": 3, "C": 4, "D": 5}),
    "kahvehane": Theme(slots=3, watch_seats=2, lounge={"A": 6, "B": 4, "C": 2}),
    "oyun-odasi": Theme(slots=2, watch_seats=4, lounge={"A": 6, "B": 4, "C": 3}),
}


class Layout(Struct, frozen=True):
    """A theme's slots and seats by name, each in order."""

    slots: tuple[str, ...]
    watch_seats: tuple[str, ...]
    lounge_seats: tuple[str, ...]

    @classmethod
    def of(cls, theme: Theme) -> "Layout":
        slots = tuple(f"T{number + 1:02}" for number in range(theme.slots))
        return cls(
            slots,
            tuple(f"seat_{slot}_Y{n + 1}" for slot in slots for n in range(theme.watch_seats)),
            tuple(
                f"seat_{area}_{n + 1:02}"
                for area, size in theme.lounge.items()
                for n in range(size)
            ),
        )

    def has(self, seat: str) -> bool:
        return slot_of(seat) in self.slots or seat in self.watch_seats or seat in self.lounge_seats


def layouts(*more: Mapping[str, Theme]) -> dict[str, Layout]:
    """A later theme replaces an earlier one of its name."""
    return {name: Layout.of(theme) for each in (_BUILT_IN, *more) for name, theme in each.items()}


def table_seat(slot: str, position: int) -> str:
    return f"seat_{slot}_{position}"


@cache
def slot_of(seat: str) -> str | None:
    """The slot, if this is a player's chair. A lounge's area is one letter."""
    _, area, number = seat.split("_")
    return area if len(area) > 1 and number.isdigit() else None
