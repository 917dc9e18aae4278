"""The plugins that are installed, as their entry points describe them. Nothing is imported."""

from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

GROUP = "oyunhane"
BY_SECTION = "oyunhane.by_section"
BUILT_IN = "oyunhane.built_in"
COMMANDS = "oyunhane.commands"
LEFT_OUT = "oyunhane.left_out"
APPROVAL = "oyunhane.approval"
OWN_DISTRIBUTION = "oyunhane"


class Source(NamedTuple):
    name: str
    package: str


class Installed:
    """`sources` has each plugin by the name that it loads under.

    Another package's plugin replaces a bundled one of the same name. The site needs a built-in
    one, so that stays, as `oyunhane.NAME`.
    """

    def __init__(self) -> None:
        every, groups = entry_points(), (GROUP, BY_SECTION, BUILT_IN, COMMANDS, LEFT_OUT, APPROVAL)
        found = [entry for group in groups for entry in every.select(group=group)]
        # Each reading of a package's name parses its metadata again.
        packages = {dist: dist.name for dist in {entry.dist for entry in found} if dist}
        self._groups: dict[str, dict[Source, EntryPoint]] = {}
        for entry in found:
            source = Source(entry.name, packages[entry.dist] if entry.dist else "")
            self._groups.setdefault(entry.group, {})[source] = entry
        in_order = sorted(self.group(GROUP), key=lambda each: each.package != OWN_DISTRIBUTION)
        self.sources = {source.name: source for source in in_order}
        for source in self.group(BUILT_IN):
            if self.sources.get(source.name, source) != source:
                self.sources[f"{source.package}.{source.name}"] = source

    def group(self, name: str) -> dict[Source, EntryPoint]:
        return self._groups.get(name, {})

    def marked(self, group: str) -> set[str]:
        return {name for name, source in self.sources.items() if source in self.group(group)}

    def entry(self, name: str, group: str = GROUP) -> EntryPoint:
        return self.group(group)[self.sources[name]]
