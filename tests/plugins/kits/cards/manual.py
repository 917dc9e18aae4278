"""The example game of docs/kits.md."""

import re
from pathlib import Path

from tests.support.plugins import advertise

MANUAL = (Path(__file__).parents[4] / "docs" / "kits.md").read_text(encoding="utf-8")
PLUGIN = """
from oyunhane.kernel import hookimpl
from oyunhane_whist.rules import Rules

@hookimpl
def games():
    return [Rules]
"""


def install_whist(folder):
    """Write the example's files into a folder that can go on Python's path."""
    blocks = re.findall(r"```\w+\n(?:#|//) (oyunhane_whist/\S+)\n(.*?)```", MANUAL, re.DOTALL)
    for name, code in [("oyunhane_whist/__init__.py", PLUGIN), *blocks]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(code, encoding="utf-8")
    advertise(folder, "whist", "oyunhane_whist")
