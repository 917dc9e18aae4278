"""The plugin's hooks."""

from datetime import date
from importlib.util import find_spec
from typing import Any

from oyunhane.kernel import Host, Job, PartialUser, User, WayIn, hookimpl
from oyunhane.kernel.guilds import InviteObject
from oyunhane.plugins.kits.notices import Notice
from oyunhane.plugins.members.approval.door import Door
from oyunhane.plugins.members.approval.news import ASKED
from oyunhane.plugins.members.approval.routes import JoinRoutes
from oyunhane.plugins.members.approval.wire import QUEUE_UPDATE, QueueLength
from oyunhane.plugins.members.joining import ACCOUNT_JOINED, Joins
from oyunhane.plugins.members.links.routes import LinkRoutes
from oyunhane.plugins.members.links.store import Links
from oyunhane.plugins.members.lists.routes import Lists
from oyunhane.plugins.members.part import Part
from oyunhane.plugins.members.passkeys.service import Passkeys
from oyunhane.plugins.members.settings import Settings
from oyunhane.plugins.members.terms.age import check_age
from oyunhane.plugins.members.terms.agreements import Terms


class Members:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._registration, self._clock = host.registration, host.clock
        self._min_age = settings.min_age
        self._contact = settings.contact and settings.contact.strip()
        self._door = Door(host)
        self._passkeys = Passkeys(host)
        self._terms = Terms(host, settings)
        self._links = Links(host)
        self._parts: list[Part] = [
            self._door,
            JoinRoutes(host, self._door),
            self._passkeys,
            self._terms,
            Lists(host),
            LinkRoutes(host, self._links),
            Joins(host),
        ]

    @hookimpl
    def routes(self) -> list[object]:
        return [*self._parts]

    @hookimpl
    def jobs(self) -> list[Job]:
        return [job for part in self._parts for job in part.jobs()]

    @hookimpl
    def ways_in(self, user: User) -> list[WayIn]:
        return self._passkeys.ways_in(user)

    @hookimpl
    def export_account(self, user: User) -> dict[str, Any]:
        return {key: held for part in self._parts for key, held in part.export(user).items()}

    @hookimpl
    def account_deleted(self, user_id: str) -> None:
        for part in self._parts:
            part.forget(user_id)

    @hookimpl
    def accounts_joining(self, kept_id: str, gone_id: str) -> None:
        self._terms.pass_on(gone_id, kept_id)

    @hookimpl(optionalhook=True)
    def role_changed(self, user_id: str) -> None:
        self._links.void(user_id)

    @hookimpl
    def dispatches(self) -> dict[str, type]:
        return {QUEUE_UPDATE: QueueLength, ACCOUNT_JOINED: PartialUser}

    @hookimpl(optionalhook=True)
    def notices(self) -> list[Notice]:
        return [ASKED] if self._registration == "approval" else []

    @hookimpl(optionalhook=True)
    def page_config(self) -> dict[str, Any]:
        return {
            "registration": self._registration,
            "documents": self._terms.versions,
            "contact": self._contact,
            "min_age": self._min_age,
            "passkeys": bool(find_spec("webauthn")),
        }

    @hookimpl(optionalhook=True)
    def site_contact(self) -> str | None:
        return self._contact

    @hookimpl
    def started(self) -> None:
        self._terms.store_versions()

    @hookimpl
    def check_registration(self, address: str, invite: InviteObject | None) -> None:
        self._door.check_registration(address, invite)

    @hookimpl
    def check_date_of_birth(self, date_of_birth: date) -> None:
        check_age(date_of_birth, self._min_age, self._clock.now())

    @hookimpl
    def registering(self, user: User, invite: InviteObject | None) -> None:
        self._door.registering(user, invite)

    @hookimpl
    def registered(self) -> None:
        self._door.registered()

    @hookimpl
    def check_access(self, user: User, action: str) -> None:
        self._door.check_access(user.id, action)

    @hookimpl
    def check_seat(self, user: User) -> None:
        self._door.check_access(user.id, "seat")

    @hookimpl
    def keeps_guest(self, user: User) -> bool:
        return self._door.has_asked(user.id)
