"""What must hold of the browser files of the page, and of the plugins that add to it."""

import re
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from oyunhane.plugins.web.routes import STATIC
from oyunhane.plugins.web.trimming import parsed, trimmed

ROOT = Path(__file__).parents[3]
SOURCES = [*STATIC.glob("*.*[sl]"), *STATIC.glob("*.json"), *STATIC.parent.glob("*.py")]
PLUGINS = sorted(path.parent for path in ROOT.glob("plugins/*/static/page.js"))
TEXT = r"""\s*(".+?(?<!\\)"|'.+?')"""
WORD = re.compile(rf'^  "?([\w.]+)"?: \[{TEXT},{TEXT},?\s*\],$', re.MULTILINE)


def read(*paths):
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def test_the_page_names_no_game_and_no_other_plugin():
    bundled = [each for each in entry_points(group="oyunhane") if each.dist.name == "oyunhane"]
    # A table has a lobby and friends, a room has members and an element can be audio, whichever
    # plugins share those words.
    names = {each.name for each in bundled} - {"web", "lobby", "friends", "members", "audio"}
    names -= entry_points(group="oyunhane.built_in").names
    assert {"okey", "ranking", "mail", "replays"} <= names
    their_words = ["call break", "satranç", "draughts", "replay", "league", "leaderboard", "forgot"]
    named = re.compile(rf"(?<![a-z])({'|'.join([*names, *their_words])})s?(?![a-z])", re.IGNORECASE)
    assert {path.name: found for path in SOURCES if (found := named.findall(read(path)))} == {}


@pytest.mark.parametrize("folder", PLUGINS, ids=lambda folder: folder.parent.name)
def test_a_plugin_imports_only_the_kit_and_its_own_files(folder):
    imported = re.findall(r'(?:from |import\()"(.*?)"', read(*folder.glob("*.js")))
    assert set(imported) <= {"/web/kit.js", *(f"./{path.name}" for path in folder.iterdir())}


@pytest.mark.parametrize("folder", [STATIC, *PLUGINS], ids=lambda folder: folder.parent.name)
def test_every_word_has_both_languages_with_the_same_blanks_and_none_is_missing(folder):
    code = read(*folder.glob("*.js"))
    lists = "".join(
        re.findall(r"^export const words = {\n(.*?)^};", code, re.DOTALL | re.MULTILINE)
    )
    entries = WORD.findall(lists)
    assert len(entries) == len(re.findall(r"^  [^ \]]", lists, re.MULTILINE))
    for key, english, turkish in entries:
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", turkish)), key
    of_each_game = {"title", "about"}
    used = set(re.findall(r'\bt\("([\w.]+)"', code)) - of_each_game
    assert used - {key for key, _, _ in entries} == set()


def test_no_types_are_served():
    served = {path: trimmed(path.read_bytes()) for path in ROOT.glob("plugins/**/*.js")}
    assert len(served) > 100
    assert [path for path, code in served.items() if b"/**" in code] == []


def test_trimming_changes_no_token():
    def tokens(node):
        inner = [token for child in node.children for token in tokens(child)]
        return inner or [(node.type, node.text)] * (node.type != "comment")

    for path in ROOT.glob("plugins/**/*.js"):
        source = path.read_bytes()
        assert tokens(parsed(trimmed(source))) == tokens(parsed(source)), path


def test_the_manual_describes_the_whole_kit():
    manual = read(ROOT / "docs" / "boards.md")
    exported = re.findall(r"\w+", " ".join(re.findall("{[^}]*}", read(STATIC / "kit.js"))))
    assert len(exported) > 10
    assert [name for name in exported if not re.search(rf"`{name}[(`]", manual)] == []


def test_the_manual_describes_every_place_and_all_of_the_page_object():
    manual = read(ROOT / "docs" / "page-plugins.md")
    places = re.findall(r'\bpanels(?:At)?\("(\w+)"', read(*STATIC.glob("*.js")))
    shared = re.search(r"const shared = {(.*?)^};", read(STATIC / "plugin_api.js"), re.S | re.M)[1]
    members = re.findall(r"^  (?:get )?(\w+)", shared, re.MULTILINE)
    assert min(len(places), len(members)) >= 10
    assert [name for name in places + members if not re.search(rf"`{name}[(`]", manual)] == []
