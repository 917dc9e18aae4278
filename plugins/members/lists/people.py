"""The people in a list, as it has them."""

import re
from datetime import date
from itertools import islice
from unicodedata import normalize

import msgspec
from msgspec import Struct

from oyunhane.kernel import Email, is_blank
from oyunhane.plugins.kits.spreadsheets import unguarded
from oyunhane.plugins.members.lists.dates import read_dates
from oyunhane.plugins.members.lists.faults import MAX_NAME, MAX_ROWS, fault
from oyunhane.plugins.members.lists.header import Row
from oyunhane.plugins.members.lists.sheets import TURKISH_WINDOWS, open_sheet

# Which of these a capital stands for depends on the language in which it was made.
_ONE_I = str.maketrans("\u0130I\u0131", "iii")
_UNSEEN = re.compile("[\u200b\ufeff\u00ad\u200e\u200f\u202a-\u202e]")
_NOTHING = {"", "-", "\u2013", "\u2014", "yok", "n/a", "na", "none", "null"}
_TOTAL = re.compile(r"(genel )?(toplam|total)\b", re.IGNORECASE)
_RULE = re.compile(r"[-=_*`~. ]+")
# A program that lacks a letter saves it as a question mark.
_LOST_LETTERS = re.compile(r"[\w .'-]*\?[\w .'?-]*|.*[\0-\x1f\x7f-\x9f\ufffd].*|#[A-Z/0]+[!?]?")
# What other encodings look like when they are read as Turkish Windows.
_FOREIGN = "[^ -~çğıöşüâîûÇĞİÖŞÜÂÎÛ\u2019]"
_MISREAD = re.compile(rf"{_FOREIGN}{{2}}|(?={_FOREIGN})[\W\u0178\u02c6]|[ÃÄÅ][^ -~]")


class Person(Struct, frozen=True):
    """`row` is numbered as the spreadsheet shows it."""

    row: int
    name: str
    email: str | None
    date_of_birth: date | None


class PeopleList(Struct, frozen=True):
    """`source` is the sheet that was read, or the encoding of a CSV."""

    source: str
    people: list[Person]


def identity(name: str, date_of_birth: date | None) -> str:
    """What is the same for one person in any list, whatever the case of the name."""
    plain = name.translate(_ONE_I).casefold().replace("\u2019", "'")
    return f"{plain}|{date_of_birth or ''}"


def read_people(data: bytes, today: date) -> PeopleList:
    sheet = open_sheet(data)
    header, found, born = sheet.header, list[tuple[int, str, str | None]](), {}
    for number, row in islice(enumerate(sheet.rows, 1), header.index + 1, None):
        name = " ".join(filter(None, (_text(row, column) for column in header.names)))
        email, birth = _optional(row, header.email), _optional(row, header.born)
        if row == header.cells or not (email or birth or _is_a_person(name, row)):
            continue
        if len(found) == MAX_ROWS:
            raise fault("list_too_long")
        found.append((number, _name(name, number, sheet.source), _email(email, number)))
        if birth:
            born[number] = birth
    if not found:
        raise fault("list_empty")
    dates = read_dates(born, today, sheet.from_1904)
    return PeopleList(sheet.source, [Person(*each, dates.get(each[0])) for each in found])


def _text(row: Row, column: int | None) -> str:
    cell = row[column] if column is not None and column < len(row) else ""
    text = unguarded(" ".join(normalize("NFC", _UNSEEN.sub("", str(cell)[:1000])).split()))
    return "" if is_blank(text) else text


def _optional(row: Row, column: int | None) -> str:
    text = _text(row, column)
    return "" if text.lower() in _NOTHING else text


def _is_a_person(name: str, row: Row) -> bool:
    """A total is not, nor a line of dashes, nor a row that has only a title or its number."""
    if name:
        return not (_TOTAL.match(name) or _RULE.fullmatch(name))
    filled = [text for cell in row if (text := str(cell).strip())]
    return len(filled) > 1 and not _TOTAL.match(filled[0])


def _name(name: str, row: int, source: str) -> str:
    if not name:
        raise fault("list_no_name", row)
    if _LOST_LETTERS.fullmatch(name) or (source == TURKISH_WINDOWS and _MISREAD.search(name)):
        raise fault("list_garbled_name", row, name)
    if len(name) > MAX_NAME:
        raise fault("list_long_name", row, name)
    return name


def _email(text: str, row: int) -> str | None:
    try:
        return msgspec.convert(text.translate(_ONE_I).lower(), Email) if text else None
    except msgspec.ValidationError:
        raise fault("list_bad_email", row, text) from None
