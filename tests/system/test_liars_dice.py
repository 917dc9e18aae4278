"""The example game, installed from its folder."""

import os
import subprocess
import sys
from random import Random

import pytest

from tests.support.installing import EXAMPLES, install_example
from tests.support.live import run


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return install_example("liars_dice", tmp_path_factory.mktemp("example"))


def test_its_own_tests_pass():
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        cwd=EXAMPLES / "liars_dice",
        capture_output=True,
        text=True,
    )
    assert "14 passed" in tested.stdout, tested.stdout


def test_check_game_says_how_many_of_its_setups_it_tried(env):
    passed, tried = run("check-game", "liars_dice", "--games=2", env=env).stdout.splitlines()
    assert passed.startswith("liars_dice passed: 2 games")
    assert tried == "Tried 2 of 8 setups of its options and player counts."
    fixed = run("check-game", "liars_dice", "--players=3", '--options={"dice": 0}', env=env)
    assert (fixed.returncode, "options.dice" in fixed.stdout) == (1, True)


def test_five_play_to_the_end_through_a_real_server_though_one_leaves(make_live, env):
    room = make_live({"plugins": {"enabled": ["liars_dice"]}}, env=env).room()
    table, rng = room.table(), Random(0)
    table.open(room.enter(), "liars_dice", players=5, options={"dice": 2}).ok(201)
    for position in (2, 3, 4, 5):
        table.join(room.enter(), position).ok()
    table.watch(room.owner).ok()
    assert [len(table.view(each)["game_view"]["dice"]) for each in table.players.values()] == [
        2
    ] * 5
    table.leave(table.players[5]).ok()

    out = [5]
    while not (view := table.view(room.owner))["summary"]["result"]:
        assert view["game_view"]["dice"] is None
        mover = table.players[view["game_view"]["turn"]]
        legal = table.legal(mover)
        events = table.act(mover, rng.choice(legal["actions"]), legal["version"]).ok()["events"]
        out += [event["position"] for event in events if event["key"] == "out"]
    result = view["summary"]["result"]
    assert result["reason"] == "last_with_dice"
    assert sorted([*out, *result["winners"]]) == [1, 2, 3, 4, 5]
