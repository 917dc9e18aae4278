"""The tests that the short examples bring with them. `--cluster` gives the plugin PostgreSQL."""

import runpy
import sys
from contextlib import nullcontext

import pytest

from tests.support.installing import EXAMPLES
from tests.support.plugins import advertise


def own_tests(name):
    sys.path.insert(0, str(EXAMPLES / name))
    try:
        found = runpy.run_path(EXAMPLES / name / "tests" / f"test_{name}.py")
    finally:
        sys.path.remove(str(EXAMPLES / name))
    return {name: test for name, test in found.items() if name.startswith("test_")}


@pytest.fixture
def start(make_world, tmp_path):
    """In place of the noticeboard's own fixture, which knows only the embedded store."""
    advertise(tmp_path / "site", "noticeboard", "oyunhane_noticeboard")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(tmp_path / "site")
        yield lambda: nullcontext(make_world({"plugins": {"enabled": ["noticeboard"]}}))


globals().update(own_tests("noticeboard") | own_tests("rock_paper_scissors"))
