"""Installing a package as its users would, into a folder of the test's own."""

import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def pip_install(site, *folders):
    command = [sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, *folders]
    subprocess.run(command, check=True)


def install_example(name, folder):
    """Returns the environment in which a server finds it. The build leaves the checkout clean."""
    pip_install(folder / "site", shutil.copytree(EXAMPLES / name, folder / name))
    return {"PYTHONPATH": str(folder / "site")}
