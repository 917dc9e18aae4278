"""Every refusal that a player can meet in the page has words, which are loaded by then."""

import ast
from pathlib import Path

import pytest

from tests.plugins.web.test_sources import WORD, read

ROOT = Path(__file__).parents[3]
KITS = ROOT / "plugins" / "kits"
PARTS = [ROOT / "kernel", *(path.parent for path in sorted(ROOT.glob("plugins/*/__init__.py")))]

NEVER_SHOWN = {
    # A browser sends sound HTTP, and the page sends no admin's key.
    *("BAD_REQUEST", "URI_TOO_LONG", "UPGRADE_REQUIRED"),
    # The page calls no route that gives these.
    *("INVALID_CHANNEL_TYPE", "VOICE_SEAT_UNKNOWN", "VOICE_SEAT_TAKEN", "UNKNOWN_ITEM"),
    # The page tries again, or carries on, in silence.
    *("VOICE_CONNECTION_NOT_FOUND", "UNKNOWN_RANKED_GAME", "UNKNOWN_CALL_PEER"),
    # These always have a reason, which has the words.
    *("TABLE_GAME_RULE_VIOLATION", "CALL_NOT_ALLOWED", "TOURNAMENT_CONFLICT"),
    # Only staff can meet it, in a panel that is then left out.
    "ACCOUNT_NOT_REPORTED",
    # The call's panel says that the user is no longer in the call, and who may talk here.
    *("not_a_player", "public_room", "ranked"),
    # Call Break's own socket refuses in sentences, which its own tests hold to their words.
    *("CALLBREAK_REFUSED", "CALLBREAK_NO_SPACE", "CALLBREAK_STALE", "CALLBREAK_NO_ROOM"),
}
# The screens of the page that call the routes of a plugin with none of its own.
SHOWN_BY = {"accountdata": "account_ways.js"}


def refusals(folder):
    """The codes that its Python declares, and the reasons that it gives."""
    for path in folder.rglob("*.py"):
        for call in ast.walk(ast.parse(read(path))):
            if isinstance(call, ast.Call) and "testing" not in path.parts:
                name = ast.unparse(call.func)
                given = {"ErrorCode": call.args[1:2], "RuleViolation": call.args[:1]}.get(name, [])
                if name.isupper():
                    given = [each.value for each in call.keywords if each.arg == "reason"]
                for node in given:
                    yield from texts(node)


def texts(node):
    if isinstance(node, ast.IfExp):
        return [*texts(node.body), *texts(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) else []


def worded(paths):
    keys = (key for key, _, _ in WORD.findall(read(*paths)))
    return {key.removeprefix("error.").removeprefix("refusal.") for key in keys}


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_every_code_and_reason_has_words(part):
    always_loaded = [ROOT / "plugins/web/static/words.js", *ROOT.glob("plugins/*/static/page.js")]
    own = [*part.rglob("*.js"), *(ROOT / "plugins/web/static").glob(SHOWN_BY.get(part.name, "-"))]
    sources = read(*part.rglob("*.py"))
    of_kits = [
        path
        for kit in KITS.iterdir()
        if f"kits.{kit.name}" in sources
        for path in kit.rglob("*.js")
    ]
    assert set(refusals(part)) - NEVER_SHOWN - worded([*always_loaded, *own, *of_kits]) == set()


def test_each_exception_is_a_refusal_that_exists():
    assert {each for part in PARTS for each in refusals(part)} > NEVER_SHOWN
