"""The routes that show the terms and the privacy notice, and record who accepts them."""

from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel import (
    ADMIN,
    Bucket,
    Content,
    ErrorCode,
    Host,
    Snowflake,
    User,
    given,
    invalid,
    matching,
    route,
    timestamp,
)
from oyunhane.plugins.members.part import Part
from oyunhane.plugins.members.settings import Settings
from oyunhane.plugins.members.terms.documents import page_of, read_document
from oyunhane.plugins.members.terms.models import AgreementRow, DocumentRow

Name = Literal["terms", "privacy"]
Version = Annotated[str, matching("[0-9a-f]{12}", "a version of the document")]

NO_DOCUMENT = ErrorCode(404, "NOT_FOUND", "This site has no such document.")
READ = Bucket("members:documents", 100, 60)
OWN = "/v1/users/@me/agreements"


class DocumentQuery(Struct):
    """With no `version`, it is today's."""

    version: Version | None = None


class Acceptance(Struct):
    """The versions that the person was shown."""

    terms: Version | UnsetType = UNSET
    privacy: Version | UnsetType = UNSET


class Agreement(Struct):
    document: Name
    version: str
    accepted_at: str


class Agreements(Struct):
    """`due` has today's version of each document that the account has yet to accept."""

    accepted: list[Agreement]
    due: dict[str, str]


class Terms(Part):
    """Every version is stored, so that an acceptance can always be traced to its words."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._documents = {
            name: read_document(name, host.config_dir / file)
            for name in get_args(Name)
            if (file := getattr(settings, name))
        }
        self.versions: dict[str, str] = {
            name: each.version for name, each in self._documents.items()
        }

    def store_versions(self) -> None:
        for name, each in self._documents.items():
            row = DocumentRow.insert(name=name, version=each.version, html=each.html)
            row.on_conflict_ignore().execute(self._host.database)

    @route("GET", "/terms", READ, credential="none", etag=True, errors=[NO_DOCUMENT])
    def get_terms(self, query: DocumentQuery) -> Content:
        """The operator's terms, as a page."""
        return page_of("Terms", self._html("terms", query.version))

    @route("GET", "/privacy", READ, credential="none", etag=True, errors=[NO_DOCUMENT])
    def get_privacy(self, query: DocumentQuery) -> Content:
        """The operator's privacy notice, as a page."""
        return page_of("Privacy", self._html("privacy", query.version))

    @route("GET", OWN, READ)
    def get_own_agreements(self, user: User) -> Agreements:
        """What the caller has accepted, and has yet to."""
        return self._of(user.id)

    @route("POST", OWN, Bucket("members:agree", 10, 60))
    def agree(self, user: User, body: Acceptance) -> Agreements:
        """Accept the terms, the privacy notice or both."""
        versions, host = given(body), self._host
        for name, version in versions.items():
            if self._stored(name, version) is None:
                raise invalid(name, "This site has had no such version")
        own = {"user_id": user.id, "accepted_at": host.clock.now()}
        if rows := [{"name": name, "version": each, **own} for name, each in versions.items()]:
            AgreementRow.insert_many(rows).on_conflict_ignore().execute(host.database)
        return self._of(user.id)

    @route("GET", "/v1/admin/users/{user_id}/agreements", ADMIN, credential="admin", role="admin")
    def get_agreements(self, user_id: Snowflake) -> Agreements:
        """What an account has accepted, and has yet to."""
        return self._of(user_id)

    def export(self, user: User) -> dict[str, Any]:
        return {"agreements": self._of(user.id).accepted}

    def pass_on(self, user_id: str, heir_id: str) -> None:
        database = self._host.database
        accepted = AgreementRow.select().where(AgreementRow.user_id == user_id).dicts()
        if rows := [{**row, "user_id": heir_id} for row in accepted.execute(database)]:
            AgreementRow.insert_many(rows).on_conflict_ignore().execute(database)

    def forget(self, user_id: str) -> None:
        AgreementRow.delete().where(AgreementRow.user_id == user_id).execute(self._host.database)

    def _html(self, name: str, version: str | None) -> str:
        version = version or self.versions.get(name)
        html = self._stored(name, version) if version else None
        if html is None:
            raise NO_DOCUMENT()
        return html

    def _stored(self, name: str, version: str) -> str | None:
        rows = DocumentRow.select(DocumentRow.html).filter(name=name, version=version)
        html: str | None = rows.scalar(self._host.database)
        return html

    def _of(self, user_id: str) -> Agreements:
        rows = AgreementRow.select().where(AgreementRow.user_id == user_id)
        rows = rows.order_by(AgreementRow.accepted_at, AgreementRow.name)
        accepted = [
            Agreement(row.name, row.version, timestamp(row.accepted_at))
            for row in rows.execute(self._host.database)
        ]
        done = {(each.document, each.version) for each in accepted}
        return Agreements(accepted, dict(sorted(self.versions.items() - done)))
