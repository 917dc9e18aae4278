"""An account as a value, and the forms that others see of it."""

from datetime import date
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from oyunhane.kernel.decoding import matching
from oyunhane.kernel.names import is_blank

Username = Annotated[
    str,
    matching(
        "[A-Za-z0-9_]{1,32}",
        "1 to 32 of A-Z, a-z, 0-9 and _; other letters, such as ş, can go in global_name",
    ),
]
GlobalName = Annotated[
    str, matching(r"[^\x00-\x1f\x7f-\x9f]{0,32}", "at most 32 characters on one line")
]
Password = Annotated[str, Meta(min_length=8, max_length=256)]
_ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
Email = Annotated[
    str,
    # "=?" would begin an encoded word, which mail software can turn into any text at all.
    matching(
        rf"(?!.*=\?) *{_ATOM}(?:\.{_ATOM})*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)* *",
        "an email address in ASCII, such as ayse@example.com",
    ),
    Meta(max_length=254),
]


class _Marks(Struct, frozen=True, kw_only=True):
    """`engine` is in this base so that it is given by keyword, and all else by position."""

    engine: bool | UnsetType = UNSET


class PartialUser(_Marks, frozen=True):
    """What anyone may know of an account. Only an engine account has `engine`."""

    id: str
    username: str
    discriminator: str
    global_name: str | None
    avatar: str | None
    avatar_color: int | None
    flags: int


class User(Struct, frozen=True, omit_defaults=True):
    """The stored account. `settings` holds only what its owner has set.

    `credentials_version` rises with each change of the email or the password.
    """

    id: str
    username: str
    discriminator: str
    created_at: int
    global_name: str | None = None
    email: str | None = None
    verified: bool = False
    account_limited: bool = False
    date_of_birth: date | None = None
    settings: dict[str, Any] = {}
    credentials_version: int = 0
    engine: bool = False

    def partial(self) -> PartialUser:
        names = (self.id, self.username, self.discriminator, self.global_name)
        return PartialUser(*names, None, None, 0, engine=self.engine or UNSET)


class OwnUser(PartialUser, frozen=True):
    """An account as its owner and an admin see it."""

    email: str | None
    verified: bool
    account_limited: bool
    date_of_birth: date | None

    @classmethod
    def of(cls, user: User) -> "OwnUser":
        names = (user.id, user.username, user.discriminator, user.global_name)
        private = (user.email, user.verified, user.account_limited, user.date_of_birth)
        return cls(*names, None, None, 0, *private, engine=user.engine or UNSET)


def name_or_none(global_name: str | None) -> str | None:
    return None if is_blank(global_name or "") else global_name


def normal_email(email: str) -> str:
    return email.strip().lower()
