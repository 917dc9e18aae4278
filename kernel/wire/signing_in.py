"""What a newcomer sends, and what every way of signing in answers."""

from datetime import date
from typing import Any

from msgspec import Struct

from oyunhane.kernel.accounts.user import Email, GlobalName, OwnUser, Password, Username
from oyunhane.kernel.errors import ErrorCode
from oyunhane.kernel.guilds.guild import InviteCode

REGISTRATION_CLOSED = ErrorCode(403, "REGISTRATION_CLOSED", "This server takes no new accounts.")


class Registration(Struct):
    """An email is unique whatever its case. Composed and decomposed Unicode make one password."""

    username: Username
    email: Email | None = None
    password: Password | None = None
    global_name: GlobalName | None = None
    date_of_birth: date | None = None
    invite_code: InviteCode | None = None
    settings: dict[str, Any] = {}
    engine: bool = False


class SignedIn(Struct):
    token: str
    user_id: str
    user: OwnUser
