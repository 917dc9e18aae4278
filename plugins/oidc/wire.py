"""The bodies of the routes."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import PasswordAttempt, Registration

Short = Annotated[str, Meta(max_length=512)]
Code = Annotated[str, Meta(max_length=4096)]


class ListedProvider(Struct):
    id: str
    name: str


class ProviderList(Struct):
    providers: list[ListedProvider]


class Departure(Struct):
    """Keep `secret` in the browser, and send that browser to `url`."""

    url: str
    secret: str


class Callback(Struct, omit_defaults=True):
    """What a provider sends the browser back with."""

    state: Short = ""
    code: Code = ""
    iss: Short | None = None
    error: Short | None = None


class Arrival(Struct):
    secret: Short
    state: Short
    code: Code
    iss: Short | None = None


class ProvenIdentity(Struct):
    """`known` says whether an account has it. `name` is one to suggest for a new account."""

    ticket: str
    known: bool
    label: str
    name: str


class Ticket(Struct):
    ticket: Short


class NewAccount(Ticket):
    account: Registration


class NewIdentity(Ticket):
    current_password: PasswordAttempt = ""
