"""The kinds of notification that the plugin sends."""

from functools import partial

from oyunhane.plugins.kits.notices import Notice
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
