"""A stranger's plugin, installed for one test."""

import sys
from textwrap import dedent

import pytest

IMPORTS = "import click, msgspec, peewee\nfrom oyunhane.kernel import *\n"


@pytest.fixture(name="install")
def install_fixture(tmp_path, monkeypatch):
    """Gives `install(name, source)`. The module is `<name>_plugin`, and has the public API."""
    site, modules = tmp_path / "site", []
    site.mkdir()

    def install(name, source, groups=("oyunhane",)):
        modules.append(module := f"{name}_plugin")
        (site / f"{module}.py").write_text(IMPORTS + dedent(source))
        (metadata := site / f"{module}-1.dist-info").mkdir()
        (metadata / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        points = "".join(f"[{group}]\n{name} = {module}\n" for group in groups)
        (metadata / "entry_points.txt").write_text(points)
        monkeypatch.syspath_prepend(site)

    yield install
    for module in modules:
        sys.modules.pop(module, None)
