"""The commands that start no server, run in this process."""

import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from oyunhane.kernel.cli import main
from oyunhane.kernel.cli import oyunhane as group
from tests.kernel.cli.installing import install_fixture  # noqa: F401
from tests.support.live import run, toml

pytestmark = pytest.mark.embedded
CONFIG, STORE = Path("oyunhane.toml"), Path("data/oyunhane.sqlite3")


@pytest.fixture
def oyunhane(tmp_path, monkeypatch, capsys):
    """Gives the output, or with `fails` the one line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(group, "commands", dict(group.commands))  # Plugins add theirs to it.

    def command(*arguments, fails=False):
        monkeypatch.setattr("sys.argv", ["oyunhane", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        assert bool(ended.value.code) is fails, ended.value.code
        if fails:
            (line,) = ended.value.code.splitlines()
            return line
        return capsys.readouterr().out

    return command


@pytest.fixture
def running(oyunhane, world, monkeypatch):
    """A server with its config file, in the current folder."""
    monkeypatch.chdir(world.folder)
    CONFIG.write_text(toml(world.config))
    return world


def test_init_writes_a_private_valid_config_with_a_random_key_and_the_features_on(oyunhane):
    oyunhane("init")
    oyunhane("init", "--config", "other.toml")
    first, other = (tomllib.loads(Path(name).read_text()) for name in (CONFIG, "other.toml"))

    assert first["features"] == {"rooms": True, "games": True, "ranked": True}
    assert len(first["server"]["admin_key"]) >= 32
    assert first["server"]["admin_key"] != other["server"]["admin_key"]
    assert CONFIG.stat().st_mode & 0o777 == 0o600
    report = oyunhane("check")
    assert re.search(r"^games: .*chess.*okey", report, re.MULTILINE)
    assert "switch games: on\n" in report
    assert first["server"]["admin_key"] not in report
    assert not STORE.parent.exists()


def test_every_commented_key_of_a_new_config_is_valid(oyunhane):
    oyunhane("init")
    CONFIG.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", CONFIG.read_text()))
    text = CONFIG.read_text().replace('turn_secret = ""', 'turn_secret = "the operator\'s own"')
    CONFIG.write_text(re.sub(r"(?m)^enabled = .*", "", text[: text.rindex("[plugins.cluster]")]))
    for name in ("terms", "privacy"):
        CONFIG.with_name(f"{name}.md").write_text(f"# Our {name}")

    assert re.search(r"^plugins: .*mail, oidc, metrics", oyunhane("check"), re.MULTILINE)


def test_init_overwrites_nothing(oyunhane):
    CONFIG.write_text("# mine")

    assert "oyunhane.toml: File exists" in oyunhane("init", fails=True)
    assert "No such file" in oyunhane("init", "--config", "nowhere/x.toml", fails=True)
    assert CONFIG.read_text() == "# mine"


def test_check_says_what_is_ignored_and_what_an_admin_has_overruled(oyunhane, running):
    CONFIG.write_text(CONFIG.read_text() + "[plugins.tavla]\n")
    running.admin.patch("/admin/instance/config", {"voice_room": {"games_enabled": False}}).ok()

    report = oyunhane("check")

    assert "plugins: okey, chess\n" in report
    assert "[plugins.tavla] is ignored" in report
    assert "switch rooms: on\n" in report
    assert re.search("switch games: off.*Admin API", report)


def test_check_refuses_more_workers_without_a_cluster(oyunhane):
    CONFIG.write_text("server.workers = 2\nplugins.enabled = []")
    assert re.search(r"server\.workers.*cluster", oyunhane("check", fails=True))


def test_check_refuses_a_store_from_a_newer_release(oyunhane, running):
    running.host.database.execute_sql("UPDATE schema_versions SET version = 99")
    assert "newer release" in oyunhane("check", fails=True)


def test_check_names_a_store_that_is_no_database(oyunhane):
    CONFIG.write_text("plugins.enabled = []")
    STORE.parent.mkdir()
    STORE.write_text("These are not the bytes of a database.")
    assert re.search(f"{STORE}.*not a database", oyunhane("check", fails=True))


def test_a_backup_overwrites_nothing_and_leaves_nothing_when_it_fails(oyunhane, running):
    before = sorted(Path().iterdir())
    for target in (CONFIG, "nowhere/copy", CONFIG / "copy", "x" * 300):
        assert str(target) in oyunhane("backup", target, fails=True)
    assert sorted(Path().iterdir()) == before
    assert CONFIG.read_text() == toml(running.config)


def test_there_is_no_backup_of_a_store_that_does_not_exist(oyunhane):
    CONFIG.write_text("plugins.enabled = []")
    assert str(STORE) in oyunhane("backup", "copy", fails=True)
    assert list(Path().iterdir()) == [CONFIG]


def test_restore_takes_only_a_whole_backup_and_only_into_an_empty_folder(oyunhane, running):
    oyunhane("backup", "copy")
    assert "holds a store already" in oyunhane("restore", "copy", fails=True)

    whole = Path("copy").read_bytes()
    Path("cut").write_bytes(whole[: len(whole) // 2])
    Path("scratched").write_bytes(whole[:-8192] + b"\xff" * 8192)
    Path("empty").touch()
    with closing(sqlite3.connect("foreign")) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    CONFIG.write_text('server.data_dir = "new"\nplugins.enabled = []')
    for source in ("cut", "scratched", "empty", "foreign", "missing", CONFIG):
        assert str(source) in oyunhane("restore", source, fails=True)
    assert "Restored" in oyunhane("restore", "copy")


def test_restore_needs_no_plugin_and_the_start_applies_the_erasures_beside_the_backup(
    oyunhane, running
):
    ayse, ali = running.person(), running.person()
    running.advance(60)
    ayse.post("/users/@me/delete").ok()
    running.kill()
    (backup,) = Path("data").rename("damaged").glob("backups/daily-*")
    CONFIG.write_text('[plugins]\nenabled = ["not_installed"]')

    oyunhane("restore", backup)

    running.start()
    assert [running.admin.get(f"/admin/users/{p.id}").status for p in (ayse, ali)] == [404, 200]


def test_a_plugins_command_reads_the_store_beside_a_running_server(oyunhane, running, install):
    source = """
        @hookimpl
        def commands(host):
            @click.command()
            @click.argument("user_id")
            def whois(user_id):
                with host as opened:
                    click.echo(opened.accounts.get(user_id).username)
            return [whois]
    """
    install("whois", source)
    Path("other.toml").write_text('plugins.enabled = ["whois"]')
    assert oyunhane("whois", running.person().id, "--config", "other.toml") == "ayse\n"


def test_the_help_lists_the_commands_of_the_plugins_that_the_config_enables(oyunhane):
    def listed():
        return set(re.findall(r"(?m)^  ([a-z-]+) ", oyunhane("--help")))

    without_config = listed()
    CONFIG.write_text('plugins.enabled = ["admin"]')
    assert listed() - without_config == {"admin", "words"}
    assert not STORE.exists()


def test_a_plugins_command_without_a_config_says_what_is_missing(tmp_path):
    refused = run("admin", "reports", cwd=tmp_path)
    assert refused.returncode == 2
    assert "needs --config, since there is no oyunhane.toml here" in refused.stderr
