"""The hooks through which other plugins work with staff."""

from collections.abc import Mapping

from oyunhane.kernel import User, hookspec


class AdminHooks:
    @hookspec
    def sanction_changed(self, user_id: str) -> None:
        """An account was suspended or muted, or that was lifted. Called once, on one node.

        It is not called when a sanction runs out.
        """

    @hookspec
    def role_changed(self, user_id: str) -> None:
        """An account's role is changing. This is in that transaction, so only use the database."""

    @hookspec
    def reported_message(self, user: User, message_id: str) -> Mapping[str, str] | None:
        """A message that this account can read, as `author_id`, `content` and `timestamp`."""
