"""Finding what would keep a game's board from being served, or from loading in the page."""

import re
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

import msgspec

from oyunhane.kernel import Game, StartError
from oyunhane.kernel.testing import InProcessServer
from oyunhane.plugins.authoring.modules import Module

KIT = "/web/kit.js"
# A fake clock refills no bucket.
UNLIMITED = {"limits": {"scale": 1e9}}
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_CSS_ADDRESS = re.compile(r"""(?:\burl\(\s*["']?|@import\s+["'])([^"')]+)""")


def serve_alone(game: type[Game[Any, Any]], folder: Path) -> InProcessServer:
    """A server that has the page and this game, without the rest of its plugin."""
    return InProcessServer(folder, {"plugins": {"enabled": ["web"]}, **UNLIMITED}, games=[game])


def faults_when_served(game: type[Game[Any, Any]], plugin: ModuleType) -> list[str]:
    """Start a server with the game's plugin, unless that needs settings, and read its board."""
    settings = msgspec.structs.fields(
        getattr(plugin, "settings_type", lambda: game.settings_type)()
    )
    config: Any = {"plugins": {"enabled": ["web", game.kind], game.kind: {}}, **UNLIMITED}
    with TemporaryDirectory() as folder:
        try:
            if any(field.required for field in settings):
                server = serve_alone(game, Path(folder))
            else:
                server = InProcessServer(Path(folder), config)
        except StartError as error:
            return [f"The server would not start: {error}"]
        with server:
            return list(faults_in_page(server, game))


def faults_in_page(server: InProcessServer, game: type[Game[Any, Any]]) -> Iterator[str]:
    """Ask for the board's files as a browser would, and follow what each refers to."""
    addresses = [f"/web/games/{game.kind}/{Path(file).name}" for file in game.board]
    served = {address: server.request("GET", address).body for address in (*addresses, KIT)}
    modules = {name: Module(body) for name, body in served.items() if name.endswith(".js")}
    for address in addresses:
        if address in modules:
            yield from _faults_of_module(address, modules)
        elif address.endswith(".css"):
            styles = _CSS_COMMENT.sub("", served[address].decode(errors="replace"))
            for wanted in _CSS_ADDRESS.findall(styles):
                target = urldefrag(urljoin(address, wanted.strip())).url
                if urlsplit(target).scheme or urlsplit(target).netloc:
                    yield f"{basename(address)}: the page's security policy refuses {wanted:.60}"
                elif server.request("GET", target).status != 200:
                    yield f"{basename(address)}: {wanted} is not one of the board's files"


def _faults_of_module(address: str, modules: dict[str, Module]) -> Iterator[str]:
    if line := modules[address].error_line():
        yield f"{basename(address)}:{line}: this is not valid JavaScript"
        return
    for each in modules[address].imports():
        where, is_path = f"{basename(address)}:{each.line}", each.source.startswith((".", "/"))
        target = modules.get(urljoin(address, each.source)) if is_path else None
        if target is None:
            yield f"{where}: {each.source} is neither {KIT} nor ./NAME.js for a file of the board"
        elif not target.error_line() and (exported := target.exports()) is not None:
            for name in (name for name in each.names if name not in exported):
                yield f"{where}: {each.source} does not export {name}"
