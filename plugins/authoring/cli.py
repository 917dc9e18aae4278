"""Commands for game authors. None needs a config.

`oyunhane --help` imports this module, so each command imports what it needs when it runs.
"""

import keyword
import re
import warnings
from contextlib import closing, suppress
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Any

import click
import msgspec

from oyunhane.kernel import StartError

SCAFFOLD = Path(__file__).with_name("scaffold")


@click.command("new-game")
@click.argument("name")
def new_game(name: str) -> None:
    """Write an installable game of kind NAME in ./NAME."""
    # With the prefix, neither ./NAME nor a module called NAME is in the way of the import.
    package = f"oyunhane_{name}"
    _check_name(name, package)
    folder = Path(name)
    try:
        folder.mkdir()
        for path in (
            folder / "README.md",
            folder / "pyproject.toml",
            folder / "setup.cfg",
            folder / package / "__init__.py",
            folder / package / "rules.py",
            folder / "tests" / "test_rules.py",
        ):
            template = Template((SCAFFOLD / f"{path.name}.template").read_text("utf-8"))
            path.parent.mkdir(exist_ok=True)
            path.write_text(template.substitute(name=name, package=package), "utf-8")
    except FileExistsError:
        raise StartError(f"./{name} already exists") from None
    except OSError as error:
        raise StartError(f"cannot write ./{name}: {error.strerror}") from None
    click.echo(
        f"Wrote ./{name}, with the rules in {name}/{package}/rules.py. Next:\n\n"
        f"    pip install --editable ./{name}\n"
        f"    oyunhane check-game {name}\n"
        f"    oyunhane dev {name}\n\n"
        f'Then restart the server. If its config lists [plugins] enabled, add "{name}" there.'
    )


def _json_object(text: str) -> dict[str, Any]:
    return msgspec.json.decode(text, type=dict[str, Any])


@click.command("check-game")
@click.argument("kind")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    help="How many games to play. By default, one of each setup and at least 1,000 moves.",
)
@click.option("--seed", default=0, show_default=True, help="The seed of the first game.")
@click.option("--options", type=_json_object, metavar="JSON", help="Try these options only.")
@click.option("--players", type=int, help="Try this player count only.")
def check_game_command(
    kind: str, games: int | None, seed: int, options: dict[str, Any] | None, players: int | None
) -> None:
    """Play random games of KIND, and check that it keeps the contract and its board loads."""
    from oyunhane.kernel.testing import CheckFailed, check_game

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Could not check")  # printed below, as a plain line
            report = check_game(kind, games, seed, options=options, players=players)
    except CheckFailed as failure:
        click.echo(f"{kind} failed. {failure}")
        raise SystemExit(1) from None
    faults, gaps = _check_board(kind)
    if faults:
        click.echo("\n".join([f"{kind} failed.", *faults]))
        raise SystemExit(1)
    played = "1 game" if report.games == 1 else f"{report.games} games"
    click.echo(f"{kind} passed: {played}, {report.moves} moves.")
    if report.setups > 1:
        tried = min(report.games, report.setups)
        click.echo(f"Tried {tried} of {report.setups} setups of its options and player counts.")
    for gap in filter(None, [report.warning, *gaps]):
        click.echo(gap)


@click.command()
@click.argument(
    "folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--game", metavar="KIND", help="Which game, if the folder has several plugins.")
@click.option("--port", default=8090, show_default=True, type=click.IntRange(0, 65535))
def dev(folder: Path, game: str | None, port: int) -> None:
    """Show the board and every seat of the game in FOLDER, and reload them on each save."""
    from oyunhane.plugins.authoring.dev import server, session, source

    table = session.Session(source.Source(folder, game))
    table.refresh()
    listening = server.listen(table, port)
    click.echo(
        f"Serving {table.picture['kind']} at http://{server.LOOPBACK}:{listening.server_port}/"
    )
    if table.picture["error"]:
        click.echo(table.picture["error"])
    with suppress(KeyboardInterrupt), closing(table):
        listening.serve_forever()


COMMANDS = (new_game, check_game_command, dev)


def _check_board(kind: str) -> tuple[list[str], list[str]]:
    """What is wrong with it, and what could not be checked."""
    from oyunhane.kernel.testing import find_game
    from oyunhane.plugins.authoring import boards, project

    game, entry = find_game(kind), _entry_of(kind)
    faults = boards.faults_when_served(game, entry.load())
    if faults or _is_bundled(entry):  # Oyunhane's own tests build its wheel.
        return faults, []
    try:
        missing = project.left_out_of_wheel(kind, entry.load(), map(Path, game.board))
    except project.NoWheel as error:
        return [], [f"Could not check that a wheel of {kind} would hold its board: {error}"]
    return [f"{file} would not be in a wheel: add it to the package data" for file in missing], []


def _entry_of(kind: str) -> EntryPoint:
    """Another package's plugin replaces a bundled one of the same name."""
    return min(entry_points(group="oyunhane", name=kind), key=_is_bundled)


def _is_bundled(entry: EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "oyunhane"


def _check_name(name: str, package: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,31}", name):
        raise StartError(
            f"{name!r:.60} cannot name a game: use at most 32 of a-z, 0-9 and _, a letter first"
        )
    if keyword.iskeyword(name):
        raise StartError(f"{name!r} cannot name a game: it is a Python keyword")
    if entry_points(group="oyunhane", name=name):
        raise StartError(f"{name!r} cannot name a game: an installed plugin has that name")
    if find_spec(package):
        raise StartError(f"{name!r} cannot name a game: there is already a module {package}")
