"""A file's bytes as rows of cells, whichever way it was saved."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

from msgspec import Struct

from oyunhane.plugins.members.extra import from_extra
from oyunhane.plugins.members.lists.faults import fault
from oyunhane.plugins.members.lists.header import TITLE_ROWS, Header, Row, find_header

MAX_UNPACKED_BYTES = 64 * 2**20
TURKISH_WINDOWS = "cp1254"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", TURKISH_WINDOWS]
# If they find the same header, the list has one column, and the first splits no name.
SEPARATORS = "\t;,"
_ZIP, _OLE = b"PK", b"\xd0\xcf\x11\xe0"


class Sheet(Struct, frozen=True):
    """`rows` begin with the sheet's first. `source` is its name, or the encoding of a CSV."""

    source: str
    header: Header
    rows: Iterator[Row]
    from_1904: bool = False


def open_sheet(data: bytes) -> Sheet:
    return _workbook(data) if data.startswith((_ZIP, _OLE)) else _text(data)


def _workbook(data: bytes) -> Sheet:
    """The first visible sheet that has a header. Numbers puts a summary in front of it."""
    with from_extra():
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    try:
        from_1904 = data.startswith(_ZIP) and _check_package(ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for each in book.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False)
                if header := find_header(rows):
                    return Sheet(each.name, header, iter(rows), from_1904)
    except (BadZipFile, CalamineError) as error:
        raise fault("list_too_heavy" if "Cell limit" in str(error) else "list_unreadable") from None
    raise fault("list_no_header")


def _check_package(package: ZipFile) -> bool:
    """Refuse a zip bomb, and say whether the workbook counts days from 1904, as old Macs did."""
    if sum(each.file_size for each in package.infolist()) > MAX_UNPACKED_BYTES:
        raise fault("list_too_heavy")
    with suppress(KeyError):
        return bool(re.search(rb'date1904="(1|true)"', package.read("xl/workbook.xml")))
    return False


def _text(data: bytes) -> Sheet:
    with from_extra():
        from charset_normalizer import from_bytes
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    # A list of names is too short to judge by its look. Only the right encoding shows a header.
    for reading in sorted(readings, key=lambda each: each.encoding == TURKISH_WINDOWS):
        text = re.sub(r"\Asep=.\r?\n", "", str(reading))  # Excel's hint, which it does not show.
        found = [(header, each) for each in SEPARATORS if (header := _header_by(text, each))]
        if found:
            if "\0" in text:
                raise fault("list_unreadable")
            header, separator = max(found, key=lambda each: (each[0].known, len(each[0].cells)))
            return Sheet(reading.encoding, header, _records(text, separator, header))
    raise fault("list_no_header" if readings or not data else "list_unreadable")


def _header_by(text: str, separator: str) -> Header | None:
    rows: list[Row] = []
    with suppress(csv.Error):  # If this is the right separator, `_records` will name the row.
        for row in islice(csv.reader(StringIO(text, newline=""), delimiter=separator), TITLE_ROWS):
            rows.append(row)
    return find_header(rows)


def _records(text: str, separator: str, header: Header) -> Iterator[Row]:
    number = 0
    rows = csv.reader(
        StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for number, row in enumerate(rows, 1):
            if number > header.index and (extra := "".join(row[len(header.cells) :]).strip()):
                raise fault("list_extra_cells", number, extra)
            yield row
    except csv.Error:
        raise fault("list_quotes", number + 1) from None
