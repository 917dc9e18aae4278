"""The plugin's hooks."""

from typing import Any

from oyunhane.kernel import Host, Job, User, hookimpl
from oyunhane.plugins.members.part import Part
from oyunhane.plugins.members.settings import Settings


class Members:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._parts: list[Part] = []

    @hookimpl
    def routes(self) -> list[object]:
        return [each for part in self._parts for each in part.routes()]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [job for part in self._parts for job in part.jobs()]

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {key: held for part in self._parts for key, held in part.export(user).items()}

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        for part in self._parts:
            part.forget(user_id)
