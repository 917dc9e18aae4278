"""The two kinds of notification that this plugin sends itself."""

from functools import partial

from oyunhane.plugins.kits.notices import Notice
from oyunhane.plugins.kits.words import Word

_word = partial(Word, "notifications")

TURN = Notice(
    _word("turn", "It is your turn.", "Sıra sende."),
    _word("switch.turn", "My turn while I am away", "Ben yokken sıram gelince"),
    playing=True,
)
ANNOUNCEMENT = Notice(
    _word("announcement", "Announcement: {text}", "Duyuru: {text}"),
    _word("switch.announcement", "Announcements", "Duyurular"),
)
