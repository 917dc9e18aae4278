"""Reading catalogues. Whatever is malformed stops the start, with its file and the cause."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError

from oyunhane.kernel import StartError
from oyunhane.plugins.kits.words import PLACEHOLDER, Entry, Language, Languages, Text


def read_languages(offered: Mapping[str, Mapping[str, Path]]) -> Languages:
    """`offered` has each plugin's folders by tag. Of two entries for a key, the later counts."""
    entries: dict[Locale, dict[str, dict[str, Entry]]] = {}
    for plugin, folders in offered.items():
        for tag, folder in folders.items():
            try:
                locale = locale_of(tag)
            except ValueError as error:
                raise StartError(f"the catalogue of {plugin}: {error}") from None
            owners = entries.setdefault(locale, {})
            if not Path(folder).is_dir():
                raise StartError(f"the catalogue of {plugin}: {folder} is not a folder")
            for path in sorted(Path(folder).glob("[!.]*.[tT][oO][mM][lL]")):
                owners.setdefault(path.stem, {}).update(_read(path, locale))
    return Languages(language_of(locale, owners) for locale, owners in entries.items())


def locale_of(tag: str) -> Locale:
    try:
        return Locale.parse(str(tag).replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        raise ValueError(f'{tag!r} is not a language tag in CLDR, such as "pt-BR"') from None


def language_of(locale: Locale, entries: Mapping[str, Mapping[str, Entry]]) -> Language:
    tag = str(locale).replace("_", "-")
    name = locale.display_name or tag
    return Language(tag, name[0].upper() + name[1:], entries, locale.plural_form, _formats(locale))


def _formats(locale: Locale) -> dict[str, Any]:
    """CLDR's patterns, and the names that fill them."""
    months, periods = locale.months["format"], locale.day_periods["format"]["abbreviated"]
    moment = str(locale.datetime_formats["medium"])
    moment = moment.format(locale.time_formats["short"], locale.date_formats["medium"])
    return {
        "day": str(locale.date_formats["long"]),
        "moment": moment,
        "MMM": [months["abbreviated"][number] for number in range(1, 13)],
        "MMMM": [months["wide"][number] for number in range(1, 13)],
        "periods": [periods["am"], periods["pm"]],
        "list": dict(locale.list_patterns["standard"]),
    }


def _read(path: Path, locale: Locale) -> dict[str, Entry]:
    categories = frozenset({*locale.plural_form.tags, "other"})
    try:
        return _parse(path.read_text("utf-8-sig"), categories)
    except OSError as error:
        raise StartError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise StartError(f"{path}: it is not UTF-8, so save it again in that encoding") from None
    except ValueError as error:
        raise StartError(f"{path}: {error}") from None


@lru_cache(256)
def _parse(source: str, categories: frozenset[str]) -> dict[str, Entry]:
    entries = {}
    for key, written in _flattened(tomllib.loads(source)):
        try:
            if key in entries:
                raise ValueError("is there twice")
            entries[key] = _entry(written, categories)
        except ValueError as error:
            raise ValueError(f"the key {key!r} {error}") from None
    return entries


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a key with dots and no quotes as tables within tables."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _entry(written: Any, categories: frozenset[str]) -> Entry:
    text: Text
    match written:
        case [str(english), str(text)]:
            forms = [text]
        case [str(english), dict(table)]:
            text = _plural(english, table, categories)
            forms = list(text.values())
        case _:
            raise ValueError('must be ["the English", "its translation"]')
    # The subject of a mail is such a word.
    if "\n" not in english and any("".join(form.splitlines()) != form for form in forms):
        raise ValueError("has a line break, and its English has none")
    return Entry(english, text)


def _plural(english: str, table: dict[str, Any], categories: frozenset[str]) -> dict[str, str]:
    for category, form in table.items():
        if category not in {*categories, "by"}:
            known = ", ".join(sorted(categories))
            raise ValueError(f"has the plural form {category!r}, and this language has {known}")
        if not (isinstance(form, str) and form):
            raise ValueError(f"needs a text for {category!r}")
    if "other" not in table:
        raise ValueError("needs the plural form 'other'")
    names = set(PLACEHOLDER.findall(english))
    by = table.get("by", min(names) if len(names) == 1 else "count")
    if by not in names:
        raise ValueError('needs by = "NAME", to name the placeholder that chooses its plural form')
    return {**table, "by": by}
