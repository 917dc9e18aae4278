"""A list gives the same people however it was saved, or a refusal that names the row."""

from datetime import date, datetime
from random import Random

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.plugins.members.club import PLUGINS, as_csv, as_xlsx, people, send
from tests.support.world import World

HEADER = ["Ad Soyad", "E-posta", "Doğum Tarihi"]
ROWS = [["Ayşe Işık", "ayse@example.com", "12.03.1954"], ["İsmail Çağlar", "", "25.11.1961"]]
READ = [("Ayşe Işık", "ayse@example.com", "1954-03-12"), ("İsmail Çağlar", None, "1961-11-25")]


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    with World(tmp_path_factory.mktemp("lists"), {"plugins": PLUGINS}) as world:
        yield lambda data: send(world.admin, data, dry_run=True)


def read(reply):
    return [(each["name"], each["email"], each["date_of_birth"]) for each in reply.ok()["people"]]


def refusal(reply):
    body = reply.ok(400)
    assert body["row"] is None or body["message"].startswith(f"row {body['row']}: ")
    return body["reason"], body["row"]


def dated(*dates):
    return [HEADER, *([*row[:2], born] for row, born in zip(ROWS, dates, strict=True))]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1254"])
def test_any_separator_and_encoding_with_titles_and_empty_rows(preview, separator, encoding):
    rows = [["Kulüp; üye listesi, 2024"], [], HEADER, ROWS[0], ["", "", ""], ROWS[1], ["Toplam: 2"]]
    reply = preview(as_csv(rows, separator, encoding))
    assert read(reply) == READ
    assert [each["row"] for each in reply.json["people"]] == [4, 6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1254"])
def test_a_list_of_any_length_keeps_its_letters(preview, encoding):
    rng, names = Random(1), [name for name, _, _ in people(300)]
    for count in [1] * 20 + [2, 3, 5, 8, 30, 300]:
        some = rng.sample(names, count)
        reply = preview("\r\n".join(["Name", *some]).encode(encoding))
        assert [name for name, _, _ in read(reply)] == some


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["AD SOYAD", "E-POSTA", "DOĞUM TARİHİ"],
            ["Ayşe Işık", "AYSE@EXAMPLE.COM", "12.3.1954"],
            ROWS[1],
        ],
        [["Name", "Email", "Date of birth"], *ROWS],
        [
            ["", " Adı  Soyadı: ", "Eposta", "Dogum tarihi (gg.aa.yyyy)"],
            *(["", *row] for row in ROWS),
        ],
        [
            ["No", "Soyad", "Doğum Tarihi", "Ad", "Not", "E-posta"],
            [1, "Işık\xa0", "12.03.1954", " Ayşe", "iki\nsatır", "ayse@example.com "],
            [2, "C\u0327ag\u0306lar", "25.11.1961", "İsmail", "", "-"],
            [3],
        ],
        [HEADER, ROWS[0], HEADER, ROWS[1]],
        dated("1954-03-12", "1961-11-25 00:00:00"),
        dated("12/03/1954", "25/11/1961"),
        dated("3/12/54", "11/25/61"),
        dated(19795, 22610.0),
        dated("12 MART 1954", "November 25th, 1961"),
        dated(date(1954, 3, 12), datetime(1961, 11, 25)),
    ],
)
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_headings_and_dates_as_people_write_them(preview, rows, save):
    assert read(preview(save(rows))) == READ


def test_an_email_in_turkish_capitals_is_the_same_email(preview):
    assert read(preview("Ad,E-posta\nALİ,ALİ.ISIK@GMAİL.COM")) == [
        ("ALİ", "ali.isik@gmail.com", None)
    ]


def test_a_surname_under_a_heading_like_the_names_is_not_passed_over(preview):
    assert read(preview("Üye Adı;Üye Soyadı\nAyşe;Işık")) == [("Ayşe Işık", None, None)]


def test_a_single_column_is_not_split_at_a_comma(preview):
    assert read(preview("Name\nIşık, Ayşe\n")) == [("Işık, Ayşe", None, None)]


def test_a_workbook_from_a_mac_has_a_summary_first_and_counts_from_1904(preview):
    def arrange(book):
        book.epoch = CALENDAR_MAC_1904
        book.create_sheet("Export Summary", 0).append(["This document was exported from Numbers."])

    assert read(preview(as_xlsx(dated(date(1954, 3, 12), 22610 - 1462), arrange))) == READ


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        (["", "can@example.com", ""], "list_no_name"),
        (["A" * 33, "", ""], "list_long_name"),
        (["Ay?e I??k", "", ""], "list_garbled_name"),
        (["Can", "can at example.com", ""], "list_bad_email"),
        (["Can", "", "31.02.1960"], "list_bad_date"),
        (["Can", "", 1960], "list_bad_date"),
        (["Can", "", "01.01.2999"], "list_bad_date"),
        (["Can", "", "dün"], "list_bad_date"),
        (["Can", "", "03/04/1960"], "list_ambiguous_date"),
        (["Can", "AYSE@example.com", ""], "list_same_email"),
        (["İSMAİL ÇAĞLAR", "", "1961-11-25"], "list_same_person"),
        (["AYŞE IŞIK", "", "12.03.1954"], "list_same_person"),
    ],
)
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_a_faulty_row_is_named_as_the_spreadsheet_shows_it(preview, save, last, reason):
    rows = [[], ["Üyeler\n2024"], HEADER, *ROWS, [], last]
    assert refusal(preview(save(rows))) == (reason, 7)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", ("list_no_header", None)),
        ("Telefon,Adres\n1,2", ("list_no_header", None)),
        ("Name\nAl\0i\n", ("list_unreadable", None)),
        ("Name\n\n", ("list_empty", None)),
        ('Name,Not\nAli,\n"Can,\nNur,\n', ("list_quotes", 3)),
        ("Name,Not\nIşık, Ayşe,yeni\n", ("list_extra_cells", 2)),
        (as_csv(dated("25/03/1954", "11/25/1961")), ("list_mixed_dates", 3)),
        ("Name\nAli\nИван\n".encode("cp1251"), ("list_garbled_name", 3)),
        ("Name\nAyşe\n".encode() + b"G\xfcl\n", ("list_garbled_name", 2)),
        (as_xlsx([HEADER, *ROWS])[:-200], ("list_unreadable", None)),
        (b"\x89PNG\r\n\x1a\n\0\x81\x8d\x90\xd8\xd8\xd8\xd8\xff", ("list_unreadable", None)),
        ("Name\n" + "".join(f"Üye {n}\n" for n in range(10_001)), ("list_too_long", None)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_malformed_file_is_refused_with_its_cause(preview, data, expected):
    assert refusal(preview(data)) == expected
