"""The limits of a list, and why one is refused."""

from oyunhane.kernel import ApiError, ErrorCode

MAX_ROWS = 10_000
MAX_BYTES = 8 * 2**20
MAX_NAME = 32

FAULTY_LIST = ErrorCode(400, "FAULTY_LIST", "The list cannot be imported.")

CAUSES = {
    "list_too_big": f"the file is too big: a list may have {MAX_BYTES // 2**20} MiB at most",
    "list_too_long": f"there are too many rows: a list may have {MAX_ROWS:,} at most",
    "list_too_heavy": "the file is too big once it is unpacked; copy the list into a new one",
    "list_unreadable": "the file is damaged, has a password, or is neither CSV nor xlsx",
    "list_no_header": "no row has the heading of a name, such as Name, Ad Soyad, or Ad and Soyad",
    "list_empty": "there is nobody under the header",
    "list_quotes": "a quotation mark is not closed, or is out of place",
    "list_extra_cells": "{value!r} is past the last column; is there a separator in a cell?",
    "list_no_name": "the name is missing",
    "list_long_name": f"the name {{value!r}} is longer than {MAX_NAME} characters",
    "list_garbled_name": "the name {value!r} has lost letters; save the list as xlsx or CSV UTF-8",
    "list_bad_email": "{value!r} is not an email address",
    "list_bad_date": "{value!r} is not a date of birth; write it as 31.12.1960 or 1960-12-31",
    "list_ambiguous_date": (
        "the date {value!r} is ambiguous, as the day or the month could be first; "
        "write the dates as 31.12.1960 or 1960-12-31"
    ),
    "list_mixed_dates": "the date {value!r} has its day and month the other way than row {other}",
    "list_short_year": "the date {value!r} could be in either century; write its year in full",
    "list_refused_date": "the date of birth is refused: {value}",
    "list_same_email": "the email {value!r} is also in row {other}",
    "list_same_person": (
        "{value!r} is the same person as in row {other}; "
        "if not, give each an email or a date of birth"
    ),
    "list_namesakes": "several members are called {value!r}; give this one's email",
    "list_unverified_email": (
        "the email {value!r} belongs to an account that is not verified; "
        "verify or delete that account, or leave the email out"
    ),
    "list_overtaken": (
        "accounts changed while the list was imported, so it stopped here; "
        "import it again to add the rest"
    ),
}


def fault(
    reason: str, row: int | None = None, value: str = "", other: int | None = None
) -> ApiError:
    """`row` and `other` are numbered as the spreadsheet shows them."""
    facts = {"row": row, "value": value[:80], "other": other}
    cause = CAUSES[reason].format(**facts)
    return FAULTY_LIST(f"row {row}: {cause}" if row else cause, reason=reason, **facts)
