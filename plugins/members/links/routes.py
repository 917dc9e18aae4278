"""The routes of sign-in links."""

from typing import Any

from oyunhane.kernel import (
    ADMIN,
    UNKNOWN_USER,
    Bucket,
    Host,
    Job,
    PartialUser,
    Request,
    SignedIn,
    Snowflake,
    User,
    route,
    timestamp,
)
from oyunhane.plugins.members.links.store import LIFE_MS, STAFF, UNKNOWN_LINK, Links
from oyunhane.plugins.members.links.wire import (
    DeviceLinkRequest,
    ImportedMember,
    ImportedMembers,
    LinkToken,
    MemberQuery,
    SignInLink,
)
from oyunhane.plugins.members.models import ImportedRow
from oyunhane.plugins.members.part import Part

# A whole club may scan its cards on one Wi-Fi, and no token can be guessed at any rate.
REDEEM = Bucket("members:link", 600, 60)
# Each try can cost a password's hash.
OWN_LINK = Bucket("members:device_link", 10, 300)


class LinkRoutes(Part):
    def __init__(self, host: Host, links: Links) -> None:
        self._host = host
        self._links = links

    @route(
        "POST",
        "/v1/admin/users/{user_id}/sign-in-link",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_USER],
    )
    def make_sign_in_link(
        self, user: User | None, user_id: Snowflake, request: Request
    ) -> SignInLink:
        """Make a link that signs the account in once, within 14 days. It ends any earlier."""
        account = self._host.accounts.get(user_id)
        if account is None:
            raise UNKNOWN_USER()
        return SignInLink.of(request, *self._links.make_as_staff(user, account))

    @route("POST", "/v1/users/@me/sign-in-link", OWN_LINK)
    def make_device_link(self, user: User, body: DeviceLinkRequest, request: Request) -> SignInLink:
        """Make a link for another device. It lasts 10 minutes, and ends with the caller's token."""
        accounts = self._host.accounts
        token_id = accounts.token_id(request.header("Authorization") or "")
        with accounts.confirmed(user, body.current_password):
            made = self._links.make_for_device(user, token_id)
        return SignInLink.of(request, *made)

    @route("POST", "/v1/auth/link/owner", REDEEM, credential="none", errors=[UNKNOWN_LINK])
    def get_link_owner(self, body: LinkToken) -> PartialUser:
        """Whom a link would sign in. This does not spend it."""
        return self._links.owner(body.token).partial()

    @route("POST", "/v1/auth/link", REDEEM, credential="none", errors=[UNKNOWN_LINK])
    def use_link(self, body: LinkToken, request: Request) -> SignedIn:
        """Spend a sign-in link, and get a token as a login does."""
        with self._links.spending(body.token) as account:
            return self._host.entrance.sign_in(account, request)

    @route("GET", "/v1/admin/members", ADMIN, credential="admin", role="admin")
    def list_imported(self, query: MemberQuery) -> ImportedMembers:
        """The imported members in order of ID, and whether each still needs a card."""
        host, row, found = self._host, ImportedRow, []
        rows = row.select(row.user_id).where(row.user_id > query.after).order_by(row.user_id)
        ids = list(rows.limit(query.limit).scalars(host.database))
        expiries = self._links.expiries(ids, STAFF)
        for user in host.accounts.get_many(ids).values():
            until = timestamp(expiries[user.id]) if user.id in expiries else None
            found.append(ImportedMember(user.partial(), bool(host.accounts.tokens(user.id)), until))
            host.clock.pause()
        return ImportedMembers(found)

    def jobs(self) -> list[Job]:
        return [Job(3600, self._links.prune, one_node=True)]

    def export(self, user: User) -> dict[str, Any]:
        links = [
            {"kind": kind, "expires_at": timestamp(at)}
            for kind in LIFE_MS
            for at in self._links.expiries([user.id], kind).values()
        ]
        return {"sign_in_links": links}

    def forget(self, user_id: str) -> None:
        self._links.void(user_id)
