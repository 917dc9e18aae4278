"""User settings, whose fields the plugins declare."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.decoding import convert


class UserSettings:
    """What was set for a plugin that is now disabled stays stored, and is not shown."""

    def __init__(self, kinds: Iterable[type[msgspec.Struct]]) -> None:
        self.kinds = list(kinds)

    def of(self, user: User) -> dict[str, Any]:
        return self._checked(user.settings)

    def changed(self, user: User, changes: dict[str, Any]) -> User:
        return replace(user, settings=self.merged(user.settings, changes))

    def merged(self, stored: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        """What to store. Changes that no enabled plugin declares are left out."""
        checked = self._checked({**stored, **changes})
        return {**stored, **{name: value for name, value in checked.items() if name in changes}}

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        typed = (msgspec.to_builtins(convert(values, kind)) for kind in self.kinds)
        return {name: value for fields in typed for name, value in fields.items()}
