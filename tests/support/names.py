"""Names that show as nothing, and real ones that contain invisible characters."""

BLANK = [
    "\u3164",  # Hangul filler
    "\u115f\u1160\uffa0",
    "\u2800",  # Braille pattern with no dots
    " \u200b\u00a0\u2060\ufeff",
    "\u200d\u200c\u202e\u00ad",
    "\ufe0f\u034f\u180b\u17b4",
    "\U000e0041\U000e0100\U0001d159",
]
REAL = [
    "Ays\u0327e",
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "김민준",
    "葛\U000e0100城",
    "👩\u200d👩\u200d👧",
    "❤\ufe0f",
    "\U0001fae9",  # An emoji that is newer than Python 3.11's Unicode tables
    "⠁⠽",
    ".",
]
