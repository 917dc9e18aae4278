"""The staff's import and export.

A request's body is small, so a file comes in pieces, which wait in scratch.
"""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct

from oyunhane.kernel import (
    ADMIN,
    FEATURE_DISABLED,
    Bucket,
    Content,
    ErrorCode,
    Host,
    User,
    route,
    timestamp,
)
from oyunhane.plugins.members.approval.news import StaffNews
from oyunhane.plugins.members.audit import audit
from oyunhane.plugins.members.lists.faults import FAULTY_LIST, MAX_BYTES
from oyunhane.plugins.members.lists.importing import carry_out, export_csv, plan_import
from oyunhane.plugins.members.models import ImportedRow
from oyunhane.plugins.members.part import Part

PIECE_BYTES = 48_000
MAX_PIECES = MAX_BYTES // PIECE_BYTES + 1
UPLOAD_MS = 30 * 60_000

UPLOAD = Bucket("members:upload", 2 * MAX_PIECES, 30, alone=True)
IMPORT = Bucket("members:import", 20, 60)
UNKNOWN_UPLOAD = ErrorCode(404, "UNKNOWN_UPLOAD", "A piece is missing. Send the file again.")

UploadId = Annotated[str, Meta(min_length=1, max_length=64)]


class Piece(Struct):
    """`upload_id` is the caller's own name for the file, and `index` counts from 0."""

    upload_id: UploadId
    index: Annotated[int, Meta(ge=0, lt=MAX_PIECES)]
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]


class Import(Struct):
    upload_id: UploadId
    pieces: Annotated[int, Meta(ge=1, le=MAX_PIECES)]
    dry_run: bool = False


class ListedPerson(Struct):
    row: int
    name: str
    email: str | None
    date_of_birth: date | None
    new: bool


class ImportedList(Struct):
    """`source` is the sheet that was read, or the encoding of a CSV."""

    source: str
    people: list[ListedPerson]


class Lists(Part):
    def __init__(self, host: Host) -> None:
        self._host = host

    @route("PUT", "/v1/admin/members/upload", UPLOAD, credential="admin", role="admin")
    def upload_piece(self, user: User | None, body: Piece) -> None:
        """Send a piece of a CSV or xlsx. Each caller has one upload, which lasts 30 minutes."""
        self._host.scratch.put(_key(user, body.index), body, UPLOAD_MS)
        audit(self._host, user, None)

    @route(
        "POST",
        "/v1/admin/members/import",
        IMPORT,
        credential="admin",
        role="admin",
        errors=[FAULTY_LIST, UNKNOWN_UPLOAD, FEATURE_DISABLED],
    )
    def import_members(self, user: User | None, body: Import) -> ImportedList:
        """Make an account for each new person in the upload. A `dry_run` only reads it."""
        host, keys = self._host, [_key(user, index) for index in range(body.pieces)]
        plan = plan_import(host, b"".join([self._piece(key, body.upload_id) for key in keys]))
        if body.dry_run:
            audit(host, user, None)
        else:
            carry_out(host, plan, host.clock.pause)
            audit(host, user, "members_imported", count=len(plan.new))
            StaffNews(host).queue_changed()  # The list may have had someone who waited.
            for key in keys:
                host.scratch.put(key, None)
        people = [
            ListedPerson(p.row, p.name, p.email, p.date_of_birth, p.row not in plan.matched)
            for p in plan.people
        ]
        return ImportedList(plan.source, people)

    @route("GET", "/v1/admin/members/export", ADMIN, credential="admin", role="admin")
    def export_members(self, user: User | None) -> Content:
        """The imported and the verified accounts, as CSV."""
        audit(self._host, user, "members_exported")
        headers = {"Content-Disposition": 'attachment; filename="members.csv"'}
        return Content("text/csv; charset=utf-8", export_csv(self._host), headers)

    def export(self, user: User) -> dict[str, Any]:
        row = ImportedRow.select().where(ImportedRow.user_id == user.id).first(self._host.database)
        if row is None:
            return {"imported": None}
        name, _, born = row.identity.rpartition("|")
        listed = {"name": name, "email": row.email or None, "date_of_birth": born or None}
        return {"imported": {**listed, "at": timestamp(row.imported_at)}}

    def forget(self, user_id: str) -> None:
        ImportedRow.delete().where(ImportedRow.user_id == user_id).execute(self._host.database)

    def _piece(self, key: str, upload_id: str) -> bytes:
        piece = self._host.scratch.get(key, Piece)
        if piece is None or piece.upload_id != upload_id:
            raise UNKNOWN_UPLOAD()
        self._host.clock.pause()
        return piece.data


def _key(user: User | None, index: int) -> str:
    return f"members:upload:{user.id if user else 'key'}:{index}"
