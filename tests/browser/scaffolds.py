"""Games from outside the project, installed as far as a server can tell."""

import re
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from oyunhane.plugins.authoring.cli import new_game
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
OPTIONS = """
from typing import Annotated, Literal
from msgspec import Meta
from oyunhane.kernel import Event, TableOptions, WithEvents, WithOptions, invalid

class Options(TableOptions, frozen=True):
    ink: Literal["black", "dark_blue"] = "black"
    sudden_death: bool = False
    stake: Annotated[float, Meta(gt=0, description="What the winner takes.")] | None = None
    motto: str = ""
    banned_cells: tuple[int, ...] = ()

class Rules(WithOptions, WithEvents, Rules):
    options_type = Options

    def check_options(self):
        if 9 in self.options.banned_cells:
            raise invalid("options.banned_cells", "There is no cell 9")

    def action_events(self, before, position, action, after):
        yield Event("cell_marked", position, {"cell": action.cell, "corner": action.cell == 0})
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
    """Returns the environment of a server that has four scaffolded tic-tac-toes.

    `marked` has no board. Nor has `plain`, whose view also leaves out `marks`. `drawn` has the
    manual's board, a lobby, and a count of its mounts in the store. `optioned` has options of
    every type and events, but no words for them.
    """
    with chdir(folder):
        for name in ("plain", "marked", "drawn", "optioned"):
            CliRunner().invoke(new_game, [name], catch_exceptions=False)
            Path(name, f"oyunhane_{name}").rename(f"oyunhane_{name}")
            advertise(Path(), name, f"oyunhane_{name}")
    with (folder / "oyunhane_optioned" / "rules.py").open("a") as rules:
        rules.write(OPTIONS)
    undeclared = folder / "oyunhane_plain" / "rules.py"
    undeclared.write_text(
        undeclared.read_text()
        .replace("    marks: dict[int, str]\n", "")
        .replace("MARKS, turn", "turn")
    )
    example = r"```(?:js|css)\n(?://|/\*) ([\w.]+).*?\n(.*?)```"
    files = defaultdict(str)
    for name, text in re.findall(example, MANUAL.read_text(), re.DOTALL):
        files[name] += text
    files["game.js"] = files["game.js"].replace("./board.js", "./visits.js")
    files["game.js"] += 'export const lobby = () => import("./lobby.js");'
    files |= {"lobby.js": LOBBY, "visits.js": VISITS}
    package = folder / "oyunhane_drawn"
    for name, text in files.items():
        (package / name).write_text(text)
    with (package / "rules.py").open("a") as rules:
        rules.write(BOARD.format(names=list(files)))
    return {"PYTHONPATH": str(folder)}
