"""Loads a game from its folder, and loads it again once a file there has changed."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

from oyunhane.kernel import Game, StartError
from oyunhane.plugins.authoring.project import GROUP, entry_points_in, may_hold_source

# Anything in a folder named `static` is watched too.
WATCHED = (".py", ".js", ".css", ".svg")
NEVER_RELOADED = ("oyunhane.kernel", "oyunhane.plugins.authoring")


class Source:
    """The plugin that a folder's `setup.cfg` or `pyproject.toml` names, installed or not."""

    def __init__(self, folder: Path, kind: str | None) -> None:
        self.folder = folder.resolve()
        plugins = entry_points_in(self.folder)
        if not plugins:
            raise StartError(
                f"{folder} has no setup.cfg or pyproject.toml with an `{GROUP}` entry point"
            )
        if kind is None and len(plugins) == 1:
            [kind] = plugins
        if kind is None or kind not in plugins:
            raise StartError(f"choose one of these with --game: {', '.join(plugins)}")
        self.kind, self._module = kind, plugins[kind]
        self._loaded: dict[Path, tuple[int, int]] | None = None
        self._files: set[Path] = set()
        sys.path[:0] = [str(self.folder), str(self.folder / "src")]
        # Cached bytecode is matched to the second, so it would miss a quick save of the same size.
        sys.dont_write_bytecode, sys.pycache_prefix = True, os.devnull

    def has_changed(self) -> bool:
        return self._stamps() != self._loaded

    def load(self) -> type[Game[Any, Any]]:
        """Raises whatever the game's modules raise."""
        self._loaded = self._stamps()
        self._files |= self._loaded.keys()
        for name, module in list(sys.modules.items()):
            path = getattr(module, "__dict__", {}).get("__file__")
            if path and Path(path) in self._files and not name.startswith(NEVER_RELOADED):
                del sys.modules[name]
        importlib.invalidate_caches()
        plugin = importlib.import_module(self._module)
        games: list[type[Game[Any, Any]]] = list(getattr(plugin, "games", list)())
        for game in games:
            if game.kind == self.kind:
                return game
        raise StartError(f"games() in {self._module} returns no game of kind {self.kind!r}")

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for folder, inner, names in os.walk(self.folder):
            inner[:] = [
                name for name in inner if name != "tests" and may_hold_source(Path(folder, name))
            ]
            is_static = Path(folder).name == "static"
            for path in (Path(folder, n) for n in names if is_static or n.endswith(WATCHED)):
                try:
                    found = path.stat()
                except OSError:
                    continue  # An editor is replacing it, or it is an editor's own lock.
                stamps[path] = found.st_mtime_ns, found.st_size
        return stamps
