"""The packages of tests/package.json."""

import os
from pathlib import Path

import pytest

INSTALL = "npm install --prefix tests --no-package-lock --ignore-scripts"


def node_package(name):
    """Where a package is. Without it the test is skipped, but never in CI."""
    folder = Path(__file__).parents[1] / "node_modules" / name
    if not folder.exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{name} is missing; run: {INSTALL}")
    return folder
