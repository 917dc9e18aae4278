"""Words, and what each language makes of them. docs/languages.md has the long form."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from oyunhane.kernel import Host

ENGLISH, TURKISH = "en", "tr"
PLACEHOLDER = re.compile(r"\{(\w+)\}", re.ASCII)

# One text, or one for each plural category, with `by` naming the placeholder that chooses.
Text = str | Mapping[str, str]


class Word(Struct, frozen=True):
    """One of a plugin's own words. `owner` is the plugin's name, and `file` where it is written."""

    owner: str
    key: str
    english: str
    turkish: str
    file: str = ""


class Entry(Struct, frozen=True):
    """A catalogue's translation, with the English that it was made from."""

    english: str
    text: Text

    def fault(self, word: Word) -> str | None:
        """Why this cannot stand for the word, if it cannot."""
        if self.english != word.english:
            return "stale, since the English has changed"
        if not self.text:
            return "missing"
        forms = {"other": self.text} if isinstance(self.text, str) else dict(self.text)
        # A form such as "one" can leave its number out.
        needed = _placeholders(word.english) - {forms.pop("by", "")}
        known = _placeholders(word.english) | _placeholders(word.turkish)
        for found in map(_placeholders, forms.values()):
            for problem, names in (("has", found - known), ("lacks", needed - found)):
                if names:
                    return f"wrong placeholders, since it {problem} {{{min(names)}}}"
        return None


class Language(Struct, frozen=True):
    """`entries` are by owner and key. `formats` are for browsers that have none of their own."""

    tag: str
    name: str
    entries: Mapping[str, Mapping[str, Entry]] = {}
    plural: Callable[[Any], str] | None = None
    formats: Mapping[str, Any] | None = None

    def text(self, word: Word) -> Text:
        """The catalogue's if it fits the word, and otherwise one of the word's own two."""
        entry = self.entries.get(word.owner, {}).get(word.key)
        if entry and not entry.fault(word):
            return entry.text
        return word.turkish if self.tag.partition("-")[0] == TURKISH else word.english

    def say(self, word: Word, **values: object) -> str:
        """The word with each `{name}` filled from `values`."""
        text = self.text(word)
        if not isinstance(text, str):
            count = values.get(text["by"])
            category = self.plural(count) if self.plural and isinstance(count, int | float) else ""
            text = text.get(category, text["other"])
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


OWN_LANGUAGES = (Language(ENGLISH, "English"), Language(TURKISH, "Türkçe"))


class Languages:
    """The two languages of the pairs, and then those that catalogues add."""

    def __init__(self, catalogues: Iterable[Language] = ()) -> None:
        self.by_tag = {each.tag.lower(): each for each in (*OWN_LANGUAGES, *catalogues)}

    def choose(self, *wanted: str | None) -> Language:
        """The first tag that is offered, whole or by its language alone. Failing that, English."""
        for tag in (each.lower() for each in wanted if each):
            base = tag.partition("-")[0]
            regional = (each for each in self.by_tag if each.startswith(f"{base}-"))
            for candidate in (tag, base, *regional):
                if candidate in self.by_tag:
                    return self.by_tag[candidate]
        return self.by_tag[ENGLISH]


def languages_of(host: Host) -> Languages:
    """The site's languages. Ask after `setup`."""
    return host.service("languages") or Languages()


def _placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))
