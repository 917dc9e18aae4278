"""The hooks through which other plugins add to the page. docs/page-plugins.md has an example."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from oyunhane.kernel import hookspec


class PageHooks:
    @hookspec
    def page_files(self) -> Sequence[Path] | None:
        """This plugin's browser files, with its entry module first."""

    @hookspec
    def page_config(self, settings: Any) -> Mapping[str, Any] | None:
        """JSON data that this plugin's browser code gets as `page.config`. Anyone can read it."""
