"""The bundled Nepali has all that a player sees, and nothing gets past the catalogues."""

import re
from pathlib import Path

import pytest

from oyunhane.plugins.kits.words import languages_of
from oyunhane.plugins.languages.command import gaps, line_for, words_of
from tests.plugins.mail.conftest import delivered, make_smtp, smtp  # noqa: F401
from tests.plugins.mail.smtp_server import verify

PLUGINS = Path(__file__).parents[3] / "plugins"
# The words of the staff's screens, by owner and file.
FOR_STAFF = {("admin", "words.js"), ("fairplay", "signs.js")}
FOR_STAFF |= {("members", "join_count.js"), ("members", "join_queue.js")}
FOR_STAFF |= {("members", "roster_words.js")}
TURKISH_LETTER = re.compile("[ğĞşŞıİ]")
# A name is compared without its dotless i, and a username may not have these letters.
NOT_TURKISH = re.compile('replaceAll\\("ı"|such as ş and ı')


@pytest.fixture
def config(smtp):  # noqa: F811
    """Every plugin that has browser files."""
    sections = {"mail": smtp.settings, "lobby": {}, "chat": {}, "notifications": {}, "audio": {}}
    sections["friends"] = {}
    sections["tournaments"] = {}
    sections["members"] = {}
    sections["oidc"] = {}
    with_files = sorted({path.parent.name for path in PLUGINS.glob("*/static")} - {"authoring"})
    plugins = {"enabled": [*with_files, "nepali"], **sections}
    return {"server": {"public_url": "https://games.example.com"}, "plugins": plugins}


def test_every_word_that_a_player_sees_has_nepali(world, config):
    assert set(config["plugins"]["enabled"]) <= set(world.host.plugins)
    nepali, words = languages_of(world.host).choose("ne"), words_of(world.host)
    assert len(words) > 1000
    assert nepali.entries.keys() <= {word.owner for word in words}
    for_players = {(w.owner, w.key) for w in words if (w.owner, w.file) not in FOR_STAFF}
    lines = [
        f"{gap.owner}.toml: {line_for(gap)}"
        for gap in gaps(nepali, words)
        if gap.fault != "missing" or (gap.owner, gap.key) in for_players
    ]
    assert not lines, "\n".join(["Mend these in plugins/nepali/words:", *lines])


def test_no_turkish_is_written_where_a_catalogue_cannot_replace_it(world):
    site = world.request("GET", "/web/site").json
    paths = [f"/web/{path.name}" for path in PLUGINS.glob("web/static/*.js")]
    paths += [f"/web/games/{g['kind']}/{name}" for g in site["games"] for name in g["files"]]
    paths += [f"/web/plugins/{p['name']}/{name}" for p in site["plugins"] for name in p["files"]]
    lines = [
        (path, line)
        for path in paths
        if path.endswith(".js")
        for line in world.request("GET", path).body.decode().splitlines()
        if TURKISH_LETTER.search(NOT_TURKISH.sub("", line))
    ]
    assert lines == []


def test_nothing_is_formatted_by_the_language_of_the_pairs():
    by_language = re.compile(r"(toLocale\w+|Intl\.\w+)\(language\b")
    modules = PLUGINS.glob("**/*.js")
    assert [path for path in modules if by_language.search(path.read_text("utf-8"))] == []


def test_mail_is_in_nepali(world, delivered):  # noqa: F811
    world.person("asha", email="asha@example.com", settings={"preferred_language": "ne-NP"})
    mail = delivered()
    assert mail.message["Subject"] == "आफ्नो इमेल ठेगाना पुष्टि गर्नुहोस्"
    assert mail.text.startswith("asha खाताको ठेगाना")
    assert "24 घण्टाभित्र" in mail.text
    assert mail.raw.isascii()
    verify(world, mail.token).ok()
