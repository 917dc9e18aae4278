"""The product as an operator gets it: from a wheel, under systemd, and by the steps of the docs."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from configparser import ConfigParser
from datetime import UTC, datetime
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


def follow_steps(heading, root):
    """Run a section's first commands as root, with its files under `root`, for the user nobody."""
    page = (ROOT / "docs/deployment.md").read_text()
    steps = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    # The user may read everything, since this Python can lie in root's home, but writes as itself.
    read = "+dac_read_search"
    reading = f"--inh-caps {read} --ambient-caps {read} --securebits +no_setuid_fixup"
    for documented, ours in (
        (r'(?<=[ ="])/(var|etc)\b|^/(etc)\b', rf"{root}/\1\2"),
        ("/opt/oyunhane/bin/oyunhane", COMMAND),
        ("runuser -u oyunhane", f"{needed('setpriv')} --reuid nobody {reading}"),
        ("-o oyunhane -g oyunhane", "-o nobody"),
        ("systemctl", "true"),
        ("scp -pq", "cp -p"),
        ("backup@vault.example.com:", f"{root}/vault/"),
    ):
        steps = re.sub(documented, ours, steps, flags=re.MULTILINE)
    subprocess.run(["sh", "-ec", steps], cwd=ROOT, check=True)


@pytest.mark.embedded
@pytest.mark.skipif(os.geteuid() != 0, reason="the documented steps are run as root")
def test_the_documented_start_backups_and_restore_work_for_the_servers_user(make_world, tmp_path):
    root = tmp_path / "root"
    for folder in ("etc/systemd/system", "etc/cron.daily", "var/backups", "var/lib", "vault"):
        (root / folder).mkdir(parents=True)
    follow_steps("Starting", root)
    written = tomllib.loads((root / "etc/oyunhane/oyunhane.toml").read_text())
    data, backups = root / "var/lib/oyunhane", root / "var/backups/oyunhane"
    assert written["server"]["public_url"] == "https://games.example.com"
    assert (written["server"]["data_dir"], written["backups"]["folder"]) == (
        str(data),
        str(backups),
    )

    world = make_world({"server": {"data_dir": str(data)}, "backups": written["backups"]})
    ayse, gone = world.person(), world.person()
    world.advance(61)
    gone.post("/users/@me/delete").ok()
    world.kill()
    (daily,) = backups.glob("daily-*")
    daily.rename(backups / f"daily-{datetime.now(UTC):%F}-STORE.sqlite3")  # From the fake clock's.
    subprocess.run(["chown", "-R", "nobody", data, backups], check=True)
    for heading in ("Backups", "Off the machine", "Restoring"):
        follow_steps(heading, root)

    (copy,) = (root / "vault").iterdir()
    with tarfile.open(copy) as packed:
        names = {Path(name).name.partition("-")[0] for name in packed.getnames()}
    assert names >= {"daily", "erased", "oyunhane.toml"}
    assert copy.stat().st_mode & 0o077 == 0
    assert {file.owner() for file in (root / "var").rglob("*.sqlite3")} == {"nobody"}
    world.start()
    assert ayse.get("/users/@me").ok()["id"] == ayse.id
