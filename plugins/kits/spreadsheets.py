"""CSV that a spreadsheet opens correctly."""

import csv
from collections.abc import Iterable
from io import StringIO

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """To be sent as UTF-8. Excel takes a file for that only if it has a byte order mark."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def guarded(text: str) -> str:
    """A person's text as a cell. A spreadsheet would run one that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell == guarded(cell[1:]) else cell
