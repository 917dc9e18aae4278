"""Plugins from outside the project that add to the page."""

import re
from pathlib import Path

from tests.support.plugins import advertise

MANUAL = Path(__file__).parents[2] / "docs" / "page-plugins.md"
SERVE_ALL = """
from pathlib import Path
from oyunhane.kernel import hookimpl

@hookimpl(optionalhook=True)
def page_files():
    return sorted(Path(__file__).with_name("static").iterdir())
"""
PLACES = [
    "menu",
    "home",
    "signin",
    "account",
    "opening",
    "room",
    "table",
    "waiting",
    "result",
    "plate",
    "person",
    "notice",
]
PROBE = f"""
import {{ button, h }} from "/web/kit.js";

export const panels = Object.fromEntries({PLACES}.map((place) => [place, (page) => {{
  (window.pages ??= {{}})[place] = page;
  return h("b", {{}}, place === "plate" ? `#${{page.position}}` : place);
}}]));

export const screens = {{
  practice: () => ({{
    async mount(root, page) {{
      const players = {{ 1: {{ name: "Asha" }}, 3: {{ name: "Bora" }} }};
      const show = (board) => update({{ view: {{ board, turn: 1 }}, position: 1, players }});
      const act = ({{ cell }}) => {{
        page.setPath(`cell/${{cell}}`);
        return Boolean(show("X".padStart(cell + 1, ".").padEnd(9, ".")));
      }};
      const update = await page.showGame(root, "drawn", {{ act }});
      show(".........");
    }},
  }}),
}};

export function start(page) {{
  window.probe = page;
  window.heard = [];
  for (const name of ["READY", "VOICE_STATE_ERROR"]) page.on(name, () => heard.push(name));
}}
"""
FAULTY = f"""
const fail = () => {{ throw new Error("on purpose"); }};
const halfDrawn = {{ mount(root) {{ root.append("Half drawn"); fail(); }} }};
const faults = [() => halfDrawn, () => import("./missing.js"), fail];

export const panels = Object.fromEntries({PLACES}.map((place, at) => [place, faults[at % 3]]));
export const screens = {{ faulty: () => halfDrawn, account: fail }};
export const start = (page) => page.on("READY", fail);
"""


def install(folder):
    """Returns the environment of a server that has four more plugins.

    `notes` is the manual's example. `probe` has a panel at every place, and leaves each `page` in
    `window`. Every panel of `faulty` fails, and the entry module of `unparsable` does.
    """
    example = r"```(?:python|js|css)\n(?:#|//|/\*) (\S+).*?\n(.*?)```"
    notes = dict(re.findall(example, MANUAL.read_text(), re.DOTALL))
    entries = {"probe": PROBE, "faulty": FAULTY, "unparsable": "export on purpose"}
    others = {name: {"__init__.py": SERVE_ALL, "page.js": text} for name, text in entries.items()}
    for name, files in {"notes": notes, **others}.items():
        package = folder / f"oyunhane_{name}"
        (package / "static").mkdir(parents=True)
        advertise(folder, name, package.name)
        for file, text in files.items():
            (package / ("" if file.endswith(".py") else "static") / file).write_text(text)
    return {"PYTHONPATH": str(folder)}
