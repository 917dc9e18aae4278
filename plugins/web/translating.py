"""Serving the page's files with their words in the reader's language, and in no other."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from oyunhane.kernel import Content, Request
from oyunhane.plugins.kits import words as kit
from oyunhane.plugins.kits.words import Language, Languages, Text, Word
from oyunhane.plugins.web.files import HEADERS, File, accepted
from oyunhane.plugins.web.module_words import Written, find_words

KITS = Path(kit.__file__).parent
# The page's script writes this, since a module's own imports can carry nothing else.
COOKIE = re.compile(r"(?:^|;)\s*oyunhane_language=([\w-]+)")
VARYING = {**HEADERS, "Vary": "Accept-Encoding, Accept-Language, Cookie"}
NO_SCRIPT = Word(
    "web", "noscript", "This site needs JavaScript.", "Bu site için JavaScript gerekir."
)


class PageLanguage(Struct):
    """`formats` stand in where a browser has no dates for it. `words` are by owner and key."""

    tag: str
    formats: Mapping[str, Any] | None
    words: dict[str, dict[str, Text]]


class Folder:
    """The files that one owner serves side by side."""

    def __init__(self, owner: str, files: Mapping[str, File], languages: Languages) -> None:
        self.files = files
        self._owner, self._languages = owner, languages
        self._translated: dict[tuple[str, str], File] = {}

    def content(self, name: str, request: Request) -> Content:
        file = self.files[name]
        if name in self._found or self._is_page(name):
            language = reader(self._languages, request)
            if (name, language.tag) not in self._translated:
                rewrite = self._page if self._is_page(name) else self._module
                data = rewrite(name, language)
                self._translated[name, language.tag] = File(file.suffix, data, VARYING)
            file = self._translated[name, language.tag]
        return file.content(request.header("Accept-Encoding"))

    def words(self) -> Iterator[Word]:
        if any(map(self._is_page, self.files)):
            yield NO_SCRIPT
        for found in self._found.values():
            yield from map(self._word, found)

    def _is_page(self, name: str) -> bool:
        return (self._owner, name) == (NO_SCRIPT.owner, "index.html")

    @cached_property
    def _found(self) -> dict[str, list[Written]]:
        """By file, in the order of the source."""
        modules = {name: file.data for name, file in self.files.items() if file.suffix == ".js"}
        found: dict[str, list[Written]] = {}
        for written in sorted(find_words(modules), key=lambda each: (each.file, each.span)):
            found.setdefault(written.file, []).append(written)
        return found

    def _word(self, written: Written) -> Word:
        """A kit owns the words in its files, so one translation serves each game that uses it."""
        path, owner = self.files[written.file].path, self._owner
        if path and path.is_relative_to(KITS):
            owner = f"kits.{path.relative_to(KITS).parts[0]}"
        return Word(owner, written.key, written.english, written.turkish, written.file)

    def _module(self, name: str, language: Language) -> bytes:
        """Both halves of a pair get the reader's text, so code that picks a half still works.

        The owner follows them, by which language.js finds the word after a change of language.
        """
        source, parts, end = self.files[name].data, [], 0
        for written in self._found[name]:
            word, (start, stop) = self._word(written), written.span
            if all(each.text(word) == word.english for each in self._languages.by_tag.values()):
                continue
            text = language.text(word)
            served = [text, text, word.owner, *[word.key] * written.in_section]
            parts += [
                source[end:start],
                json.encode(served),
                b"\n" * source.count(b"\n", start, stop),
            ]
            end = stop
        return b"".join([*parts, source[end:]])

    def _page(self, name: str, language: Language) -> bytes:
        names = {each.tag: each.name for each in self._languages.by_tag.values()}
        facts = escape(json.encode({"names": names, "formats": language.formats}).decode())
        text = self.files[name].data.decode()
        text = text.replace(
            '<html lang="en"', f'<html lang="{language.tag}" data-languages="{facts}"'
        )
        return text.replace(NO_SCRIPT.english, escape(language.say(NO_SCRIPT))).encode()


def reader(languages: Languages, request: Request) -> Language:
    """The language that this browser has chosen on the page, or else the one that it asks for."""
    chosen = COOKIE.findall(request.header("Cookie") or "")
    return languages.choose(*chosen, *accepted(request.header("Accept-Language") or ""))


def dictionary(language: Language, words: Iterable[Word]) -> File:
    """Every word in one language, for a page whose modules came in another."""
    whole = PageLanguage(language.tag, language.formats, {})
    for word in words:
        whole.words.setdefault(word.owner, {})[word.key] = language.text(word)
    return File(".json", json.encode(whole))
