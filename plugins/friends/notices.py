"""What the plugin sends through `notifications`, where there is such a service."""

from collections.abc import Collection
from functools import partial

from oyunhane.kernel import Host, User
from oyunhane.plugins.kits.notices import Notice
from oyunhane.plugins.kits.people import name_of
from oyunhane.plugins.kits.words import Word

_word = partial(Word, "friends")

REQUEST = Notice(
    _word("friend.request", "{name} wants to be your friend.", "{name} arkadaşın olmak istiyor."),
    _word("switch.requests", "Friend requests", "Arkadaşlık istekleri"),
)
CHALLENGE = Notice(
    _word("friend.challenge", "{name} invites you to a game.", "{name} seni oyuna çağırıyor."),
    _word("switch.challenges", "A friend’s invitation to a game", "Bir arkadaşın oyun daveti"),
    seconds=600,
)
ONE_MORE = Notice(
    _word("friend.one_more", "{name}’s table needs one more.", "{name} masasına bir kişi arıyor."),
    _word(
        "switch.one_more", "A friend’s table that needs one more", "Bir kişisi eksik arkadaş masası"
    ),
    seconds=300,
)
NOTICES = [REQUEST, CHALLENGE, ONE_MORE]


def table_link(channel_id: str, slot: str) -> str:
    return f"/#/room/{channel_id}/{slot}"


def notify(host: Host, user_ids: Collection[str], notice: Notice, sender: User, link: str) -> None:
    if notifications := host.service("notifications"):
        notifications.notify(user_ids, notice.text.key, {"name": name_of(sender)}, link)


def withdraw(host: Host, user_ids: Collection[str], notice: Notice, link: str) -> None:
    if notifications := host.service("notifications"):
        notifications.withdraw(user_ids, notice.text.key, link)
