from collections.abc import Iterable

from oyunhane.kernel import hookspec
from oyunhane.plugins.kits.notices import Notice


class NotificationHooks:
    @hookspec
    def notices(self) -> Iterable[Notice] | None:
        """The kinds of notification that this plugin sends."""

    @hookspec
    def site_contact(self) -> str | None:
        """The operator's email address, to which a push service may write."""
