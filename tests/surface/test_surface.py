"""What is promised to plugins and operators is pinned here, and documented."""

import inspect
import re
from pathlib import Path

import msgspec
import pytest

import oyunhane.kernel
import oyunhane.kernel.testing
from oyunhane.kernel import Game, config
from oyunhane.kernel.hookspecs import Listeners, Questions
from tests.surface import facts, promised, reference

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def today():
    return facts.current()


@pytest.mark.parametrize("part", ["python", "hooks", "config", "commands", "http", "sockets"])
def test_every_pinned_fact_holds_and_every_fact_is_pinned(today, part):
    assert sorted(facts.pinned(part) - today[part]) == [], "a break: see tests/surface/README.md"
    assert sorted(today[part] - facts.pinned(part)) == [], "run bin/reference"


def test_a_renamed_or_newly_required_parameter_is_a_break_and_an_optional_one_is_not():
    def lost(function):
        return set(facts.signature("f", lambda a, b=1: 0)) - set(facts.signature("f", function))

    assert lost(lambda a, c=1: 0) and lost(lambda a, b=2: 0) and lost(lambda a, c, b=1: 0)
    assert not lost(lambda a, b=1, c=2: 0)


def public(kind):
    return {
        name for name in {**vars(kind), **vars(kind).get("__annotations__", {})} if name[0] != "_"
    }


def test_the_reference_is_what_the_code_says_today():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run bin/reference"


def test_every_hook_in_the_reference_says_what_it_is_for():
    shown = [each for entry in reference.hooks() for each in reference.members(entry.value).items()]
    assert [name for name, (_, text) in shown if not text] == []


def test_every_public_name_is_documented_or_is_known_to_be_internal():
    shown = facts.words((ROOT / "docs" / "plugins.md").read_text()) | reference.exported().keys()
    shown |= reference.members(Game).keys()
    names = {*oyunhane.kernel.__all__, *oyunhane.kernel.testing.__all__, *public(Game)}
    assert [name for name in names - shown if not promised.is_internal(name)] == []


def test_the_lists_of_what_is_promised_name_only_what_exists():
    entries = (*reference.hooks(), *reference.services(), *reference.types())
    kinds = {entry.value.__name__: entry.value for entry in entries}
    exported = {*oyunhane.kernel.__all__, *oyunhane.kernel.testing.__all__}
    only = [f"{kind}.{name}" for kind, names in promised.ONLY.items() for name in names.split()]
    for name in (*promised.INTERNAL.split(), *promised.BUILT.split(), *only):
        kind, *inner = name.split(".")
        if inner:
            assert re.search(rf"\b{inner[0]}\b", inspect.getsource(kinds[kind])), name
        else:
            assert kind in exported, name


def test_every_hook_has_a_user():
    paths = [*(ROOT / "plugins").rglob("*.py"), *(ROOT / "examples").rglob("*.py")]
    source = "".join(path.read_text() for path in paths)
    used = set(re.findall(r"@hookimpl.*\s+def (\w+)", source))
    used.add("socket_changed")  # It is promised, and bundled plugins ask about all nodes instead.
    assert (public(Questions) | public(Listeners)) - used == set()


def test_every_config_key_is_documented():
    page = (ROOT / "docs" / "configuration.md").read_text()
    sections = {
        "server": config.Server,
        "features": config.Features,
        "limits": config.Limits,
        "tables": config.Tables,
        "themes.NAME": config.Theme,
    }
    keys = {
        f"{name}.{field.name}"
        for name, kind in sections.items()
        for field in msgspec.structs.fields(kind)
    }
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_the_kernel_names_no_game():
    words = (
        r"okey\w*|chess|dama|dama_normal|tavla|callbreak|checkmate|tiles?|racks?|leagues?|seasons?"
    )
    named = [
        f"{path.relative_to(ROOT)}: {word}"
        for path in (ROOT / "kernel").rglob("*.py")
        for word in re.findall(rf"\b({words})\b", path.read_text(), re.IGNORECASE)
    ]
    assert named == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_in_the_docs_leads_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
