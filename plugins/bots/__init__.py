"""The searches of hard bots and engines, in processes of their own."""

import shlex
from collections.abc import Sequence
from shutil import which

from oyunhane.kernel import BotLevel, Host, StartError, WithBotLevels, hookimpl
from oyunhane.plugins.bots.pool import InlinePool, ProcessPool
from oyunhane.plugins.bots.searches import Searches


@hookimpl
def bot_engines(host: Host) -> dict[str, Sequence[str]]:
    engines: dict[str, Sequence[str]] = {}
    for kind, line in host.config.bots.engines.items():
        key, game = f"bots.engines.{kind}", host.games.get(kind)
        levels: list[BotLevel] = (
            list(game.bot_levels.values()) if isinstance(game, WithBotLevels) else []
        )
        if not any(level.engine for level in levels):
            raise StartError(f"{key}: no enabled game of that name can use an engine")
        try:
            engines[kind] = command = shlex.split(line)
        except ValueError as error:
            raise StartError(f"{key}: {error}") from None
        if not (command and which(command[0])):
            raise StartError(f"{key}: {line!r} is not a program that can be run")
    return engines


@hookimpl
def setup(host: Host) -> Searches:
    clock = host.clock
    pool = InlinePool(clock) if host.simulated else ProcessPool(host.config.bots.processes, clock)
    return Searches(host, pool, bot_engines(host))
