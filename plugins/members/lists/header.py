"""Finding a list's header, in Turkish or English."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from oyunhane.kernel import folded

Row = Sequence[object]

TITLE_ROWS = 100
# As `folded` leaves them, with letters alone.
HEADINGS = {
    "full": "adsoyad adisoyadi adsoyadi adisoyad advesoyad adivesoyadi isimsoyisim uyeadisoyadi "
    "fullname namesurname nameandsurname",
    "name": "name isim uyeadi membername",
    "first": "ad adi firstname givenname",
    "last": "soyad soyadi soyisim soyismi uyesoyadi surname lastname familyname membersurname",
    "email": "email eposta mail emailaddress epostaadresi emailadresi mailadresi",
    "born": "dateofbirth dogumtarihi birthdate birthday dob dogumgunu",
}
_COLUMNS = {heading: column for column, some in HEADINGS.items() for heading in some.split()}


class Header(Struct, frozen=True):
    """`names` are the columns that together make the name. `index` is that of its row."""

    index: int
    cells: Row
    names: list[int]
    email: int | None
    born: int | None

    @property
    def known(self) -> int:
        return len(self.names) + (self.email is not None) + (self.born is not None)


def find_header(rows: Iterable[Row]) -> Header | None:
    """The row with the most headings, since a title above it can have one too."""
    headers = (_header(index, row) for index, row in enumerate(islice(rows, TITLE_ROWS)))
    return max(filter(None, headers), key=lambda each: each.known, default=None)


def _header(index: int, row: Row) -> Header | None:
    found: dict[str | None, int] = {}
    for place, cell in enumerate(row):
        # A heading can end in a hint, as in "Doğum Tarihi (GG.AA.YYYY)".
        heading = folded(str(cell)[:100].partition("(")[0])
        found.setdefault(_COLUMNS.get("".join(filter(str.isalpha, heading))), place)
    for parts in (["full"], ["first", "last"], ["name", "last"], ["name"], ["first"]):
        if all(part in found for part in parts):
            names = [found[part] for part in parts]
            return Header(index, row, names, found.get("email"), found.get("born"))
    return None
