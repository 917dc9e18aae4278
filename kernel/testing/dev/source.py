"""Loads a game from its folder, and loads it again once a file there has changed."""

import configparser
import importlib
import os
import sys
import tomllib
from pathlib import Path
from typing import Any

from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.plugins import GROUP

NOT_SOURCE = frozenset({"__pycache__", "build", "node_modules", "site-packages", "tests"})


class Source:
    """The plugin that a folder's `setup.cfg` or `pyproject.toml` names, installed or not."""

    def __init__(self, folder: Path, kind: str | None) -> None:
        self.folder = folder.resolve()
        plugins = _entry_points(self.folder)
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
            if path and Path(path) in self._files and not name.startswith("oyunhane.kernel"):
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
            inner[:] = [name for name in inner if _may_hold_source(Path(folder, name))]
            for path in (Path(folder, name) for name in names if name.endswith(".py")):
                try:
                    found = path.stat()
                except OSError:
                    continue  # An editor is replacing it, or it is an editor's own lock.
                stamps[path] = found.st_mtime_ns, found.st_size
        return stamps


def _may_hold_source(folder: Path) -> bool:
    is_environment = (folder / "pyvenv.cfg").exists()
    return not (is_environment or folder.name.startswith(".") or folder.name in NOT_SOURCE)


def _entry_points(folder: Path) -> dict[str, str]:
    try:
        setup = configparser.ConfigParser(interpolation=None)
        setup.read(folder / "setup.cfg", "utf-8")
        lines = setup.get("options.entry_points", GROUP, fallback="").splitlines()
        found = {
            name.strip(): module.strip()
            for name, _, module in (line.partition("=") for line in lines if line.strip())
        }
        if (project := folder / "pyproject.toml").exists():
            declared = tomllib.loads(project.read_text("utf-8")).get("project", {})
            found |= declared.get("entry-points", {}).get(GROUP, {})
    except (OSError, ValueError, configparser.Error) as error:
        raise StartError(f"cannot read the entry points in {folder}: {error}") from None
    return found
