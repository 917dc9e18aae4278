"""The hook through which other plugins keep what they hold of an account that is joined."""

from oyunhane.kernel import hookspec


class MemberHooks:
    @hookspec
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        """Two accounts are one person's. Give `kept_id` what must outlast `gone_id`.

        That one has no games, and is deleted next. If this raises, staff can try again.
        """
