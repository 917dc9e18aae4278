"""A column of dates of birth. A date that could be read in two ways is refused."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names

from oyunhane.kernel import folded
from oyunhane.plugins.members.lists.faults import fault

EARLIEST = date(1900, 1, 1)
EPOCHS = {False: date(1899, 12, 30), True: date(1904, 1, 1)}
# A smaller number is a year or an age, and not Excel's count of days.
LEAST_SERIAL = 2200
# A year of two digits that gives less than this age could also be a century earlier.
LEAST_SURE_AGE = 6

_TIME = re.compile(r"[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M|Z)?$")
_SERIAL = re.compile(r"(\d{4,5})([.,]0+)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)[-./](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-./]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\.?")


def read_dates(cells: Mapping[int, object], today: date, from_1904: bool) -> dict[int, date]:
    """`cells` are by row. Slashed and dashed dates take their order from the whole column."""
    texts = {row: _text(cell) for row, cell in cells.items()}
    day_first, dates = _is_day_first(texts), {}
    for row, text in texts.items():
        try:
            if (serial := _SERIAL.fullmatch(text)) and int(serial[1]) >= LEAST_SERIAL:
                born = EPOCHS[from_1904] + timedelta(int(serial[1]))
            else:
                year, month, day = _parts(text, day_first)
                born = date(_whole_year(year, today, row, text), int(month), int(day))
        except ValueError:
            raise fault("list_bad_date", row, text) from None
        if not EARLIEST <= born <= today:
            raise fault("list_bad_date", row, text)
        dates[row] = born
    return dates


def _text(cell: object) -> str:
    if isinstance(cell, datetime):
        cell = cell.date()
    return _TIME.sub("", " ".join(str(cell).split())[:80])


def _is_day_first(texts: Mapping[int, str]) -> bool:
    shown_by: dict[bool, int] = {}
    doubtful = []
    for row, text in texts.items():
        if (found := _YEAR_LAST.fullmatch(text)) and found[2] != ".":
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                if other := shown_by.get(first <= 12):
                    raise fault("list_mixed_dates", row, text, other)
                shown_by.setdefault(first > 12, row)
            elif first != second and first <= 12:
                doubtful.append(row)
    if doubtful and not shown_by:
        raise fault("list_ambiguous_date", doubtful[0], texts[doubtful[0]])
    return True in shown_by


def _parts(text: str, day_first: bool) -> tuple[str, str, str]:
    """The year, month and day. Raises `ValueError` for what is no date."""
    if found := _YEAR_FIRST.fullmatch(text):
        return found[1], found[2], found[3]
    if found := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = found.groups()
        return (year, second, first) if day_first or mark == "." else (year, first, second)
    words = re.findall(r"[^\W\d]+", folded(text))
    (month,) = filter(None, (_months().get(word, "?") for word in words))
    day, year = re.findall(r"\d+", text)
    return year, month, day


def _whole_year(year: str, today: date, row: int, text: str) -> int:
    if len(year) != 2:
        return int(year)
    age = (today.year - int(year)) % 100
    if age < LEAST_SURE_AGE:
        raise fault("list_short_year", row, text)
    return today.year - age


@cache
def _months() -> dict[str, str]:
    """Each month's number by its names. Other words that a date may have stand for nothing."""
    names = dict.fromkeys(("st", "nd", "rd", "th"), "") | {"sept": "9"}
    for locale in ("en", "tr"):
        names |= {folded(name): "" for name in get_day_names("wide", locale=locale).values()}
        for width in ("wide", "abbreviated"):
            months = get_month_names(width, locale=locale)
            names |= {folded(name): str(number) for number, name in months.items()}
    return names
