"""The plugins kept from earlier releases, installed as far as a server can tell."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.plugins import advertise

RELEASES = Path(__file__).parent
RELEASE = RELEASES / "0.1.0"
PACKAGES = [
    "0.1.0/noughts/oyunhane_noughts",
    "0.1.0/docs/duel/oyunhane_duel",
    "0.2.0/teahouse/teahouse",
]
MODULES = {
    "noughts": "oyunhane_noughts",
    "duel": "oyunhane_duel",
    "greeter": "greeter",
    "teahouse": "teahouse.plugin",
    "sticks": "teahouse.sticks",
}


def install(site):
    for package in PACKAGES:
        shutil.copytree(RELEASES / package, site / Path(package).name)
    shutil.copy(RELEASE / "docs" / "greeter.py", site)
    for name, module in MODULES.items():
        advertise(site, name, module)
    advertise(site, "plain_storage", "teahouse.plain_storage", ("oyunhane", "oyunhane.by_section"))
    return site


@contextmanager
def importable(site):
    """Installed for this process, and forgotten afterwards."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(install(site))
        yield site
    packages = {module.partition(".")[0] for module in MODULES.values()}
    for module in [name for name in sys.modules if name.partition(".")[0] in packages]:
        del sys.modules[module]


@pytest.fixture(name="released")
def released_fixture(tmp_path):
    """The folder that the release's plugins are installed in."""
    with importable(tmp_path / "released") as site:
        yield site
