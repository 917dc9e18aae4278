"""Hooks are called as pluggy's documentation describes."""

import sys
from types import SimpleNamespace

import pytest

from oyunhane.kernel import StartError, hookimpl
from oyunhane.kernel.hooks import Hooks
from tests.kernel.cli.installing import install_fixture  # noqa: F401

LISTENER = """
    import first_plugin

    calls = []

    @hookimpl({options})
    def account_changed():
        first_plugin.calls.append({name!r})
"""
WRAPPER = """
    import first_plugin

    @hookimpl({style}=True)
    def account_changed(user):
        first_plugin.calls.append("before")
        {before}
        result = yield
        first_plugin.calls.append("after")
        {after}
        return result
"""
ALLOWS = "@hookimpl\ndef check_ranked_seat(): return True"
REFUSES = "@hookimpl\ndef check_ranked_seat(): raise NOT_ELIGIBLE(reason='no_tea')"
MENU = """
    class Specs:
        @hookspec
        def drinks(self, hot): ...

    class Menu:
        def __init__(self, host):
            self.host = host

        @route("GET", "/v1/drinks", Bucket("drinks", 5, 10), credential="none")
        def get(self) -> dict[str, str]:
            return self.host.gather("drinks", hot=True)

        @hookimpl
        def routes(self):
            yield self

    @hookimpl
    def hook_specs():
        return Specs

    @hookimpl
    def setup(host):
        return Menu(host)
"""
TEA = "@hookimpl(optionalhook=True)\ndef drinks(hot): return 'çay' if hot else None"


@pytest.fixture
def start(install, make_world):
    def start(**sources):
        for name, source in sources.items():
            install(name, source)
        return make_world({"plugins": {"enabled": ["chess", *sources]}})

    return start


def listener(name, options=""):
    return LISTENER.format(name=name, options=options)


def calls_on_a_change(world):
    world.person().patch("/users/@me", {"username": "fatma"}).ok()
    return sys.modules["first_plugin"].calls


@pytest.mark.parametrize(
    ("first", "third", "order"),
    [
        ("", "", "third second first"),
        ("tryfirst=True", "", "first third second"),
        ("", "trylast=True", "second first third"),
    ],
)
def test_the_last_plugin_is_called_first_unless_one_asks_otherwise(start, first, third, order):
    world = start(
        first=listener("first", first), second=listener("second"), third=listener("third", third)
    )
    assert calls_on_a_change(world) == order.split()


@pytest.mark.parametrize("style", ["wrapper", "hookwrapper"])
@pytest.mark.parametrize(
    ("before", "after", "calls"),
    [
        ("", "", "before first after"),
        ("1 / 0", "", "before first"),
        ("", "1 / 0", "before first after"),
    ],
)
def test_a_wrapper_surrounds_the_listeners_and_its_fault_fails_nothing(
    start, caplog, style, before, after, calls
):
    wrapper = WRAPPER.format(style=style, before=before, after=after)
    assert calls_on_a_change(start(first=listener("first"), outer=wrapper)) == calls.split()
    assert ("plugin=outer hook=account_changed" in caplog.text) == bool(before or after)


def test_a_listeners_fault_does_not_skip_the_others(start):
    faulty = "@hookimpl(tryfirst=True)\ndef account_changed(): raise KeyError"
    assert calls_on_a_change(start(first=listener("first"), faulty=faulty)) == ["first"]


def test_a_wrapper_can_change_the_answers_at_the_start(start):
    no_routes = "@hookimpl(wrapper=True)\ndef routes():\n yield\n return []"
    assert start(menu=MENU, closed=no_routes).stranger.get("/drinks").status == 404


def test_a_job_that_a_wrapper_adds_is_that_plugins(start):
    source = """
        failed = []

        @hookimpl(wrapper=True)
        def jobs():
            return [*(yield), [Job(1, lambda: 1 / 0)]]

        @hookimpl
        def plugin_failed(name):
            failed.append(name)
    """
    start(adder=source, other="@hookimpl\ndef jobs(): return []").advance(1)
    assert sys.modules["adder_plugin"].failed == ["adder"]


@pytest.mark.parametrize("sources", [(ALLOWS, REFUSES), (REFUSES, ALLOWS)])
def test_every_plugins_refusal_counts_whatever_the_order(start, sources):
    room = start(one=sources[0], two=sources[1]).room()
    assert room.table().open(room.owner, ranked=True).refusal[2] == "no_tea"


def test_a_plugin_can_have_hooks_of_its_own_whichever_loads_first(start):
    assert start(tea=TEA, menu=MENU).stranger.get("/drinks").ok() == {"tea": "çay"}


def test_an_optional_hook_needs_no_owner(start):
    assert "tea" in start(tea=TEA).host.plugins


def test_a_fault_in_a_plugins_own_hook_names_the_plugin_that_raised(start):
    eager = MENU.replace("yield self", "return self.get() and []")
    with pytest.raises(StartError, match="'tea' cannot start: ZeroDivisionError"):
        start(menu=eager, tea=TEA.replace("'çay'", "1 / 0"))


def test_a_strangers_plugin_replaces_a_bundled_one_under_its_own_rule(install, make_world):
    install("metrics", "@hookimpl\ndef profile(): return {'mine': True}")
    world = make_world({"plugins": {"enabled": ["metrics"]}})
    ayse = world.person()
    assert ayse.get(f"/users/{ayse.id}/profile").ok()["mine"] is True
    assert "metrics comes from the package metrics_plugin" in world.plugins.notes[0]


def test_a_hook_of_the_move_keeps_pluggys_order_and_its_wrappers():
    hooks, heard = Hooks(), []

    def plugin(name, **options):
        def check_access(action):
            heard.append((name, action))

        return SimpleNamespace(check_access=hookimpl(check_access, **options))

    def both_ways():
        heard.clear()
        hooks.hook.check_access(user=None, action="op 40")
        expected = heard.copy()
        heard.clear()
        hooks.call("check_access", user=None, action="op 40")
        assert heard == expected
        return [name for name, _ in heard]

    @hookimpl(wrapper=True)
    def check_access(action):
        heard.append(("wrapper", action))
        return (yield)

    hooks.register("a", plugin("a", tryfirst=True))
    hooks.register("b", plugin("b"))
    assert both_ways() == ["a", "b"]
    hooks.register("c", plugin("c"))
    assert both_ways() == ["a", "c", "b"]
    hooks.register("d", SimpleNamespace(check_access=check_access))
    assert both_ways() == ["wrapper", "a", "c", "b"]
