import gzip
import re

import brotli
import pytest

from oyunhane.kernel import StartError
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.web.routes import STATIC
from tests.support.plugins import install_plugin  # noqa: F401

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["web", "chess"]}}


@pytest.fixture
def install_page_plugin(install_plugin):  # noqa: F811
    def install(files, config):
        install_plugin("notes", page_files=lambda: files, page_config=lambda: config)

    return install


@pytest.fixture
def with_board(make_world, config, tmp_path, monkeypatch):
    """Starts a server whose one game has these files for a board."""

    def start(*names):
        paths = [tmp_path / name for name in names]
        for path in paths:
            path.parent.mkdir(exist_ok=True)
            if "missing" not in path.name:
                path.write_text(f"/*! {path.name} */")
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
    ("accepted", "encoding"),
    [
        ("gzip, deflate", "gzip"),
        ("gzip, deflate, br, zstd", "br"),
        ("br;q=0.0, GZIP; q=0.5", "gzip"),
        ("gzip;q=0", None),
        ("brr", None),
        ("", None),
    ],
)
def test_a_file_is_compressed_for_those_who_accept_it(world, accepted, encoding):
    reply = world.request("GET", "/web/main.js", None, {"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == encoding
    assert reply.headers["vary"] == "Accept-Encoding"
    unpack = {"gzip": gzip.decompress, "br": brotli.decompress, None: bytes}[encoding]
    assert unpack(reply.body) == world.request("GET", "/web/main.js").body


@pytest.mark.parametrize(
    ("source", "served"),
    [
        ("// One.\n  /**\n   * Two.\n   */\n  go(); // Three.\n", " \n\n\n\ngo();\n"),
        ("void/** @type {A} */b;", "void b;"),
        ('go("//ş",\n  `\n  // a ${"b"}\n`, /[/*]/);', 'go("//ş",\n`\n  // a ${"b"}\n`,/[/*]/);'),
        ("if (a === / , /) b = c - -d + +e;", "if(a===/ , /)b=c - -d + +e;"),
        ("/*! A licence. */ go();", "/*! A licence. */ go();"),
        ("export on purpose // Broken.", "export on purpose // Broken."),
    ],
)
def test_a_module_loses_its_comments_and_spare_spaces_and_nothing_else(
    install_page_plugin, make_world, tmp_path, source, served
):
    (tmp_path / "page.js").write_text(source, encoding="utf-8")
    install_page_plugin([tmp_path / "page.js"], {})
    world = make_world({"plugins": {"enabled": ["web", "notes"]}})
    assert world.request("GET", "/web/plugins/notes/page.js").body.decode() == served


def test_the_sites_description_is_compressed_too(world):
    packed = world.request("GET", "/web/site", None, GZIP)
    assert gzip.decompress(packed.body) == world.request("GET", "/web/site").body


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
        "store": world.host.store_id(),
        "name": "Oyunhane",
        "tagline": "",
        "logo": "/web/tea.svg",
        "registration": "open",
        "closed_lobbies": [],
        "plugins": [],
        "enabled": [*world.host.built_in, "web", "chess", *["cluster"] * world.storage.shared],
        "games": [
            {
                "kind": "chess",
                "positions": [1, 3],
                "players": [2],
                "rankable": True,
                "files": ["game.js", "pieces.js", "pieces.css"],
            }
        ],
    }
    shared = world.request("GET", "/web/games/chess/pieces.js")
    assert shared.body == b"/*! pieces.js */"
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


def test_a_plugins_files_and_config_are_served(make_world, tmp_path, install_page_plugin):
    (tmp_path / "page.js").write_text("export const words = {};")
    install_page_plugin([tmp_path / "page.js"], {"limit": 3})
    world = make_world({"plugins": {"enabled": ["web", "notes"]}})
    listed = {"name": "notes", "files": ["page.js"], "config": {"limit": 3}}
    assert world.request("GET", "/web/site").json["plugins"] == [listed]
    assert world.request("GET", "/web/plugins/notes/page.js").body == b"export const words={};"
    assert world.request("GET", "/web/plugins/notes/main.js").refusal == (404, "NOT_FOUND")


@pytest.mark.parametrize(
    ("files", "given", "cause"),
    [
        ([STATIC / "base.css"], {}, "page files of notes: the first file must be its .js module"),
        ([STATIC / "missing.js"], {}, "page files of notes: .*missing.js: No such file"),
        ([STATIC / "dom.js"], {"limit": object()}, "page config of notes: .*object"),
    ],
)
def test_a_plugin_that_cannot_be_served_stops_the_start(
    make_world, install_page_plugin, files, given, cause
):
    install_page_plugin(files, given)
    with pytest.raises(StartError, match=cause):
        make_world({"plugins": {"enabled": ["web", "notes"]}})


def test_plugins_with_screens_load_without_the_page(make_world):
    world = make_world({"plugins": {"enabled": ["ranking", "replays"]}})
    assert world.request("GET", "/web/plugins/ranking/page.js").status == 404


def test_a_hundred_people_on_one_address_load_the_page_at_once(make_world):
    world = make_world({"plugins": {"enabled": ["web", "chess"]}, "limits": {"scale": 1}})
    first_turn = ["/", *["/web/must.js"] * 120, "/web/site", "/web/games/chess"]
    for _ in range(100):
        assert {world.request("GET", path).status for path in first_turn} == {200}
    assert 429 in (world.request("GET", "/web/must.js").status for _ in range(2_000))
    world.person()
