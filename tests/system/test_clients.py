"""Generated clients, the walk-through and the engine example, each playing on a real server."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.engines import real_engine
from tests.support.live import PATIENCE, until
from tests.support.node_packages import node_package
from tests.support.world import every_plugin

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).with_name("clients")
ENGINE = [sys.executable, ROOT / "examples/engine.py"]
QUICK_BOTS = {"tables": {"bot_delay_ms": 0}}
BY_THE_RULES = {"checkmate", "stalemate", "repetition", "fifty_moves", "insufficient_material"}


def output(*command, cwd=None, **env):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=PATIENCE * 8
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def site(make_live, tmp_path):
    """A server with every plugin, whose document is in `openapi.json`."""
    live = make_live(every_plugin() | QUICK_BOTS)
    (tmp_path / "openapi.json").write_bytes(live.stranger.get("/openapi.json").body)
    return live


def check_plays(live, *command):
    room = live.room()
    owner = room.owner
    result = json.loads(
        output(*command, live.url, owner.credential, room.channel, owner.connection)
    )
    assert result == room.table().result(owner)
    assert result["reason"] in BY_THE_RULES


def test_a_generated_python_client_is_whole_and_well_typed_and_plays(site, tmp_path):
    (tmp_path / "config.yml").write_text("post_hooks: []")
    generate = "openapi_python_client generate --path openapi.json --meta none --config config.yml"
    more = ("--output-path", "generated", "--fail-on-warning")
    output(sys.executable, "-m", *generate.split(), *more, cwd=tmp_path)
    program = shutil.copy(PROGRAMS / "play.py", tmp_path)
    output(
        sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", program, cwd=tmp_path
    )
    check_plays(site, sys.executable, program)


def test_a_generated_typescript_client_is_well_typed_and_plays(site, tmp_path):
    (tmp_path / "node_modules").symlink_to(node_package("openapi-fetch").parent)
    generate = node_package("openapi-typescript") / "bin/cli.js"
    output("node", generate, "openapi.json", "--output", "api.ts", cwd=tmp_path)
    shutil.copy(PROGRAMS / "play.ts", tmp_path / "play.mts")
    options = {"strict": True, "module": "nodenext", "skipLibCheck": True, "types": []}
    project = {"compilerOptions": options, "files": ["play.mts"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(project))
    output("node", node_package("typescript") / "bin/tsc", cwd=tmp_path)
    check_plays(site, "node", tmp_path / "play.mjs")


def test_the_walk_through_plays_a_game_to_its_end(make_live):
    page = (ROOT / "docs/writing-a-client.md").read_text()
    program = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    result = output(sys.executable, "-c", program, SITE=make_live(QUICK_BOTS).url)
    assert json.loads(result)["reason"] in BY_THE_RULES


def test_stockfish_sits_down_from_a_link_and_wins_across_a_restart(live):
    room = live.room()
    owner, table = room.owner, room.table("T02")
    table.open(owner, "chess", "slow").ok()

    def answer():
        """Play a poor move once the engine has. False at the end of the game."""
        until(lambda: table.legal(owner)["actions"] or table.result())
        legal = table.legal(owner)
        if legal["actions"]:
            table.act(owner, legal["actions"][0], legal["version"]).ok(200, 409)
        return bool(legal["actions"])

    command = [*ENGINE, f"{live.url}/#/invite/{room.invite}", real_engine("chess")]
    env = os.environ | {"MOVE_SECONDS": "0.05"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as engine:
        try:
            assert answer() and answer()
            live.restart()
            owner.come_back(room)
            while answer():
                pass
            printed, _ = engine.communicate(timeout=PATIENCE)
        finally:
            engine.kill()

    won = {"kind": "win", "winners": [3], "reason": "checkmate"}
    assert json.loads(printed) == table.result() == won
    seated = table.summary()["players"][1]["user_id"]
    assert owner.get(f"/users/{seated}/profile").ok()["user"]["engine"] is True
