"""What is promised to plugins and operators is pinned here, and documented."""

import dataclasses
import re
from pathlib import Path

import msgspec

import oyunhane.kernel
import oyunhane.kernel.testing
from oyunhane.kernel import Game, Host, Venue, config
from oyunhane.kernel.hookspecs import Listeners, Questions

ROOT = Path(__file__).parents[2]

# Names may be added to these. None may ever leave.
NAMES = """
    ADMIN FEATURE_DISABLED NOT_ELIGIBLE Action ApiError BankClock Bucket Clock Content Email
    ErrorCode Export Game GameRecord GameSettings Host Job PartialUser Password Peer Player Request
    Result RuleViolation Schema Snapshot Snowflake StartError Step Storage Table Transcript Turn
    TurnClock Unavailable Update User Venue Viewer hookimpl invalid matching route socket timestamp
    hookspec op
    is_blank
    Watermark
"""
TESTING = "CheckFailed Sandbox check_game InProcessServer"
HOOKS = """
    games settings_type user_settings_type schema storage commands setup routes venues jobs profile
    check_ranked_seat check_slot_removal slots_removed player_removed move_played game_finished
    timer_fired plugin_failed account_changed email_changed account_deleted
    hook_specs dispatches ready_fields
"""


def public(kind):
    return {
        name for name in {**vars(kind), **vars(kind).get("__annotations__", {})} if name[0] != "_"
    }


def test_the_public_names_are_exactly_these():
    assert set(oyunhane.kernel.__all__) == set(NAMES.split())
    assert set(oyunhane.kernel.testing.__all__) == set(TESTING.split())
    assert public(Questions) | public(Listeners) == set(HOOKS.split())


def test_every_public_name_is_in_the_reference():
    quoted = " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs" / "plugins.md").read_text()))
    promised = {*NAMES.split(), *TESTING.split(), *HOOKS.split(), *public(Game), *public(Venue)}
    promised.remove("room_type")  # An alias.
    promised |= {field.name for field in dataclasses.fields(Host)}
    assert promised - set(re.findall(r"\w+", quoted)) == set()


def test_every_hook_has_a_bundled_user():
    source = "".join(path.read_text() for path in (ROOT / "plugins").rglob("*.py"))
    assert set(re.findall(r"@hookimpl\s+def (\w+)", source)) >= set(HOOKS.split()) - {
        "dispatches",
        "ready_fields",
    }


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
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
