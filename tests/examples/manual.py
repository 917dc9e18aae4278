"""The plugins that docs/plugins.md works through."""

import re
import sys
from contextlib import contextmanager

from tests.support.installing import EXAMPLES
from tests.support.plugins import advertise


@contextmanager
def installed(name, site, monkeypatch):
    """The block that begins `# NAME.py`, as a plugin of that name."""
    manual = (EXAMPLES.with_name("docs") / "plugins.md").read_text()
    advertise(site, name, name)
    (site / f"{name}.py").write_text(re.search(rf"# {name}.py\n(.*?)```", manual, re.S)[1])
    monkeypatch.syspath_prepend(site)
    yield
    del sys.modules[name]
