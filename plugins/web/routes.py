"""What the page loads before it turns to the public API."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from oyunhane.kernel import Bucket, Content, ErrorCode, Host, Request, StartError, hookimpl, route
from oyunhane.plugins.web.files import File, read_folder

STATIC = Path(__file__).with_name("static")
FILES = Bucket("web:files", 500, 10)
SITE = Bucket("web:site", 100, 10)
NO_FILE = ErrorCode(404, "NOT_FOUND", "There is no such file.")


class SiteGame(Struct):
    """`files` are its board's, the module first. With none it gets the generic board."""

    kind: str
    positions: tuple[int, ...]
    files: list[str]


class Site(Struct):
    """`now` is the server's time, in milliseconds since 1970."""

    now: int
    plugins: Sequence[str]
    games: list[SiteGame]


class Page:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._shell = read_folder("the page", STATIC.iterdir())
        self._boards = {kind: _read_board(kind, game.board) for kind, game in host.games.items()}

    @hookimpl
    def routes(self) -> list[object]:
        return [self]

    @route("GET", "/", FILES, credential="none", etag=True)
    def get_page(self, request: Request) -> Content:
        """The page."""
        return _serve(self._shell, "index.html", request)

    @route("GET", "/web/{name}", FILES, credential="none", etag=True, errors=[NO_FILE])
    def get_page_file(self, name: str, request: Request) -> Content:
        """A file of the page."""
        return _serve(self._shell, name, request)

    @route("GET", "/web/games/{kind}/{name}", FILES, credential="none", etag=True, errors=[NO_FILE])
    def get_board_file(self, kind: str, name: str, request: Request) -> Content:
        """A file of a game's board."""
        return _serve(self._boards.get(kind, {}), name, request)

    @route("GET", "/web/site", SITE, credential="none")
    def get_site(self) -> Site:
        """What the page shows before anyone has signed in. It changes along with the page."""
        games = [
            SiteGame(kind, game.positions, list(self._boards[kind]))
            for kind, game in self._host.games.items()
        ]
        return Site(self._host.clock.now(), self._host.plugins, games)


def _read_board(kind: str, paths: Sequence[Path]) -> dict[str, File]:
    owner = f"the board of {kind}"
    if paths and paths[0].suffix != ".js":
        raise StartError(f"{owner}: the first file must be its .js module, not {paths[0].name}")
    return read_folder(owner, paths)


def _serve(folder: Mapping[str, File], name: str, request: Request) -> Content:
    if name not in folder:
        raise NO_FILE()
    return folder[name].content(request.header("Accept-Encoding"))
