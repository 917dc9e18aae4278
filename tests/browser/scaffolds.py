"""Games from outside the project, installed as far as a server can tell."""

import re
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from oyunhane.kernel.cli.authoring import new_game
from tests.support.plugins import advertise

MANUAL = Path(__file__).parents[2] / "docs" / "boards.md"
BOARD = """
from pathlib import Path
Rules.board = [Path(__file__).with_name(name) for name in {names!r}]
"""
LOBBY = """
import { button, h, redraw } from "/web/kit.js";

export async function mount(root, page) {
  const parent = h("div");
  redraw(root, h("p", {}, `Room ${page.path}`), button("Move", () => page.setPath("B2")), parent);
  const players = { 1: { name: "Asha" }, 3: { name: "Bot", bot: true } };
  const show = () => {
    const view = { board: page.store.get("board") ?? ".........", turn: 1 };
    update({ view, position: 1, players });
  };
  const act = ({ cell }) => {
    page.store.set("board", "X".padStart(cell + 1, ".").padEnd(9, "."));
    show();
  };
  const update = await page.showStage(parent, { act });
  show();
}
"""
VISITS = """
import { mount as mountCells } from "./board.js";

export function mount(root, table) {
  table.store.set("mounts", table.store.get("mounts") + 1);
  root.dataset.mounts = table.store.get("mounts");
  return mountCells(root, table);
}
"""


def install(folder):
    """Returns the environment of a server that has three scaffolded tic-tac-toes.

    `marked` has no board. Nor has `plain`, whose view also leaves out `marks`. `drawn` has the
    manual's board, a lobby, and a count of its mounts in the store.
    """
    with chdir(folder):
        for name in ("plain", "marked", "drawn"):
            CliRunner().invoke(new_game, [name], catch_exceptions=False)
            Path(name, f"oyunhane_{name}").rename(f"oyunhane_{name}")
            advertise(Path(), name, f"oyunhane_{name}")
    undeclared = folder / "oyunhane_plain" / "rules.py"
    undeclared.write_text(
        undeclared.read_text()
        .replace("    marks: dict[int, str]\n", "")
        .replace("MARKS, turn", "turn")
    )
    example = r"```(?:js|css)\n(?://|/\*) (\S+).*?\n(.*?)```"
    files = dict(re.findall(example, MANUAL.read_text(), re.DOTALL))
    files["game.js"] = files["game.js"].replace("./board.js", "./visits.js")
    files["game.js"] += 'export const lobby = () => import("./lobby.js");'
    files |= {"lobby.js": LOBBY, "visits.js": VISITS}
    package = folder / "oyunhane_drawn"
    for name, text in files.items():
        (package / name).write_text(text)
    with (package / "rules.py").open("a") as rules:
        rules.write(BOARD.format(names=list(files)))
    return {"PYTHONPATH": str(folder)}
