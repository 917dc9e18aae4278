"""The two export routes."""

from oyunhane.kernel import ADMIN, UNKNOWN_USER, Bucket, Host, Snowflake, User, route, streamed
from oyunhane.plugins.accountdata.export import AccountExport, export


class ExportRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host

    @streamed
    @route("GET", "/v1/users/@me/export", Bucket("user:export", 5, 600))
    def export_me(self, user: User) -> AccountExport:
        """All that the kernel and each plugin hold of the caller.

        It is sent in chunks, and a failure on the way closes the connection before the last.
        """
        return export(self._host, user)

    @streamed
    @route(
        "GET",
        "/v1/admin/users/{user_id}/export",
        ADMIN,
        credential="admin",
        role="admin",
        errors=[UNKNOWN_USER],
    )
    def export_user(self, user_id: Snowflake) -> AccountExport:
        """What the account's owner would get from their own export."""
        user = self._host.accounts.get(user_id)
        if user is None:
            raise UNKNOWN_USER()
        return export(self._host, user)
