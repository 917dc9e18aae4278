"""Nepali, translated by a language model. docs/languages.md says how to add to it."""

from pathlib import Path

from oyunhane.kernel import hookimpl


@hookimpl(optionalhook=True)
def catalogues() -> dict[str, Path]:
    return {"ne": Path(__file__).with_name("words")}
