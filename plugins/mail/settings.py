"""The `[plugins.mail]` section, and what each account chooses."""

import re
from email.headerregistry import Address
from email.policy import SMTP
from ipaddress import ip_address
from typing import Annotated, Literal

from msgspec import Meta, Struct

from oyunhane.kernel import matching

Security = Literal["starttls", "tls", "none"]

PORTS = {"none": 25, "tls": 465, "starttls": 587}
_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|[0-9A-Fa-f:]{2,39}", re.ASCII)

# smtplib sends a login in ASCII only.
LoginPart = Annotated[str, matching("[ -~]*")]


class UserSettings(Struct, frozen=True):
    preferred_language: Annotated[str, matching("[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,3}")] | None = (
        None
    )


class Settings(Struct, frozen=True):
    host: str = "localhost"
    port: Annotated[int, Meta(ge=1, le=65_535)] | None = None
    sender: Annotated[str, matching(r"[^\x00-\x1f\x7f-\x9f]+")] = "oyunhane@localhost"
    security: Security | None = None
    username: LoginPart = ""
    password: LoginPart = ""
    ca_file: str | None = None

    def __post_init__(self) -> None:
        if not _HOST.fullmatch(self.host):
            raise ValueError(f"host must be a name or an address, with no port, not {self.host!r}")
        _mailbox(self.sender)
        if bool(self.username) != bool(self.password):
            raise ValueError("give both username and password, or neither")
        if self.username and self.chosen_security == "none" and not _is_loopback(self.host):
            raise ValueError(
                f'security = "none" would send the password to {self.host} in the clear; '
                'use "starttls" or "tls"'
            )

    @property
    def chosen_security(self) -> Security:
        if self.security:
            return self.security
        if self.port == PORTS["tls"]:
            return "tls"
        return "none" if _is_loopback(self.host) else "starttls"

    @property
    def chosen_port(self) -> int:
        return self.port or PORTS[self.chosen_security]

    @property
    def sender_address(self) -> Address:
        return _mailbox(self.sender)


def _mailbox(sender: str) -> Address:
    try:
        header = SMTP.header_factory("From", sender)
        [address] = header.addresses
        valid = not header.defects and address.addr_spec.isascii()
    except Exception:  # The parser raises errors of several kinds on a broken address.
        valid = False
    if not valid:
        raise ValueError(
            f'sender must be like "games@example.com" or "Club <games@example.com>", not {sender!r}'
        )
    assert isinstance(address, Address)
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
