"""What `check-game` says of a board, and that one which passes can be shipped."""

import shutil
import sys
from importlib.metadata import entry_points

import msgspec
import pytest
from click.testing import CliRunner

from oyunhane.plugins.authoring import boards
from oyunhane.plugins.authoring import project as projects
from oyunhane.plugins.authoring.cli import check_game_command
from tests.plugins.authoring.developing import scaffold_whist
from tests.support.installing import pip_install
from tests.support.plugins import advertise

BUNDLED = [each.load() for each in entry_points(group="oyunhane") if each.dist.name == "oyunhane"]
GAMES = [(game, m) for m in BUNDLED if callable(getattr(m, "games", None)) for game in m.games()]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return scaffold_whist(tmp_path_factory.mktemp("written"))


@pytest.fixture
def project(written, tmp_path, monkeypatch):
    """What an editable install comes to, without the seconds that pip takes."""
    folder = shutil.copytree(written, tmp_path / "whist")
    advertise(tmp_path / "site", "whist", "oyunhane_whist")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(projects, "WAYS_TO_BUILD", projects.WAYS_TO_BUILD[:1])  # Stay offline.
    yield folder
    for name in [name for name in sys.modules if name.startswith("oyunhane_whist")]:
        del sys.modules[name]


def check(status):
    done = CliRunner().invoke(check_game_command, ["whist", "--games=1"], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output.splitlines()[1:]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_manuals_game_is_served_with_its_board_once_installed_from_a_wheel(
    written, tmp_path, make_live
):
    pip_install(tmp_path / "site", shutil.copytree(written, tmp_path / "whist"))
    shutil.rmtree(tmp_path / "whist")
    env = {"PYTHONPATH": str(tmp_path / "site")}
    live = make_live({"plugins": {"enabled": ["web", "whist"]}}, env=env)
    [game] = live.request("GET", "/web/site").ok()["games"]
    assert game["files"][:2] == ["game.js", "board.js"]
    assert b"CardTable" in live.request("GET", "/web/games/whist/board.js").body


def test_a_sound_board_passes_and_the_project_is_left_as_it_was(project):
    def files():
        return {path for path in project.rglob("*") if "__pycache__" not in path.parts}

    (project / "oyunhane_whist/static/more.js").write_text(
        '// import "./a.js";\n'
        'import first, { b as c, d, e, f, g } from "./all.js";\n'
        'import * as kit from "/web/kit.js";\n'
        "export const lazy = (name) => import(`./${name}.js`), text = 'import \"./x.js\"';\n"
    )
    (project / "oyunhane_whist/static/all.js").write_text(
        "export default 1;\n"
        "export const { b, x: [d] } = {};\n"
        "export async function e() {}\n"
        'export { h as f } from "/web/kit.js";\n'
        'export * as g from "./game.js";\n'
    )
    (project / "oyunhane_whist/static/board.css").write_text(
        '/* url(gone.png) */ a { fill: url(#shade); background: url("/web/kilim.svg"); }'
    )
    before = files()
    assert (check(0), files()) == ([], before)


def test_files_that_a_wheel_would_lack_are_named(project):
    edit(project / "setup.cfg", "static/*, ", "")
    assert check(1) == [
        f"oyunhane_whist/static/{name} would not be in a wheel: add it to the package data"
        for name in ("game.js", "board.js")
    ]


def test_a_project_that_cannot_be_built_passes_with_a_warning(project):
    edit(project / "pyproject.toml", "setuptools.build_meta", "no_such_backend")
    said = check(0)
    assert said[0].startswith("Could not check that a wheel of whist would hold its board")
    assert "no_such_backend" in "".join(said)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("cards.js", "", "two files are named cards.js"),
        ("notes.txt", "", "notes.txt is not one of"),
        ("board.js", "\nexport function mount( {", "board.js:2: this is not valid JavaScript"),
        ("game.js", 'export const a = () => import("./b.js");', "game.js:1: ./b.js is neither"),
        ("board.js", '// One.\nimport "/web/dom.js";', "board.js:2: /web/dom.js is neither"),
        ("board.js", 'import "cards.js";', "board.js:1: cards.js is neither"),
        ("board.js", 'import "./cards.css";', "board.js:1: ./cards.css is neither"),
        ("board.js", 'import { html } from "/web/kit.js";', "/web/kit.js does not export html"),
        ("board.js", 'import Table from "./card_table.js";', "does not export default"),
        ("board.js", 'export { draw } from "./cards.js";', "./cards.js does not export draw"),
        ("board.css", "a { background: url(felt.png) }", "board.css: felt.png is not one of"),
        ("board.css", '@import "https://fonts.example/a.css";', "security policy refuses https"),
    ],
)
def test_whatever_would_stop_the_server_or_the_page_is_named(project, name, text, said):
    (project / "oyunhane_whist" / "static" / name).write_text(text)
    [fault] = check(1)
    assert said in fault


def test_a_listed_file_must_exist(project):
    edit(project / "oyunhane_whist/rules.py", "*cards.CARD_FILES", '*cards.CARD_FILES, "gone.js"')
    assert "gone.js: No such file" in check(1)[0]


def test_a_plugin_that_could_not_start_fails_but_not_for_lack_of_a_config(project):
    plugin = project / "oyunhane_whist" / "__init__.py"
    plugin.write_text(plugin.read_text() + "@hookimpl\ndef set_up(host): ...\n")
    assert "unknown hook 'set_up'" in check(1)[0]
    loaded = sys.modules["oyunhane_whist"]
    del loaded.set_up
    loaded.settings_type = loaded.hookimpl(lambda: msgspec.defstruct("Settings", [("key", str)]))
    assert check(0) == []


@pytest.mark.parametrize(("game", "plugin"), GAMES, ids=[game.kind for game, _ in GAMES])
def test_the_bundled_boards_pass(game, plugin):
    assert boards.faults_when_served(game, plugin) == []
