"""What earlier releases shipped, wrote or showed in their docs still runs."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from hashlib import sha256

import pytest

from tests.releases.installing import RELEASE, RELEASES
from tests.support.live import run
from tests.support.plugins import advertise


def python(*arguments, cwd=None, **env):
    command = [sys.executable, "-B", *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_files_of_the_releases_are_unchanged():
    found = {
        f"{sha256(path.read_bytes()).hexdigest()}  {path.relative_to(RELEASES)}"
        for path in RELEASES.glob("[0-9]*/**/*.*")
        if path.is_file() and path.suffix != ".pyc"
    }
    assert found == set((RELEASES / "SHA256SUMS").read_text().splitlines())


@pytest.mark.parametrize("name", ["liars_dice", "reactions"])
def test_the_examples_of_0_2_0_pass_their_own_tests(tmp_path, name):
    folder = shutil.copytree(RELEASES / "0.2.0" / name, tmp_path / name)
    advertise(folder, name, f"oyunhane_{name}")
    environment = {"PYTHONPATH": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert " passed" in python("-m", "pytest", cwd=folder, **environment)


def test_the_example_client_plays_on_a_server_with_the_config_that_init_wrote(make_live, released):
    written = tomllib.loads((RELEASE / "oyunhane.toml").read_text())
    del written["server"]["bind"]
    written["plugins"]["enabled"] = ["noughts", "duel", "tavla", "greeter", "ranking", "web"]
    live = make_live(written, env={"PYTHONPATH": str(released)})
    for game in ("noughts", "duel", "tavla"):
        client = RELEASES / ("0.2.0" if game == "duel" else "0.1.0") / "play.py"
        printed = python(client, "--url", live.url, "--game", game)
        assert printed.splitlines()[-1].startswith('Result: {"kind": ')
    assert live.person().get("/greeting").ok() == {"text": "Merhaba, ayse"}


@pytest.mark.parametrize("uncommented", [False, True])
def test_the_config_that_init_wrote_is_valid(tmp_path, uncommented):
    lines = (RELEASE / "oyunhane.toml").read_text().splitlines()
    if uncommented:  # Every example key but the cluster's, which would need its servers.
        lines = lines[
            : next(n for n, line in enumerate(lines) if line.startswith("# [plugins.clu"))
        ]
        lines = [
            line[2:] if line[:3] == "# [" or (line[:2] == "# " and " = " in line[:24]) else line
            for line in lines
        ]
    (tmp_path / "oyunhane.toml").write_text("\n".join(lines))
    done = run("check", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert ("games: okey, chess\n" in done.stdout) == uncommented


def test_the_scaffolded_game_and_the_tutorials_pass_their_own_tests(released, tmp_path):
    for name, folder in (("noughts", "noughts"), ("duel", "docs/duel")):
        shutil.copytree(RELEASE / folder, tmp_path / name)
    printed = python(
        *("-m", "pytest", "-W", "error", "--import-mode=importlib", "noughts", "duel"),
        cwd=tmp_path,
        PYTHONPATH=str(released),
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
    )
    assert "13 passed" in printed


@pytest.mark.parametrize("game", ["chess", "tavla"])
def test_the_sandbox_examples_run(game):
    table = runpy.run_path(RELEASE / "docs" / f"arrange_{game}.py")["table"]
    assert table.result["kind"] == "win"
