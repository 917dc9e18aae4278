"""Declaring and sending notifications. docs/notifications.md has the long form."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct

from oyunhane.kernel import Host, User
from oyunhane.plugins.kits.people import name_of
from oyunhane.plugins.kits.words import Word


class Notice(Struct, frozen=True):
    """One kind of notification, whose key is that of its `text`.

    Notices with the same `switch` are turned off together. A push is out of date after `seconds`.
    One about a game or tournament that the reader is `playing` in passes through quiet hours.
    Only staff are shown the switch of one that is `for_staff`.
    """

    text: Word
    switch: Word
    seconds: int = 86_400
    playing: bool = False
    for_staff: bool = False


def words_of(notices: Iterable[Notice]) -> list[Word]:
    """For the hook `own_words`."""
    return list(dict.fromkeys(word for each in notices for word in (each.text, each.switch)))


def notify(
    host: Host,
    user_ids: Collection[str],
    notice: Notice,
    link: str,
    values: Mapping[str, Any] | None = None,
    *,
    until: int | None = None,
    sender_id: str | None = None,
) -> None:
    """On a site without notifications this does nothing, and neither does `withdraw`."""
    if service := host.service("notifications"):
        key = notice.text.key
        service.notify(user_ids, key, values or {}, link, until=until, sender_id=sender_id)


def notify_from(
    host: Host, user_ids: Collection[str], notice: Notice, link: str, sender: User
) -> None:
    """For a text with the sender's `{name}`. It is deleted with their account."""
    notify(host, user_ids, notice, link, {"name": name_of(sender)}, sender_id=sender.id)


def withdraw(host: Host, user_ids: Collection[str], notice: Notice, link: str) -> None:
    if service := host.service("notifications"):
        service.withdraw(user_ids, notice.text.key, link)


def table_link(channel_id: str, slot: str) -> str:
    return f"/#/room/{channel_id}/{slot}"
