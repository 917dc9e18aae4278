import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from oyunhane.kernel import StartError
from oyunhane.plugins.authoring.cli import check_game_command, new_game
from tests.support.live import run
from tests.support.plugins import advertise

TUTORIAL = Path(__file__).parents[2] / "docs" / "writing-a-game.md"
CHECK_GAME = """
import sys
from oyunhane.plugins.authoring.cli import check_game_command
assert "peewee" not in sys.modules
check_game_command()
"""
HELP = """
import sys
from oyunhane.kernel.cli import oyunhane
oyunhane(["--help"], standalone_mode=False)
print(*sys.modules)
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def invoke(command, *arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def python(*arguments, status=0):
    """Run Python with ./site on its path, and return what it printed."""
    environment = {
        **os.environ,
        "PYTHONPATH": "site",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=environment
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def follow_tutorial():
    invoke(new_game, "duel")
    files = {}
    for path, code in re.findall(r"```python\n(.*?)\n(.*?)```", TUTORIAL.read_text(), re.DOTALL):
        files.setdefault(path.removeprefix("# "), []).append(code)
    for path, blocks in files.items():
        Path("duel", path).write_text("\n".join(blocks))
    # What an editable install comes to, without the seconds that pip takes.
    advertise(Path("site"), "duel", "oyunhane_duel")
    Path("site/oyunhane_duel").symlink_to(Path("duel/oyunhane_duel").resolve())
    return Path("duel/oyunhane_duel/rules.py")


def test_a_new_game_installs_and_passes_the_check_even_if_named_as_a_module():
    assert '[plugins] enabled, add "json"' in invoke(new_game, "json").output
    # With no index, a requirement of any kind would fail this install.
    python("-m", "pip", "install", "--no-index", "--no-build-isolation", "--target=site", "./json")
    assert re.fullmatch(r"json passed: 40 games, \d+ moves.\n", python("-c", CHECK_GAME, "json"))


def test_a_new_game_is_short_and_tidy_and_passes_its_own_tests():
    name = "the_longest_name_that_is_allowed"
    invoke(new_game, name)
    assert len(Path(name, f"oyunhane_{name}", "rules.py").read_text().splitlines()) <= 70
    python("-m", "ruff", "check", "--extend-select=E,W,F,I,B,UP,SIM,RET,RUF", name)
    python("-m", "ruff", "format", "--check", name)
    assert "5 passed" in python("-m", "pytest", name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "at most 32") for name in ("", "Duel", "my-game", "2up", "_up", "a" * 33)),
        *((name, "at most 32") for name in ("../up", "up\n", "pişti")),
        ("class", "Python keyword"),
        ("ranking", "an installed plugin has that name"),
    ],
)
def test_a_bad_name_is_refused_in_one_line(name, cause):
    with pytest.raises(StartError, match=rf"\A.*{cause}.*\Z"):
        invoke(new_game, name)
    assert os.listdir() == []


def test_a_name_whose_package_would_shadow_a_module_is_refused(tmp_path, monkeypatch):
    Path("oyunhane_mine.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(StartError, match="already a module oyunhane_mine"):
        invoke(new_game, "mine")


def test_an_existing_folder_is_left_alone():
    Path("mine").mkdir()
    Path("mine/README.md").write_text("my notes")
    with pytest.raises(StartError, match=r"\./mine already exists"):
        invoke(new_game, "mine")
    assert [(path.name, path.read_text()) for path in Path("mine").iterdir()] == [
        ("README.md", "my notes")
    ]


def test_checking_an_unknown_kind_names_it():
    with pytest.raises(StartError, match="'nothing'"):
        invoke(check_game_command, "nothing")


def test_the_tutorial_game_passes_the_tutorial_tests():
    follow_tutorial()
    assert "8 passed" in python("-m", "pytest", "-W", "error", "duel")


def test_the_careless_view_in_the_tutorial_fails_as_it_shows():
    rules, text = follow_tutorial(), TUTORIAL.read_text()
    careless = re.search(r"careless: `(.*?)`", text)[1]
    rules.write_text(rules.read_text().replace("hand=state.hands.get(viewer.position)", careless))
    assert f"```text\n{python('-c', CHECK_GAME, 'duel', status=1)}```" in text


def test_the_command_says_when_it_could_not_check_for_leaks():
    rules = follow_tutorial()
    rules.write_text(rules.read_text().replace("def redeal", "def unused"))
    assert python("-c", CHECK_GAME, "duel", "--games=1", "--seed=5").splitlines() == [
        "duel passed: 1 game, 10 moves.",
        "Could not check duel for leaks: there is no redeal(), or it returned None.",
    ]


@pytest.mark.parametrize("config", [None, "not = = toml", '[plugins]\nenabled = ["nothing"]'])
def test_the_commands_work_and_are_listed_whatever_the_config(config, tmp_path):
    if config:
        Path("oyunhane.toml").write_text(config)
    listed = re.findall(r"^  ([a-z-]+) ", run("--help", cwd=tmp_path).stdout, re.MULTILINE)
    assert {"new-game", "check-game", "dev", "serve"} <= set(listed)
    assert run("new-game", "mine", cwd=tmp_path).stdout.startswith("Wrote ./mine")


def test_disabling_the_plugin_removes_them(tmp_path):
    Path("oyunhane.toml").write_text('[plugins]\nenabled = []\ndisabled = ["authoring"]')
    assert "No such command 'new-game'" in run("new-game", "mine", cwd=tmp_path).stderr


def test_listing_them_loads_no_server_and_no_other_plugin():
    loaded = python("-c", HELP).split()
    assert "oyunhane.plugins.authoring.cli" in loaded
    assert not {"peewee", "oyunhane.kernel.testing", "oyunhane.plugins.guilds"} & set(loaded)
