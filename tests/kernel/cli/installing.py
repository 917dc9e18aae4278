"""A stranger's plugin, installed for one test."""

import sys
from textwrap import dedent

import pytest

from tests.support.plugins import advertise

IMPORTS = "import click, msgspec, peewee\nfrom oyunhane.kernel import *\n"


@pytest.fixture(name="install")
def install_fixture(tmp_path, monkeypatch):
    """Gives `install(name, source)`. The module is `<name>_plugin`, and has the public API."""
    site, modules = tmp_path / "site", []
    site.mkdir()

    def install(name, source, groups=("oyunhane",)):
        modules.append(module := f"{name}_plugin")
        (site / f"{module}.py").write_text(IMPORTS + dedent(source))
        advertise(site, name, module, groups)
        monkeypatch.syspath_prepend(site)

    yield install
    for module in modules:
        sys.modules.pop(module, None)
