"""The page's files come in one language."""

import re

import pytest

POLISH = 'save = ["Save", "Zapisz"]\ntitle = ["Notes", "Notatki"]'
FILES = "/web/plugins/notes"


def get(world, path, language="", cookie=""):
    return world.request("GET", path, None, {"Accept-Language": language, "Cookie": cookie})


@pytest.mark.parametrize(
    ("language", "cookie", "tag", "word"),
    [
        ("", "", "en", "Save"),
        ("TR-cy, en;q=0.9", "", "tr", "Kaydet"),
        ("fr, tr;q=0.45, pl-PL;q=0.5, en;q=0.1", "", "pl", "Zapisz"),
        ("pl;q=0, *", "", "en", "Save"),
        ("tr", "a=b; oyunhane_language=pl", "pl", "Zapisz"),
        ("tr", "oyunhane_language=gone", "tr", "Kaydet"),
    ],
)
def test_a_reader_gets_their_own_language_and_no_other(start, language, cookie, tag, word):
    world = start(notes=POLISH)
    module = get(world, f"{FILES}/shared.js", language, cookie)
    assert set(re.findall("Save|Kaydet|Zapisz", module.body.decode())) == {word}
    assert module.headers["vary"] == "Accept-Encoding, Accept-Language, Cookie"
    assert f'<html lang="{tag}"' in get(world, "/", language, cookie).body.decode()


def test_a_copy_in_one_language_does_not_pass_for_another(start):
    world, path = start(), f"{FILES}/shared.js"
    held = {"If-None-Match": get(world, path, "en").headers["etag"]}
    assert world.request("GET", path, None, {**held, "Accept-Language": "en"}).status == 304
    assert world.request("GET", path, None, {**held, "Accept-Language": "tr"}).status == 200


def test_lines_keep_their_numbers_and_a_translation_stays_text(start):
    world = start(
        notes="""title = ["Notes", '"]; alert(`$1`) // \\']""",
        web='noscript = ["This site needs JavaScript.", "<b>JS</b>"]',
    )
    module = get(world, f"{FILES}/page.js", "pl").body.decode()
    assert module.count("\n") == 9
    assert r'"\"]; alert(`$1`) // \\"' in module
    assert "&lt;b&gt;JS&lt;/b&gt;" in get(world, "/", "pl").body.decode()


def test_the_dictionary_has_every_word_with_english_for_what_is_lacking(start):
    world = start(notes=POLISH)
    assert get(world, "/web/words/pl").json["words"]["notes"] == {
        "title": "Notatki",
        "save": "Zapisz",
        "notes.count": "{count} notes by {name}",
    }
    assert get(world, "/web/words/fr").refusal == (404, "NOT_FOUND")


@pytest.mark.parametrize(
    ("page", "found"),
    [
        ('const w={a:["A","B"]};export{w as words}', {"a": "B"}),
        ('export { shared as words } from "./shared.js";', {"save": "Kaydet"}),
        ('import {shared as s} from "./shared.js"; export const words = s;', {"save": "Kaydet"}),
        (r"export const words = {'a.b': [`A`, /* c */ '\u015f\'\ud83d\ude00']}", {"a.b": "ş'😀"}),
        ("const n = 1; export const words = {a: [`${n}`, 'B'], [n]: 'C', ...other()}", None),
        ('const words = {pets: ["cat", "dog"]}; export const title = words.pets;', None),
        ("export const words = {a: ['A', 'B'] on purpose", None),
        (
            "const aim = {title: ['The aim!', 'Amaç'], text: 'Win'};"
            "export const sections = [aim, ...[{title: 'End', picture() {}}]];",
            {"section.the_aim.title": "Amaç", "section.the_aim.text": "Win"}
            | {"section.end.title": "End"},
        ),
    ],
)
def test_words_are_found_however_a_module_exports_them_and_nothing_else_is(start, page, found):
    assert get(start(page), "/web/words/tr").json["words"].get("notes") == found


def test_one_translation_of_a_kit_serves_every_game_that_uses_it(start):
    games = ["okey", "okey101"]
    config = {"plugins": {"enabled": ["web", "polish", *games]}}
    world = start(config=config, **{"kits.tiles": 'pile = ["Pile", "Stos"]'})
    for game in games:
        assert b'"Stos"' in get(world, f"/web/games/{game}/tile_words.js", "pl").body


def test_the_two_own_languages_need_no_plugin(start):
    world = start(config={"plugins": {"enabled": ["web", "notes"], "disabled": ["languages"]}})
    assert b"Kaydet" in get(world, f"{FILES}/shared.js", "tr").body
