import gzip
import re
from importlib.metadata import entry_points
from pathlib import Path
from posixpath import join

import pytest

from oyunhane.kernel import StartError
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.web.routes import STATIC

GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]
GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["web", "chess"]}}


@pytest.fixture
def with_board(make_world, config, tmp_path, monkeypatch):
    """Starts a server whose one game has these files for a board."""

    def start(*names):
        paths = [tmp_path / name for name in names]
        for path in paths:
            path.parent.mkdir(exist_ok=True)
            if "missing" not in path.name:
                path.write_text(f"/* {path.name} */")
        monkeypatch.setattr(Chess, "board", paths)
        return make_world(config)

    return start


def test_the_page_allows_no_other_origin_and_nothing_unsafe(world):
    page = world.request("GET", "/")
    policy = page.headers["content-security-policy"]
    assert (page.status, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert policy.startswith("default-src 'self';")
    assert set(re.findall(r"'(.*?)'", policy)) == {"self", "none", "script"}


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [("gzip", True), ("br, GZIP;q=0.5", True), ("", False), ("br", False), ("gzip;q=0, br", False)],
)
def test_a_file_is_compressed_for_those_who_accept_it(world, accepted, packed):
    reply = world.request("GET", "/web/main.js", None, {"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == ("gzip" if packed else None)
    assert reply.headers["vary"] == "Accept-Encoding"
    body = gzip.decompress(reply.body) if packed else reply.body
    assert body == (STATIC / "main.js").read_bytes()


def test_a_held_file_is_not_sent_again_even_after_a_restart(world):
    held = {"If-None-Match": world.request("GET", "/web/base.css", None, GZIP).headers["etag"]}
    world.restart(down=60)
    again = world.request("GET", "/web/base.css", None, GZIP | held)
    assert (again.status, again.body, again.headers["cache-control"]) == (304, b"", "no-cache")
    assert world.request("GET", "/web/base.css", None, held).status == 200


@pytest.mark.parametrize(
    "path",
    ["nothing.js", "..%2Froutes.py", "../routes.py", "games/chess/game.py", "games/go/game.js"],
)
def test_only_listed_files_are_served(world, path):
    assert world.request("GET", f"/web/{path}").refusal == (404, "NOT_FOUND")


def test_a_boards_files_are_served_side_by_side(with_board):
    world = with_board("own/game.js", "shared/pieces.js", "shared/pieces.css")
    assert world.request("GET", "/web/site").json == {
        "now": world.clock.now(),
        "plugins": ["web", "chess", "cluster"] if world.storage.shared else ["web", "chess"],
        "games": [
            {"kind": "chess", "positions": [1, 3], "files": ["game.js", "pieces.js", "pieces.css"]}
        ],
    }
    shared = world.request("GET", "/web/games/chess/pieces.js")
    assert shared.body == b"/* pieces.js */"
    assert shared.headers["content-type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a/game.js", "b/game.js"], "two files are named game.js"),
        (["board.css", "game.js"], "the first file must be its .js module"),
        (["game.js", "rules.py"], "rules.py is not one of .css"),
        (["missing.js"], "missing.js: No such file"),
    ],
)
def test_a_board_that_cannot_be_served_stops_the_start(with_board, names, cause):
    with pytest.raises(StartError, match=f"the board of chess: .*{cause}"):
        with_board(*names)


def test_the_first_load_is_under_150_kib_with_any_one_board(make_world):
    """It counts every file of the page, though most screens load only when they are opened."""
    world = make_world({"plugins": {"enabled": ["web", *GAMES]}})

    def size(path):
        reply = world.request("GET", path, None, GZIP)
        assert reply.status == 200, path
        return len(reply.body)

    def with_imports(path):
        source = world.request("GET", path).body.decode()
        names = re.findall(r'(?:from|import) "\./(.*?)"', source)
        return {path}.union(*(with_imports(join(str(Path(path).parent), n)) for n in names))

    games = world.request("GET", "/web/site").json["games"]
    boards = [[f"/web/games/{game['kind']}/{name}" for name in game["files"]] for game in games]
    home = {"/web/site", *(f"/web/{path.name}" for path in STATIC.iterdir())}
    for files in filter(None, boards):
        home |= with_imports(files[0]) | {path for path in files if path.endswith("emblem.svg")}
    assert max(sum(map(size, home.union(files))) for files in boards) < 150 * 1024


def test_the_plugin_names_no_game():
    assert set(GAMES) <= entry_points(group="oyunhane").names
    named = re.compile("|".join([*GAMES, "call break", "satranç", "draughts"]), re.IGNORECASE)
    sources = [*STATIC.iterdir(), *STATIC.parent.glob("*.py")]
    assert [path.name for path in sources if named.search(path.read_text(encoding="utf-8"))] == []


def test_every_word_has_both_languages_with_the_same_blanks_and_none_is_missing():
    book = (STATIC / "words.js").read_text(encoding="utf-8")
    entries = re.findall(r'^  "?([\w.]+)"?: \["(.+)", "(.+)"\],$', book, re.MULTILINE)
    assert len(entries) == book.count("\n  ")
    for key, english, turkish in entries:
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", turkish)), key
    code = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*.js"))
    of_each_game = {"title", "about"}
    used = set(re.findall(r'\bt\("([\w.]+)"', code)) - of_each_game
    assert used - {key for key, _, _ in entries} == set()


def test_the_manual_describes_the_whole_kit():
    manual = (Path(__file__).parents[3] / "docs" / "web.md").read_text(encoding="utf-8")
    exported = re.findall(
        r"(\w+)(?=,| })", " ".join(re.findall("{.*}", (STATIC / "kit.js").read_text()))
    )
    assert len(exported) > 10
    assert [name for name in exported if not re.search(rf"`{name}[(`]", manual)] == []
