"""Plugins that a test writes, installed through a real entry point for a `World` to load.

Import the fixture into a conftest.py or a test module, then list the name in `[plugins] enabled`.
"""

import sys
from types import SimpleNamespace

import pytest

from oyunhane.kernel import hookimpl


def advertise(site, name, module, groups=("oyunhane",)):
    """Write in `site` the record by which an installed plugin is found."""
    record = site / f"{module}-1.dist-info"
    record.mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
    points = "".join(f"[{group}]\n{name} = {module}\n" for group in groups)
    (record / "entry_points.txt").write_text(points)


@pytest.fixture
def install_plugin(tmp_path, monkeypatch):
    """`install_plugin("mine", games=lambda: [Mine])`, with a function for each hook.

    Installing a name again replaces its code from the next start, as an upgrade does.
    """

    def install(name, **hooks):
        module, site = f"installed_{name}", tmp_path / f"site-{name}"
        advertise(site, name, module)
        marked = {hook: hookimpl(function) for hook, function in hooks.items()}
        monkeypatch.setitem(sys.modules, module, SimpleNamespace(**marked))
        monkeypatch.syspath_prepend(site)

    return install
