"""Making the accounts of a list, and writing the members out again."""

import re
from collections.abc import Callable, Iterator, Sequence
from unicodedata import normalize

import peewee
from msgspec import Struct

from oyunhane.kernel import ApiError, Host, User
from oyunhane.plugins.kits.spreadsheets import guarded, write_csv
from oyunhane.plugins.members.approval.models import JoinRequestRow
from oyunhane.plugins.members.lists.faults import fault
from oyunhane.plugins.members.lists.matching import SLICE, imported_rows, match
from oyunhane.plugins.members.lists.people import Person, identity
from oyunhane.plugins.members.lists.reader import read_list
from oyunhane.plugins.members.models import ImportedRow


class Plan(Struct, frozen=True):
    """What a list comes to. `matched` has the account's ID for each row that has one already."""

    source: str
    people: list[Person]
    matched: dict[int, str]

    @property
    def new(self) -> list[Person]:
        return [person for person in self.people if person.row not in self.matched]


def plan_import(host: Host, data: bytes) -> Plan:
    """Raises for the first fault, and changes nothing."""
    read = read_list(host, data)
    plan = Plan(read.source, read.people, match(host, read.people))
    for person in plan.new:
        try:
            if person.date_of_birth:
                host.gather("check_date_of_birth", date_of_birth=person.date_of_birth)
        except ApiError as refusal:
            raise fault("list_refused_date", person.row, refusal.message) from None
        host.clock.pause()
    return plan


def carry_out(host: Host, plan: Plan, rest: Callable[[], object]) -> None:
    """One transaction for them all would hold up every table, so this rests between slices.

    Each account is stored with its `ImportedRow`, so an import that is cut short can be repeated.
    """
    noted = {user_id for user_id, _, _ in imported_rows(host)}
    people = [each for each in plan.people if plan.matched.get(each.row) not in noted]
    for some in peewee.chunked(people, SLICE):
        users = {each.row: _account(host, each) for each in some if each.row not in plan.matched}
        ids = [plan.matched.get(each.row) or users[each.row].id for each in some]
        try:
            with host.database.atomic():
                host.accounts.insert(users.values())
                _note(host, some, ids)
                _admit(host, [plan.matched[each.row] for each in some if each.row not in users])
        except peewee.IntegrityError:
            raise fault("list_overtaken", some[0].row) from None
        rest()


def members(host: Host) -> Iterator[User]:
    """Those who were imported, and every other verified account that is in. Newest first."""
    imported, before = {user_id for user_id, _, _ in imported_rows(host)}, None
    asked = JoinRequestRow.select(JoinRequestRow.user_id).where(JoinRequestRow.state != "admitted")
    outside = set(map(str, asked.scalars(host.database)))
    while page := host.accounts.search("", before, SLICE):
        yield from (u for u in page if u.id in imported or (u.verified and u.id not in outside))
        before = page[-1].id
        host.clock.pause()


def export_csv(host: Host) -> bytes:
    rows = [
        [u.id, guarded(u.global_name or u.username), guarded(u.email or ""), u.date_of_birth or ""]
        for u in members(host)
    ]
    return write_csv([["id", "name", "email", "date_of_birth"], *reversed(rows)]).encode()


def _account(host: Host, person: Person) -> User:
    letters = normalize("NFKD", person.name.replace("\u0131", "i"))
    return User(
        id=host.node.new_id(),
        username=re.sub(r"\W", "", letters, flags=re.ASCII)[:32] or "member",
        discriminator=f"{host.rng.randint(1, 9999):04}",
        created_at=host.clock.now(),
        global_name=person.name,
        email=person.email,
        verified=True,
        date_of_birth=person.date_of_birth,
    )


def _note(host: Host, people: Sequence[Person], ids: Sequence[str]) -> None:
    rows = [
        (user_id, identity(each.name, each.date_of_birth), each.email or "", host.clock.now())
        for each, user_id in zip(people, ids, strict=True)
    ]
    row = ImportedRow
    host.database.execute(
        row.insert_many(rows, [row.user_id, row.identity, row.email, row.imported_at])
    )


def _admit(host: Host, user_ids: Sequence[str]) -> None:
    """A listed member may have asked to join before the list came."""
    row = JoinRequestRow
    outside = row.user_id.in_(list(map(int, user_ids))), row.state != "admitted"
    row.update(state="admitted", since=host.clock.now()).where(*outside).execute(host.database)
