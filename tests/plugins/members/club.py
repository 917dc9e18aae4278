"""A club's lists as programs save them, and its staff at work."""

import csv
from base64 import b64encode
from datetime import date, timedelta
from io import BytesIO, StringIO

from openpyxl import Workbook

PLUGINS = {"enabled": ["chess", "admin"], "members": {}}
PIECE_BYTES = 48_000
FIRST = [
    "Ayşe",
    "Işıl",
    "İsmail",
    "Çağla",
    "Gökhan",
    "Şükrü",
    "Ömer",
    "Ülkü",
    "Barış",
    "Doğan",
    "Zeynep",
    "Ilgaz",
    "Nur",
    "Ali",
    "Can",
]
LAST = [
    "Yılmaz",
    "Işık",
    "İnce",
    "Öztürk",
    "Çelik",
    "Şahin",
    "Güneş",
    "Doğru",
    "Kaya",
    "Aydın",
    "Koç",
    "Kurt",
    "Ak",
    "Erdoğan",
    "Ünal",
]
LAST += ["Arslan", "Demir", "Taş", "Bulut", "Polat"]


def people(count):
    """Name, email and date of birth. The first 300 names differ, and every third has no email."""
    return [
        [
            f"{FIRST[number % 15]} {LAST[number // 15 % 20]}",
            f"uye{number}@example.com" if number % 3 else None,
            date(1950, 1, 13) + timedelta(number),
        ]
        for number in range(count)
    ]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows, arrange=None):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    if arrange:
        arrange(book)
    book.save(file)
    return file.getvalue()


def upload(staff, data):
    starts = range(0, len(data) or 1, PIECE_BYTES)
    for index, start in enumerate(starts):
        piece = b64encode(data[start : start + PIECE_BYTES]).decode()
        staff.put("/admin/members/upload", {"upload_id": "a", "index": index, "data": piece}).ok()
    return {"upload_id": "a", "pieces": len(starts)}


def send(staff, data, dry_run=False):
    sent = upload(staff, data.encode() if isinstance(data, str) else data)
    return staff.post("/admin/members/import", {**sent, "dry_run": dry_run})


def parsed(exported):
    return list(csv.DictReader(StringIO(exported.decode("utf-8-sig"), newline="")))


def exported(server):
    return parsed(server.admin.get("/admin/members/export").body)


def imported(server, name="Ayşe Işık", email=""):
    """The ID of a new member."""
    send(server.admin, as_csv([["Name", "Email"], [name, email]])).ok()
    return next(row["id"] for row in exported(server) if row["name"] == name)


def make_link(staff, user_id):
    return staff.post(f"/admin/users/{user_id}/sign-in-link")


def use(server, link):
    return server.stranger.post("/auth/link", {"token": link["token"]})
