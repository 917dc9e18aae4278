"""The routes that serve the page, the boards of games and the files of other plugins."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins

from oyunhane.kernel import Bucket, Content, ErrorCode, Host, Request, StartError, compressed, route
from oyunhane.plugins.kits.static_files import static_files
from oyunhane.plugins.kits.words import Word, languages_of
from oyunhane.plugins.web.branding import Branding
from oyunhane.plugins.web.files import File, read_folder
from oyunhane.plugins.web.settings import Settings
from oyunhane.plugins.web.translating import Folder, dictionary

STATIC = Path(__file__).with_name("static")
# Every screen needs these, and as one file they compress better.
PAGE_STYLES = ("base.css", "screens.css", "table.css", "stage.css", "notices.css")
# A first turn takes about 120 files, and a club on one Wi-Fi arrives all at once.
FILES = Bucket("web:files", 12_500, 100, alone=True)
SITE = Bucket("web:site", 1_000, 100, alone=True)
REGISTRATION: dict[object, str] = {True: "open", False: "closed"}
NO_FILE = ErrorCode(404, "NOT_FOUND", "There is no such file.")
NO_LANGUAGE = ErrorCode(404, "NOT_FOUND", "There is no such language.")
NO_GAME = ErrorCode(404, "NOT_FOUND", "There is no such game.")


class SiteGame(Struct):
    """`files` are its board's, the module first. With none it gets the generic board."""

    kind: str
    positions: tuple[int, ...]
    players: list[int]
    rankable: bool
    files: list[str]


class SitePlugin(Struct):
    """A plugin that adds to the page. Its entry module is the first of `files`."""

    name: str
    files: list[str]
    config: dict[str, Any]


class Site(Struct):
    """`now` is the server's time, in milliseconds since 1970, and `store` its store's ID.

    `closed_lobbies` are the games whose `page_config` turns their own lobby off.
    """

    now: int
    store: str
    enabled: Sequence[str]
    plugins: list[SitePlugin]
    games: list[SiteGame]
    name: str
    tagline: str
    logo: str
    registration: str
    closed_lobbies: list[str]


class Page:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings
        self._branding = Branding(settings, host.config_dir)
        self._languages = languages = languages_of(host)
        self._dictionaries: dict[str, File] = {}
        own = read_folder("the page", static_files(__file__)) | self._branding.files(STATIC)
        own["page.css"] = File(".css", b"".join(own[name].data for name in PAGE_STYLES))
        self._own_files = Folder("web", own, languages)
        self._boards = {
            kind: Folder(kind, _read_modules(f"the board of {kind}", game.board), languages)
            for kind, game in host.games.items()
        }
        self._described = {kind: host.describe_game(kind) for kind in host.games}
        self._plugin_files = {
            name: Folder(name, _read_modules(f"the page files of {name}", paths), languages)
            for name, paths in host.gather("page_files").items()
        }
        configs = host.gather("page_config", settings=None)
        self._closed_lobbies = [k for k in host.games if configs.get(k, {}).get("lobby") is False]
        self._plugins = [
            SitePlugin(name, list(folder.files), _as_json(name, configs.get(name, {})))
            for name in host.plugins
            if (folder := self._plugin_files.get(name)) and folder.files
        ]

    def words(self) -> list[Word]:
        folders = [self._own_files, *self._boards.values(), *self._plugin_files.values()]
        return [word for folder in folders for word in folder.words()]

    @route("GET", "/", FILES, credential="none", etag=True)
    def get_page(self, request: Request) -> Content:
        """The page."""
        return _serve(self._own_files, "index.html", request)

    @route("GET", "/web/{name}", FILES, credential="none", etag=True, errors=[NO_FILE])
    def get_page_file(self, name: str, request: Request) -> Content:
        """A file of the page."""
        return _serve(self._own_files, name, request)

    @route("GET", "/web/games/{kind}", SITE, credential="none", errors=[NO_GAME])
    def get_game_terms(self, kind: str) -> Any:
        """A game's entry in the game list, for a visitor who has no account yet."""
        if kind not in self._described:
            raise NO_GAME()
        return self._described[kind]

    @route("GET", "/web/games/{kind}/{name}", FILES, credential="none", etag=True, errors=[NO_FILE])
    def get_board_file(self, kind: str, name: str, request: Request) -> Content:
        """A file of a game's board."""
        return _serve(self._boards.get(kind), name, request)

    @route(
        "GET", "/web/plugins/{plugin}/{name}", FILES, credential="none", etag=True, errors=[NO_FILE]
    )
    def get_plugin_file(self, plugin: str, name: str, request: Request) -> Content:
        """A file that a plugin adds to the page."""
        return _serve(self._plugin_files.get(plugin), name, request)

    @route("GET", "/web/words/{tag}", FILES, credential="none", etag=True, errors=[NO_LANGUAGE])
    def get_words(self, tag: str, request: Request) -> Content:
        """All of the page's words in one language, for a reader who changes to it."""
        language = self._languages.by_tag.get(tag.lower())
        if language is None:
            raise NO_LANGUAGE()
        if language.tag not in self._dictionaries:
            self._dictionaries[language.tag] = dictionary(language, self.words())
        return self._dictionaries[language.tag].content(request.header("Accept-Encoding"))

    @compressed
    @route("GET", "/web/site", SITE, credential="none")
    def get_site(self) -> Site:
        """What the page shows before anyone has signed in. It changes along with the page."""
        games = [
            SiteGame(
                kind,
                game.positions,
                self._described[kind].players,
                game.rankable,
                list(self._boards[kind].files),
            )
            for kind, game in self._host.games.items()
        ]
        host, settings = self._host, self._settings
        return Site(
            now=host.clock.now(),
            store=host.store_id(),
            enabled=host.plugins,
            plugins=self._plugins,
            games=games,
            name=settings.name,
            tagline=settings.tagline,
            logo=self._branding.logo_url,
            registration=REGISTRATION.get(host.registration, str(host.registration)),
            closed_lobbies=self._closed_lobbies,
        )


def _as_json(plugin: str, config: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(to_builtins(dict(config), str_keys=True))
    except (TypeError, ValueError) as error:
        raise StartError(f"the page config of {plugin}: {error}") from None


def _read_modules(owner: str, answer: Iterable[Path]) -> dict[str, File]:
    paths = [Path(path) for path in answer]
    if paths and paths[0].suffix != ".js":
        raise StartError(f"{owner}: the first file must be its .js module, not {paths[0].name}")
    return read_folder(owner, paths)


def _serve(folder: Folder | None, name: str, request: Request) -> Content:
    if folder is None or name not in folder.files:
        raise NO_FILE()
    return folder.content(name, request)
