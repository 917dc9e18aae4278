"""The hook through which other plugins take part in matching. docs/lobby.md has the long form."""

from collections.abc import Collection

from oyunhane.kernel import hookspec


class LobbyHooks:
    @hookspec
    def avoided_accounts(self, user_id: str) -> Collection[str] | None:
        """The accounts that this one must not be matched with. It holds in both directions."""
