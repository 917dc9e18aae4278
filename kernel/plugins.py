"""Finding and loading the plugins that the config enables."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any

import msgspec
import pluggy

from oyunhane.kernel.config import Config
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.contract.hooks import Hooks
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.logs import log

GROUP = "oyunhane"
BY_SECTION = "oyunhane.by_section"


class _NoSettings(msgspec.Struct):
    pass


class Plugins:
    """The enabled plugins, with their settings and games. Others are never imported."""

    def __init__(self, config: Config) -> None:
        self._manager = pluggy.PluginManager(GROUP)
        self._manager.add_hookspecs(Hooks)
        self.hook = self._manager.hook
        self.settings: dict[str, Any] = {}
        self.games: list[Game[Any, Any]] = []
        installed = {entry.name: entry for entry in entry_points(group=GROUP)}
        for name in config.enabled or ():
            if name not in installed:
                raise config.unknown("plugin in plugins.enabled:", name, installed)
        for name in config.sections:
            if name not in installed:
                raise config.unknown("key", f"plugins.{name}", [*installed, "enabled"])
        by_section = entry_points(group=BY_SECTION).names
        listed = sorted(installed) if config.enabled is None else config.enabled
        self.names = [name for name in dict.fromkeys(listed) if name not in by_section]
        self.names += [name for name in config.sections if name in by_section]
        self.notes = [
            f"[plugins.{name}] is ignored, because plugins.enabled does not list {name}"
            for name in config.sections
            if name not in self.names
        ] + [
            f"{name} is not loaded, because there is no [plugins.{name}] section"
            for name in config.enabled or ()
            if name not in self.names
        ]
        for name in self.names:
            with _starting(name):
                self.register(name, installed[name].load())
                self._configure(name, config)

    def register(self, name: str, plugin: object) -> None:
        """Add a plugin's module, or the object from its `setup`."""
        taken = self._manager.has_plugin(name)
        self._manager.register(plugin, f"{name}:setup" if taken else name)
        self._manager.check_pending()

    def set_up(self, host: object) -> None:
        for name, plugin in self.gather("setup", host=host):
            with _starting(name):
                self.register(name, plugin)

    def gather(self, hook: str, only: str | None = None, **arguments: Any) -> list[tuple[str, Any]]:
        """Each plugin's name and answer to a start-up hook. Each gets its own `settings`."""
        answers = []
        for implementation in getattr(self.hook, hook).get_hookimpls():
            name = _owner(implementation)
            if only in (None, name):
                with _starting(name):
                    answer = _call(
                        implementation, {"settings": self.settings.get(name), **arguments}
                    )
                if answer is not None:
                    answers.append((name, answer))
        return answers

    def tell(self, hook: str, **arguments: Any) -> None:
        """Report what has already happened. A listener's fault is logged and fails nothing."""
        for implementation in getattr(self.hook, hook).get_hookimpls():
            try:
                _call(implementation, arguments)
            except Exception:
                log.exception("hook failed plugin=%s hook=%s", _owner(implementation), hook)
                if hook != "plugin_failed":
                    self.tell("plugin_failed", name=_owner(implementation))

    def _configure(self, name: str, config: Config) -> None:
        games = [game for _, provided in self.gather("games", name) for game in provided]
        kinds = [kind for _, kind in self.gather("settings_type", name)]
        kinds += [game.settings_type for game in games] + [_NoSettings]
        settings = self.settings[name] = config.plugin_settings(name, kinds[0])
        for game in games:
            for required in ("kind", "positions", "clock", "state_type"):
                getattr(game, required)
            # Only the game's own fields: they are stored with each table, and others may be secret.
            written = msgspec.to_builtins(settings)
            self.games.append(game(msgspec.convert(written, game.settings_type)))


def find_game(kind: str) -> type[Game[Any, Any]]:
    """An installed game, with no config. A game plugin's name is its kind."""
    installed = entry_points(group=GROUP)
    if kind not in installed.names:
        names = ", ".join(sorted(installed.names))
        raise StartError(f"no plugin named {kind!r} is installed; these are: {names}")
    with _starting(kind):
        games: list[type[Game[Any, Any]]] = list(getattr(installed[kind].load(), "games", list)())
    for game in games:
        if game.kind == kind:
            return game
    raise StartError(f"the plugin {kind!r} provides no game of that kind")


@contextmanager
def _starting(name: str) -> Iterator[None]:
    try:
        yield
    except StartError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise StartError(f"the plugin {name!r} cannot start: {cause}") from error


def _owner(implementation: pluggy.HookImpl) -> str:
    return implementation.plugin_name.partition(":")[0]


def _call(implementation: pluggy.HookImpl, arguments: dict[str, Any]) -> Any:
    return implementation.function(*[arguments[name] for name in implementation.argnames])
