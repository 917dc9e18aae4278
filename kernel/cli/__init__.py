"""The `oyunhane` command. It imports no model until a command needs one: see master.py."""

import os
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.plugins import Plugins, standalone_commands

DEFAULT_CONFIG = Path("oyunhane.toml")
TEMPLATE = Path(__file__).with_name("oyunhane.toml")


def config_option(**more: Any) -> Callable[[Any], Any]:
    kind = click.Path(path_type=Path, readable=False)
    return click.option("--config", type=kind, default=DEFAULT_CONFIG, show_default=True, **more)


class Commands(click.Group):
    """Adds the plugins' commands, once it is clear that one of the kernel's was not asked for.

    Those that need no config come first. For the others, it takes --config out of the arguments.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_standalone()
        with suppress(StartError):  # `check` says what is wrong with a config.
            self._add_from_plugins(Config.read(DEFAULT_CONFIG, os.environ))
        return super().list_commands(ctx)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands:
            self._add_standalone()
        if args[0] not in self.commands:
            finder = click.Command("", add_help_option=False)
            ignoring = click.Context(finder, ignore_unknown_options=True, allow_extra_args=True)
            args = config_option()(finder).parse_args(ignoring, args)
            if ignoring.params["config"] != DEFAULT_CONFIG or DEFAULT_CONFIG.exists():
                self._add_from_plugins(Config.read(ignoring.params["config"], os.environ))
            elif args and not args[0].startswith("-"):
                ctx.fail(
                    f"No such command {args[0]!r}. A plugin's command needs --config, "
                    f"since there is no {DEFAULT_CONFIG} here."
                )
        return super().resolve_command(ctx, args or [""])

    def _add_standalone(self) -> None:
        disabled: list[str] = []
        with suppress(StartError):  # A config that is missing or broken turns nothing off.
            disabled = Config.read(DEFAULT_CONFIG, os.environ).disabled
        for command in standalone_commands(disabled):
            self.commands.setdefault(command.name, command)

    def _add_from_plugins(self, config: Config) -> None:
        from oyunhane.kernel.cli.nodes import opened_host

        plugins = Plugins(config)
        offered = plugins.gather("commands", host=opened_host(config, plugins))
        # Another package's command comes last, and so replaces a bundled one of the same name.
        for _, commands in sorted(offered, key=lambda each: each[0] in plugins.foreign):
            for command in commands:
                self.add_command(command)


@click.group(cls=Commands)
@click.version_option(package_name="oyunhane")
def oyunhane() -> None:
    """A server for table games.

    Plugins that the config enables add commands of their own, which also take --config. They are
    listed here when this folder has an oyunhane.toml.
    """


@oyunhane.command()
@config_option()
def init(config: Path) -> None:
    """Write a config with a random admin key and the features on."""
    key = f'admin_key = "{secrets.token_urlsafe(32)}"'
    text = TEMPLATE.read_text("utf-8").replace('# admin_key = ""', key)
    try:
        descriptor = os.open(config, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
    except OSError as error:
        raise StartError(f"cannot write {config}: {error.strerror}") from None
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
    click.echo(f"Wrote {config}")


@oyunhane.command()
@config_option()
def serve(config: Path) -> None:
    """Run the server in the foreground."""
    from oyunhane.kernel.cli.master import Server

    Server(Config.read(config, os.environ)).run()


@oyunhane.command()
@config_option()
def check(config: Path) -> None:
    """Validate the config, and list its plugins, games and switches."""
    from oyunhane.kernel.cli import nodes

    click.echo("\n".join([f"{config} is valid", *nodes.check(Config.read(config, os.environ))]))


@oyunhane.command()
@config_option()
@click.argument("file", type=click.Path(path_type=Path))
def backup(config: Path, file: Path) -> None:
    """Copy the embedded store to FILE. The server may be running."""
    from oyunhane.kernel.cli.backups import back_up

    back_up(Config.read(config, os.environ), file)
    click.echo(f"Wrote {file}")


@oyunhane.command()
@config_option()
@click.argument("file", type=click.Path(path_type=Path))
def restore(config: Path, file: Path) -> None:
    """Make the backup FILE the store of an empty data folder."""
    from oyunhane.kernel.cli.backups import restore_from

    restore_from(Config.read(config, os.environ), file)
    click.echo(f"Restored {file}")


def main() -> None:
    try:
        oyunhane()
    except StartError as error:
        sys.exit(f"oyunhane: {error}")
