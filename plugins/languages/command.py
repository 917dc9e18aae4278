"""`oyunhane words`, which says what a catalogue lacks and what is wrong in it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby

import click
from msgspec import Struct

from oyunhane.kernel import Host
from oyunhane.plugins.kits.words import OWN_LANGUAGES, Language, Word, languages_of
from oyunhane.plugins.languages.catalogues import language_of, locale_of


class Gap(Struct, frozen=True):
    """A key that needs a translator. `word` is None if its owner no longer has it."""

    owner: str
    key: str
    fault: str
    word: Word | None = None


def words_of(host: Host) -> list[Word]:
    """Every word of the enabled plugins, once."""
    words = (word for answer in host.gather("own_words").values() for word in answer)
    return list({(word.owner, word.key, word.english): word for word in words}.values())


def gaps(language: Language, words: Iterable[Word]) -> Iterator[Gap]:
    """In the order of owners. One that has no word among these is not looked at."""
    has_pairs = language.tag.partition("-")[0] in {each.tag for each in OWN_LANGUAGES}
    for owner, group in groupby(sorted(words, key=lambda word: word.owner), lambda w: w.owner):
        own, entries = list(group), language.entries.get(owner, {})
        for word in own:
            if word.key in entries:
                if fault := entries[word.key].fault(word):
                    yield Gap(owner, word.key, fault, word)
            elif word.english and not has_pairs:
                yield Gap(owner, word.key, "missing", word)
        for key in sorted(entries.keys() - {word.key for word in own}):
            yield Gap(owner, key, "stale, since there is no such key")


def words_command(host: AbstractContextManager[Host]) -> click.Command:
    @click.command()
    @click.argument("tag")
    @click.argument("owners", nargs=-1)
    def words(tag: str, owners: tuple[str, ...]) -> None:
        """List what the language TAG lacks, and what is stale or wrong in it.

        OWNERS narrow the list. Its lines can be pasted into a catalogue. The exit status is 1
        unless the list is empty.
        """
        try:
            blank = language_of(locale_of(tag), {})
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="TAG") from None
        with host as opened:
            language = languages_of(opened).by_tag.get(blank.tag.lower(), blank)
            own = words_of(opened)
        known = {word.owner for word in own}
        if unknown := set(owners) - known:
            cause = f"{min(unknown)!r} has no words here; these have: {', '.join(sorted(known))}"
            raise click.BadParameter(cause, param_hint="OWNERS")
        found = list(gaps(language, (word for word in own if word.owner in (owners or known))))
        for owner, group in groupby(found, lambda gap: gap.owner):
            click.echo("\n".join([f"# {owner}.toml", *map(line_for, group), ""]))
        for owner in sorted(language.entries.keys() - known if not owners else ()):
            click.echo(f"# {owner}.toml is not in use: no enabled plugin has words of that owner")
        click.echo(f"# {language.name}: {len(found) or 'nothing'} to mend")
        if found:
            raise SystemExit(1)

    return words


def line_for(gap: Gap) -> str:
    """An entry to fill in, or a comment if there is only something to delete."""
    key = _quoted(gap.key)
    if gap.word is None:
        return f"# {key} is {gap.fault}"
    return f'{key} = [{_quoted(gap.word.english)}, ""]  # {gap.fault}'


def _quoted(text: str) -> str:
    """TOML's strings take JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)
