"""What each part of the plugin can add to it."""

from collections.abc import Iterable
from typing import Any

from oyunhane.kernel import Job, User


class Part:
    """A plugin has one object with hooks, so `Members` gathers these from its parts.

    A part may declare routes too.
    """

    def jobs(self) -> Iterable[Job]:
        return ()

    def export(self, user: User) -> dict[str, Any]:
        """All that this part holds of an account, under keys of its own."""
        return {}

    def forget(self, user_id: str) -> None:
        """The account was deleted."""
