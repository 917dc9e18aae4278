"""Finding and loading the plugins that the config enables."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from oyunhane.kernel.config import Config
from oyunhane.kernel.contract.game import Game
from oyunhane.kernel.errors import FEATURE_DISABLED, StartError
from oyunhane.kernel.hooks import KERNEL, Hooks, starting
from oyunhane.kernel.installed import (
    APPROVAL,
    BUILT_IN,
    BY_SECTION,
    COMMANDS,
    GROUP,
    LEFT_OUT,
    OWN_DISTRIBUTION,
    Installed,
)


class _NoSettings(msgspec.Struct):
    pass


class LateService:
    """Stands for a plugin's service, which exists only once every `setup` has run."""

    def __init__(self, services: Mapping[str, object], name: str) -> None:
        self._services, self._name = services, name

    def __call__(self, *arguments: Any) -> Any:
        return self.__getattr__("__call__")(*arguments)

    def __getattr__(self, attribute: str) -> Any:
        if self._name not in self._services:
            raise FEATURE_DISABLED(f"No enabled plugin provides {self._name}.")
        return getattr(self._services[self._name], attribute)


class Plugins(Hooks):
    """The enabled plugins, with their settings and games. Others are never imported.

    `notes` holds what the operator should be told about the choice, and `left_out` the installed
    plugins that the config turns off. `foreign` names those that come from other packages.
    Those that are `built_in` load whatever `enabled` lists.
    """

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._installed = installed = Installed()
        sources = installed.sources
        self.names = _enabled(config, installed)
        _check_approval(config, installed.marked(APPROVAL), self.names)
        self.built_in = sorted(installed.marked(BUILT_IN).intersection(self.names))
        self.notes = _notes(config, installed, self.names)
        self.left_out = sorted(sources.keys() - {*self.names, *installed.marked(BY_SECTION)})
        self.foreign = {name for name in self.names if sources[name].package != OWN_DISTRIBUTION}
        self.missed: list[str] = []
        self.services: dict[str, object] = {}
        self.games: list[Game[Any, Any]] = []
        for name in self.names:
            if name == KERNEL:
                raise StartError(f"a plugin may not be named {KERNEL!r}")
            with starting(name):
                self.register(name, installed.entry(name).load())
        for name, specs in self.gather("hook_specs"):
            with starting(name):
                self.manager.add_hookspecs(specs)
        self.check_registered()
        games, settings_types = self.gather("games"), dict(self.gather("settings_type"))
        for name in self.names:
            with starting(name):
                own = [game for owner, provided in games if owner == name for game in provided]
                self._configure(name, config, own, settings_types.get(name))

    def set_up(self, host: object) -> None:
        """Call every `setup`, and add the hooks of the objects that they return."""
        objects = self.gather("setup", host=host)
        for name, plugin in sorted(objects, key=lambda each: self.names.index(each[0])):
            with starting(name):
                self.register(name, plugin)
        self.check_registered()
        for _, offered in self.gather("services"):
            for name, service in offered.items():
                if self.services.setdefault(name, service) is not service:
                    raise StartError(f"two plugins provide the service {name!r}")

    def check_left_out(self, database: Any, stored: Collection[str], now: int) -> None:
        """A plugin that has data in the store, and is now turned off, can refuse the start."""
        entries = {each.name: each for each in self._installed.group(LEFT_OUT).values()}
        self.missed = [name for name in entries if name in stored and name not in self.names]
        for name in self.missed:
            with starting(name):
                if reason := entries[name].load()(database, now):
                    raise StartError(f"the plugin {name!r} must stay enabled: {reason}")

    def _configure(
        self, name: str, config: Config, games: list[type[Game[Any, Any]]], settings_type: Any
    ) -> None:
        settings_type = settings_type or (games[0].settings_type if games else _NoSettings)
        settings = self.settings[name] = config.plugin_settings(name, settings_type)
        for game in games:
            for required in ("kind", "positions", "clock", "state_type"):
                getattr(game, required)
            # Only the game's own fields: they are stored with each table, and others may be secret.
            written = msgspec.to_builtins(settings)
            self.games.append(game(msgspec.convert(written, game.settings_type)))


def find_game(kind: str) -> type[Game[Any, Any]]:
    """An installed game, with no config. A game plugin's name is its kind."""
    installed = Installed()
    if kind not in installed.sources:
        names = ", ".join(sorted(installed.sources))
        raise StartError(f"no plugin named {kind!r} is installed; these are: {names}")
    with starting(kind):
        plugin = installed.entry(kind).load()
        games: list[type[Game[Any, Any]]] = list(getattr(plugin, "games", list)())
    for game in games:
        if game.kind == kind:
            return game
    raise StartError(f"the plugin {kind!r} provides no game of that kind")


def standalone_commands(disabled: Collection[str]) -> list[Any]:
    """The click commands that plugins offer with no config. Nothing else of a plugin is loaded."""
    commands, installed = [], Installed()
    for name in sorted(installed.marked(COMMANDS).difference(disabled)):
        with starting(name):
            commands += installed.entry(name, COMMANDS).load()
    return commands


def _enabled(config: Config, installed: Installed) -> list[str]:
    known = installed.sources
    for key, names in (("enabled", config.enabled or []), ("disabled", config.disabled)):
        for name in names:
            if name not in known:
                raise config.unknown(f"plugin in plugins.{key}:", name, known)
    for name in config.sections:
        if name not in known:
            raise config.unknown("key", f"plugins.{name}", [*known, "enabled", "disabled"])
    by_section = installed.marked(BY_SECTION)
    listed = sorted(known) if config.enabled is None else config.enabled
    listed = [*sorted(installed.marked(BUILT_IN)), *listed]
    names = [name for name in dict.fromkeys(listed) if name not in by_section]
    names += [name for name in config.sections if name in by_section]
    return [name for name in names if name not in config.disabled]


def _check_approval(config: Config, able: set[str], names: list[str]) -> None:
    """The kernel holds nobody back, so with no such plugin the site would be open to all."""
    if config.server.registration == "approval" and able.isdisjoint(names):
        sections = " or ".join(f"[plugins.{name}]" for name in sorted(able)) or "none is installed"
        raise StartError(
            f'{config.path}: server.registration = "approval" needs an enabled plugin that holds '
            f"newcomers back: {sections}"
        )


def _notes(config: Config, installed: Installed, names: list[str]) -> list[str]:
    ignored = [
        f"[plugins.{name}] is ignored, because "
        + ("plugins.disabled lists" if name in config.disabled else "plugins.enabled does not list")
        + f" {name}"
        for name in config.sections
        if name not in names
    ]
    waiting = [
        f"{name} is not loaded, because there is no [plugins.{name}] section"
        for name in config.enabled or ()
        if name not in names and name not in config.disabled
    ]
    replaced = [
        f"{source.name} comes from the package {installed.sources[source.name].package}, "
        f"in place of the plugin of that name in {source.package}"
        for source in installed.group(GROUP)
        if source not in installed.sources.values()
    ]
    return ignored + waiting + replaced
