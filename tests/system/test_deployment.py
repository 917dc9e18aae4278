"""The product as an operator gets it: from a wheel, under systemd, and by the steps of the docs."""

import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.live import COMMAND, needed, run

ROOT = Path(__file__).parents[2]
GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]


def play_example(url, game, **env):
    command = [sys.executable, ROOT / "examples" / "play.py", "--url", url, "--game", game]
    played = subprocess.run(
        command, env=os.environ | env, capture_output=True, text=True, timeout=120
    )
    assert played.returncode == 0, played.stderr
    return played.stdout


def link_requirements(name, extras, folder):
    """Put in `folder` what installing this distribution would bring, and no other library."""
    for wanted in map(Requirement, distribution(name).requires or ()):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            installed = distribution(wanted.name)
            for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                if not (folder / top).exists():
                    (folder / top).symlink_to(installed.locate_file(top))
            link_requirements(wanted.name, wanted.extras, folder)


def test_a_wheel_serves_outside_the_checkout_with_a_scaffolded_game(make_live, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("kernel", "plugins"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    assert run("new-game", "noughts", cwd=tmp_path).returncode == 0
    pip = "-m pip install --quiet --no-deps --no-index --no-build-isolation --target".split()  # noqa: SIM905
    subprocess.run([sys.executable, *pip, site, source, tmp_path / "noughts"], check=True)
    for name in ("kernel", "plugins"):
        built, written = (
            {path.relative_to(top) for path in top.rglob("*.*") if path.suffix != ".pyc"}
            for top in (site / "oyunhane" / name, source / name)
        )
        assert built == written

    # With -S neither the checkout nor the tools for development are within reach.
    link_requirements("oyunhane", (), site)
    plugins = [*GAMES, "noughts", "ranking", "replays", "web"]
    live = make_live(
        {"plugins": {"enabled": plugins}, "tables": {"bot_delay_ms": 0}},
        command=[sys.executable, "-S", site / "bin" / "oyunhane"],
        env={"PYTHONPATH": str(site)},
    )
    assert live.request("GET", "/").status == 200
    assert "r n b q k b n r" in (printed := play_example(live.url, "chess"))
    assert "Result: " in printed

    room = live.room()
    table, person = room.table(), room.owner
    table.open(person, "noughts").ok()
    person.put(f"{table.path}/bots/3").ok()
    while not table.result():
        legal = table.legal(person)
        if legal["actions"]:
            table.act(person, legal["actions"][0], legal["version"]).ok()
    assert table.result()["kind"] in ("win", "draw")


def test_the_systemd_unit_never_stops_restarting_the_server():
    unit = ConfigParser()
    unit.read(ROOT / "etc" / "oyunhane.service")

    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    # systemd takes death by HUP for a clean exit, and a reload during the start causes that.
    assert unit["Service"]["Restart"] == "always"


@pytest.mark.embedded
@pytest.mark.skipif(os.geteuid() != 0, reason="the documented steps are run as root")
def test_the_documented_backup_and_restore_work_for_the_servers_user(world, tmp_path):
    ayse, root = world.person(), tmp_path / "root"
    world.kill()
    data = shutil.copytree(world.folder / "data", root / "var/lib/oyunhane")
    subprocess.run(["chown", "-R", "nobody", data], check=True)
    config = root / "etc/oyunhane/oyunhane.toml"
    config.parent.mkdir(parents=True)
    config.write_text(f'server.data_dir = "{data}"\nplugins.enabled = []')

    section = (ROOT / "docs/deployment.md").read_text().split("## Backups")[1].split("\n## ")[0]
    steps = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    # The user may read everything, since this Python can lie in root's home, but writes as itself.
    read = "+dac_read_search"
    reading = f"--inh-caps {read} --ambient-caps {read} --securebits +no_setuid_fixup"
    for documented, ours in (
        (r" /(var|etc)/", rf" {root}/\1/"),
        ("/opt/oyunhane/bin/oyunhane", COMMAND),
        ("runuser -u oyunhane", f"{needed('setpriv')} --reuid nobody {reading}"),
        ("-o oyunhane -g oyunhane", "-o nobody"),
        ("systemctl", "true"),
    ):
        steps, found = re.subn(documented, ours, steps)
        assert found, documented
    subprocess.run(["sh", "-ec", steps], cwd=tmp_path, check=True)

    assert {file.owner() for file in (root / "var").rglob("*.sqlite3")} == {"nobody"}
    world.config["server"]["data_dir"] = str(data)
    world.start()
    assert ayse.get("/users/@me").ok()["id"] == ayse.id
