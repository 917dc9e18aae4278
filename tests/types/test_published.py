"""A stranger's browser code is checked against the types that the package ships."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.node_packages import node_package

ROOT = Path(__file__).parents[2]
EXAMPLE = r"```js\n// ([\w.]+).*?\n(.*?)```"
MISTAKES = {
    "view": ("board.js", "view.board", "view.bored", "'bored' does not exist"),
    "action": ("board.js", '"mark", cell }', '"mrak", cell }', "not assignable to type '\"mark\"'"),
    "table": ("board.js", 'plate(1, "X")', 'plate("X")', "parameter of type 'number'"),
    "kit": ("board.js", "{ h, redraw }", "{ h, redraw, jQuery }", "no exported member 'jQuery'"),
}
CALLS = """
/** @param {import("/web/kit.js").Page} page */
export async function start({ api, on, send }) {
  const { summary } = await api("GET", `/channels/${1}/table-games/T01?connection_id=a`);
  summary.version.toFixed();
  summary.versoin; // Wrong.
  api("GET", "/users/@me/nothing"); // Wrong.
  api("PUT", "/users/@me"); // Wrong.
  api("PATCH", "/users/@me", { global_name: "Ayşe" });
  api("PATCH", "/users/@me", { global_name: 5 }); // Wrong.
  on("TABLE_GAME_UPDATE", ({ view }) => view.game_view?.game === "chess" && view.game_view.fen);
  on("TABLE_GAME_UPDATE", ({ view }) => view.game_view?.fen); // Wrong.
  on("TABLE_GAME_UPDATED", () => {}); // Wrong.
  send(4, { channel_id: null });
  send(4, { channel_id: 4 }); // Wrong.
}
"""


def write_manual(page, folder):
    """The modules that a page of the docs shows."""
    folder.mkdir(parents=True)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for name, code in re.findall(EXAMPLE, text, re.DOTALL):
        with (folder / name).open("a", encoding="utf-8") as module:
            module.write(code)


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    """`faults("board")` is what tsc says of that folder, in a project set up as the docs say."""
    tsc = node_package("typescript") / "bin/tsc"
    project = tmp_path_factory.mktemp("stranger")
    static = project / "static"
    write_manual("page-plugins.md", static / "panel")
    for name in ("board", *MISTAKES):
        write_manual("boards.md", static / name)
    for name, (file, right, wrong, _) in MISTAKES.items():
        module = static / name / file
        module.write_text(module.read_text("utf-8").replace(right, wrong), "utf-8")
    (static / "calls.js").write_text(CALLS, "utf-8")
    shutil.copytree(ROOT / "examples/reactions/oyunhane_reactions/static", static / "reactions")
    shutil.copy(ROOT / "examples/reactions/page.d.ts", project)
    command = [sys.executable, "-m", "oyunhane.plugins.web.tsconfig", "static"]
    (project / "tsconfig.json").write_bytes(subprocess.check_output(command, cwd=project))
    done = subprocess.run(["node", tsc], cwd=project, capture_output=True, text=True, check=False)
    lines = [line for line in done.stdout.splitlines() if not line.startswith(" ")]
    assert [line for line in lines if not line.startswith("static/")] == []
    return lambda name: [line for line in lines if line.startswith(f"static/{name}")]


@pytest.mark.parametrize("name", ["board", "panel", "reactions"])
def test_the_manuals_and_the_example_are_well_typed(faults, name):
    assert faults(name) == []


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_in_a_board_is_found(faults, name):
    (fault,) = faults(name)
    assert MISTAKES[name][-1] in fault


def test_routes_dispatches_and_ops_are_checked_against_the_api_documents(faults):
    wrong = [number for number, line in enumerate(CALLS.split("\n"), 1) if "Wrong" in line]
    assert [int(re.search(r"\((\d+),", fault)[1]) for fault in faults("calls.js")] == wrong
