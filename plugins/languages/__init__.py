"""Reads the catalogues of other plugins, and offers their languages to whatever has words."""

from contextlib import AbstractContextManager

import click

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.languages.catalogues import read_languages
from oyunhane.plugins.languages.command import words_command
from oyunhane.plugins.languages.hookspecs import LanguageHooks


class Catalogues:
    def __init__(self, host: Host) -> None:
        self._host = host

    @hookimpl
    def services(self) -> dict[str, object]:
        offered = self._host.gather("catalogues")
        in_order = {name: offered[name] for name in self._host.plugins if name in offered}
        return {"languages": read_languages(in_order)}


@hookimpl
def hook_specs() -> type[LanguageHooks]:
    return LanguageHooks


@hookimpl
def setup(host: Host) -> Catalogues:
    return Catalogues(host)


@hookimpl
def commands(host: AbstractContextManager[Host]) -> list[click.Command]:
    return [words_command(host)]
