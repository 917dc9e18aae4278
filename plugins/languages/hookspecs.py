"""The hooks through which plugins add languages and words. docs/languages.md has the long form."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from oyunhane.kernel import hookspec
from oyunhane.plugins.kits.words import Word


class LanguageHooks:
    @hookspec
    def catalogues(self) -> Mapping[str, Path] | None:
        """For each language's tag, a folder that has a file OWNER.toml for each owner."""

    @hookspec
    def own_words(self) -> Iterable[Word] | None:
        """The words that this plugin says from Python, so that `oyunhane words` lists them."""
