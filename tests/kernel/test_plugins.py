"""Which plugins load, and what becomes of one that is at fault."""

import subprocess
import sys
from pathlib import Path

import pytest

from oyunhane.kernel import StartError
from oyunhane.kernel.config import Config
from oyunhane.kernel.plugins import Plugins
from tests.kernel.cli.installing import install_fixture  # noqa: F401

GREETER = """
    class Settings(msgspec.Struct, frozen=True):
        greeting: str = "Merhaba"
        times: int = 1

    class Preferences(msgspec.Struct):
        quiet: bool = False

    class Greeter:
        def __init__(self, settings):
            self.settings = settings

        @route("GET", "/v1/greeting", Bucket("greeting", 5, 10))
        def greet(self, user: User) -> list[str]:
            return [f"{self.settings.greeting} {user.username}"] * self.settings.times

        @hookimpl
        def routes(self):
            return [self]

        @hookimpl
        def profile(self, user):
            return {"greeted": True}

        @hookimpl
        def account_changed(self):
            raise KeyError

    @hookimpl
    def settings_type():
        return Settings

    @hookimpl
    def user_settings_type():
        return Preferences

    @hookimpl
    def setup(settings):
        return Greeter(settings)
"""
FAULTS = {
    "a misspelt hook": ("@hookimpl\ndef gmaes(): pass", "unknown hook 'gmaes'"),
    "a misspelt hook after setup": (
        "class It:\n @hookimpl\n def rotues(self): pass\n@hookimpl\ndef setup(): return It()",
        "unknown hook 'rotues'",
    ),
    "a misspelt argument": ("@hookimpl\ndef setup(hots): pass", "hots"),
    "a missing import": ("import not_installed", "No module named 'not_installed'"),
    "a setup that raises": ("@hookimpl\ndef setup(): raise OSError('no\\nroom')", "no room"),
    "a kind that is taken": (
        "from oyunhane.plugins.chess import games",
        "game 'chess'",
    ),
    "a route with no types": (
        "class It:\n @route('GET', '/v1/x/{y}', Bucket('x', 1, 1))\n def get(self, y): pass\n"
        "@hookimpl\ndef routes(): return [It()]",
        "GET /v1/x/{y}",
    ),
    "a route that is declared twice": (
        "class It:\n @route('GET', '/healthz', Bucket('x', 1, 1))\n def get(self) -> None: pass\n"
        "@hookimpl\ndef routes(): return [It(), It()]",
        "GET /healthz",
    ),
}


def load(environ=None, **section):
    return Plugins(Config(Path("oyunhane.toml"), {"plugins": section}, environ or {}))


def test_a_strangers_plugin_adds_a_route_a_profile_field_and_a_user_setting(install, make_world):
    install("greeter", GREETER)
    world = make_world({"plugins": {"enabled": ["greeter"], "greeter": {"times": 2}}})
    ayse, path = world.person(), "/users/@me/settings"

    assert ayse.get("/greeting").ok() == ["Merhaba ayse"] * 2
    assert "/v1/greeting" in ayse.get("/openapi.json").ok()["paths"]
    assert ayse.get(f"/users/{ayse.id}/profile").ok()["greeted"] is True
    assert ayse.get(path).ok() == {"quiet": False}
    assert ayse.patch(path, {"quiet": 1}).fault == "quiet"
    assert ayse.patch(path, {"quiet": True, "unknown": 1}).ok() == {"quiet": True}

    world.restart(config={"plugins": {"enabled": []}})
    assert (ayse.get("/greeting").status, ayse.patch(path, {"quiet": False}).ok()) == (404, {})
    world.restart(config={"plugins": {"enabled": ["greeter"]}})
    assert ayse.connect()["user_settings"] == {"quiet": True}


def test_a_listener_that_raises_is_logged_and_fails_nothing(install, make_world, caplog):
    install("greeter", GREETER)
    ayse = make_world({"plugins": {"enabled": ["greeter"]}}).person()

    assert ayse.patch("/users/@me", {"username": "fatma"}).ok()["username"] == "fatma"
    assert "plugin=greeter hook=account_changed" in caplog.text


def chosen(plugins):
    return [name for name in plugins.names if name not in plugins.built_in]


def test_a_built_in_plugin_loads_whatever_is_enabled_and_goes_only_when_disabled(make_world):
    world = make_world({"plugins": {"enabled": []}})
    assert world.person().post("/guilds", {"name": "Kahve"}).status == 200
    assert world.stranger.get("/openapi.json").status == 200

    world.restart(config={"plugins": {"disabled": ["guilds", "apidocs"]}})
    assert world.person().post("/guilds", {"name": "Kahve"}).status == 404
    assert world.stranger.get("/openapi.json").status == 404


def test_a_plugin_with_the_name_of_a_built_in_one_loads_beside_it(install, make_world):
    names = load().built_in
    for name in names:
        install(name, f"@hookimpl\ndef services(): return {{'own_{name}': 'theirs'}}")

    world = make_world({"plugins": {"enabled": names}})

    assert {world.host.service(f"own_{name}") for name in names} == {"theirs"}
    assert world.host.built_in == [f"oyunhane.{name}" for name in names]
    assert world.person().post("/guilds", {"name": "Kahve"}).status == 200
    assert world.stranger.get("/openapi.json").status == 200


def test_a_plugin_that_is_not_enabled_is_never_imported_and_its_section_is_ignored(install):
    install("greeter", GREETER)

    plugins = load(enabled=["chess", "chess"], greeter={"nonsense": 1})

    assert "greeter_plugin" not in sys.modules
    assert [game.kind for game in plugins.games] == chosen(plugins) == ["chess"]
    assert "[plugins.greeter] is ignored" in plugins.notes[0]


def test_with_no_list_all_load_but_those_that_wait_for_their_section(install):
    install("greeter", GREETER)
    names = set(load().names)

    assert names >= {"greeter", "chess", "okey"}
    assert not names & {"mail", "metrics", "cluster"}


def test_a_section_alone_decides_for_a_plugin_that_loads_by_section(install):
    install("greeter", GREETER, groups=("oyunhane", "oyunhane.by_section"))

    assert chosen(load(enabled=["greeter"])) == []
    assert "greeter_plugin" not in sys.modules
    assert chosen(load(enabled=[], greeter={})) == ["greeter"]


def test_a_plugins_text_settings_can_come_from_the_environment(install):
    install("greeter", GREETER)
    section = {"enabled": ["greeter"], "greeter": {"greeting": "in the file"}}
    plugins = load({"OYUNHANE_GREETER_GREETING": "Selam"}, **section)
    assert plugins.settings["greeter"].greeting == "Selam"


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"enabled": ["ches"]}, "plugins.enabled.*'ches'.*'chess'"),
        ({"enabled": [], "ches": {}}, "plugins.ches.*'chess'"),
        ({"enabeld": []}, "plugins.enabeld.*'enabled'"),
        ({"enabled": ["chess"], "chess": {"fsat": 1}}, "plugins.chess.fsat.*'fast'"),
        ({"enabled": ["chess"], "chess": {"fast": "1"}}, "plugins.chess.fast: Expected"),
        ({"enabled": ["chess"], "chess": True}, "plugins.chess: Expected"),
    ],
)
def test_an_unknown_plugin_or_setting_is_named_with_the_nearest_valid_one(section, said):
    with pytest.raises(StartError, match=f"^oyunhane.toml: .*{said}"):
        load(**section)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_plugin_stops_the_start_with_one_line(install, make_world, fault):
    source, said = FAULTS[fault]
    install("faulty", source)

    with pytest.raises(StartError) as stopped:
        make_world({"plugins": {"enabled": ["chess", "faulty"]}})

    (line,) = str(stopped.value).splitlines()
    assert said in line


def test_the_public_api_the_command_and_the_worker_import_no_driver_and_no_plugin():
    script = (
        "import sys, oyunhane.kernel, oyunhane.kernel.cli.master, oyunhane.kernel.wire.worker\n"
        "print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "oyunhane.kernel.cli" in imported
    assert not {"peewee", "psycopg", "chess", "oyunhane.plugins"} & set(imported)
