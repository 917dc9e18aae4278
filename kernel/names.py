"""Names that people choose, and that others must be able to see."""

import re
from unicodedata import category, combining, normalize

_SPACES_AND_CONTROLS = {"Zs", "Zl", "Zp", "Cc", "Cf"}
# Unicode's default ignorable code points outside those categories, and then the symbols that are
# drawn as an empty space: a braille cell, two hieroglyphs, a Khitan filler and a note head.
_OTHER_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff"
    "\u2800\U00013441\U00013442\U00016fe4\U0001d159]"
)


def is_blank(name: str) -> bool:
    """Whether a name shows as nothing: it is empty, or all spaces and invisible characters."""
    return all(category(char) in _SPACES_AND_CONTROLS for char in _OTHER_INVISIBLE.sub("", name))


def folded(text: str) -> str:
    """Text for a search, with no case and no accents, so that "isik" finds "IŞIK"."""
    letters = normalize("NFKD", text.casefold().replace("\u0131", "i"))
    return "".join([char for char in letters if not combining(char)])


def searchable(discriminator: str, *names: str | None) -> str:
    tagged = (f"{folded(name)}#{discriminator}" for name in names if name)
    return "\n".join(tagged).replace(" #", "#")
