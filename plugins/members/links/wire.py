"""What the routes of sign-in links take and give."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import ApiError, PartialUser, PasswordAttempt, Request, Snowflake, timestamp
from oyunhane.plugins.members.extra import from_extra


class SignInLink(Struct):
    """`qr` has the QR code's rows, with 1 for dark. It is null without the `members` extra."""

    url: str
    token: str
    expires_at: str
    qr: list[str] | None

    @classmethod
    def of(cls, request: Request, token: str, expires_at: int) -> "SignInLink":
        url = f"{_site(request)}/#/link/{token}"
        return cls(url, token, timestamp(expires_at), _qr_code(url))


class LinkToken(Struct):
    token: Annotated[str, Meta(max_length=256)]


class DeviceLinkRequest(Struct):
    current_password: PasswordAttempt = ""


class MemberQuery(Struct):
    after: Snowflake = "0"
    limit: Annotated[int, Meta(ge=1, le=1000)] = 1000


class ImportedMember(Struct):
    """`link_until` is when their link from staff expires, if they have one."""

    user: PartialUser
    signed_in: bool
    link_until: str | None


class ImportedMembers(Struct):
    members: list[ImportedMember]


def _site(request: Request) -> str:
    """A proxy may have ended TLS without saying so, and a printed code cannot be mended."""
    secure = request.base_url.replace("http://", "https://", 1)
    return secure if request.header("Origin") == secure else request.base_url


def _qr_code(url: str) -> list[str] | None:
    with suppress(ApiError), from_extra():
        import segno

        return ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return None
