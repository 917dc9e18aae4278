"""What a plugin declares in order to notify people. docs/notifications.md has the long form."""

from msgspec import Struct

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
