"""Which of a list's people have an account already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from peewee import chunked

from oyunhane.kernel import Host
from oyunhane.plugins.kits.rows import read_in_slices
from oyunhane.plugins.members.lists.faults import fault
from oyunhane.plugins.members.lists.people import Person, identity
from oyunhane.plugins.members.models import ImportedRow

SLICE = 200


def imported_rows(host: Host) -> Iterator[tuple[str, str, str]]:
    """The account's ID, the identity and the email of each, with pauses."""
    row = ImportedRow
    return read_in_slices(host, row.select(row.user_id, row.identity, row.email), row.user_id)


def match(host: Host, people: Sequence[Person]) -> dict[int, str]:
    """Account IDs by row. Raises for rows that match each other, or might match anyone."""
    _refuse_repeats(host, people)
    by_email, by_identity = dict[str, str](), defaultdict[str, dict[str, str]](dict)
    for user_id, who, email in imported_rows(host):
        by_email[email] = user_id
        by_identity[who][user_id] = email
    matched, rows = dict[int, str](), dict[str, int]()

    def take(person: Person, user_id: str) -> None:
        if rows.setdefault(user_id, person.row) != person.row:
            raise fault("list_same_person", person.row, person.name, rows[user_id])
        matched[person.row] = user_id

    for some in chunked(people, SLICE):
        owners = host.accounts.by_emails(each.email for each in some if each.email)
        for person in some:
            if person.email and person.email in by_email:
                take(person, by_email[person.email])
            elif person.email and (owner := owners.get(person.email)):
                # Anyone can register with any email, so it alone does not say whose account it is.
                if not owner.verified and owner.id not in by_identity[_identity(person)]:
                    raise fault("list_unverified_email", person.row, person.email)
                take(person, owner.id)
        host.clock.pause()
    for person in people:
        if person.row not in matched:
            found = [
                user_id
                for user_id, email in by_identity[_identity(person)].items()
                # A name alone does not make one person of two with different emails.
                if not (email and person.email) or (person.date_of_birth and user_id not in rows)
            ]
            if len(found) > 1:
                raise fault("list_namesakes", person.row, person.name)
            if found:
                take(person, found[0])
        host.clock.pause()
    return matched


def _refuse_repeats(host: Host, people: Sequence[Person]) -> None:
    """Namesakes are told apart by their dates of birth, or by an email for each."""
    emails, identities = dict[str, Person](), dict[str, Person]()
    for person in people:
        if person.email and (other := emails.setdefault(person.email, person)) is not person:
            raise fault("list_same_email", person.row, person.email, other.row)
        other = identities.setdefault(_identity(person), person)
        if other is not person and not (person.email and other.email):
            raise fault("list_same_person", person.row, person.name, other.row)
        host.clock.pause()


def _identity(person: Person) -> str:
    return identity(person.name, person.date_of_birth)
