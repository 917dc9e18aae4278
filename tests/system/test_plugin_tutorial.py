"""docs/writing-a-plugin.md, followed block by block."""

import os
import re
import subprocess
import sys
from collections import defaultdict

from tests.support.installing import EXAMPLES, pip_install

TUTORIAL = EXAMPLES.with_name("docs") / "writing-a-plugin.md"


def written_files():
    files = defaultdict(str)
    for name, text in re.findall(r"```\w+\n(?:#|//) (\S+)\n(.*?)```", TUTORIAL.read_text(), re.S):
        files[name] += text
    return files


def test_the_tutorial_builds_the_example():
    def lines(text):
        return [line for line in text.splitlines() if line]

    files = written_files()
    del files["pyproject.toml"]  # The example's also has its settings for ruff.
    assert len(files) == 5
    for name, text in files.items():
        assert lines(text) == lines((EXAMPLES / "reactions" / name).read_text()), name


def test_what_it_builds_installs_and_passes_its_own_tests(tmp_path):
    for name, text in written_files().items():
        path = tmp_path / "reactions" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    pip_install(tmp_path / "site", tmp_path / "reactions")
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", tmp_path / "reactions" / "tests"],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "3 passed" in tested.stdout, tested.stdout
