"""What a catalogue may hold, and what is said of one that is wrong."""

from contextlib import closing, nullcontext

import pytest
from click.testing import CliRunner

from oyunhane.kernel import StartError
from oyunhane.plugins.kits.words import Word, languages_of
from oyunhane.plugins.languages.command import words_command
from tests.plugins.mail.smtp_server import SmtpServer, forgot, verify

SAVE = Word("notes", "save", "Save", "Kaydet")
COUNT = Word("notes", "notes.count", "{count} notes by {name}", "{name} için {count} not")
PLURAL = """notes.count = ["{count} notes by {name}", {one = "{name}: notatka", \
few = "{name}: {count} notatki", other = "{name}: {count} notatek"}]
"""


def polish(world):
    return languages_of(world.host).choose("pl")


def listed(world, *arguments):
    result = CliRunner().invoke(words_command(nullcontext(world.host)), arguments)
    return result.exit_code, result.output.splitlines()


def test_plurals_are_the_languages_own(start):
    language = polish(start(notes=PLURAL))
    said = [language.say(COUNT, count=count, name="Ola") for count in (1, 2, 5, 22)]
    assert said == ["Ola: notatka", "Ola: 2 notatki", "Ola: 5 notatek", "Ola: 22 notatki"]


@pytest.mark.parametrize(
    "entry",
    ["", 'save = ["Save", ""]', 'save = ["Keep", "Zachowaj"]', 'save = ["Save", "Zapisz {name}"]'],
)
def test_what_is_missing_stale_or_wrong_is_said_in_english(start, entry):
    assert polish(start(notes=entry)).say(SAVE) == "Save"


def test_a_file_from_notepad_is_read(start):
    saved = '# Notatki\r\nsave = ["Save", "Zapisz"]\r\n'.encode("utf-8-sig")
    assert polish(start(notes=saved)).say(SAVE) == "Zapisz"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('\nsave = ["Save", "Zapisz]', "Unterminated string"),
        ("\nsave = [“Save”, “Zapisz”]", "line 2"),
        ('save = "Zapisz"', "the key 'save' must be"),
        ('save = ["Save", "Zapisz"]'.encode("utf-16"), "not UTF-8"),
        ('save = ["Save", "Za\\npisz"]', "has a line break"),
        ('a.b = ["A", "B"]\n"a.b" = ["A", "C"]', "'a.b' is there twice"),
        ('n = ["{n}", {two = "a", other = "b"}]', "this language has few, many, one, other"),
        ('n = ["{n}", {one = "a"}]', "needs the plural form 'other'"),
        ('n = ["{n}", {other = 1}]', "needs a text for 'other'"),
        ('n = ["{n} of {m}", {other = "{n}/{m}"}]', 'needs by = "NAME"'),
    ],
)
def test_a_malformed_file_stops_the_start_with_its_name_and_the_cause(start, text, cause):
    with pytest.raises(StartError) as raised:
        start(notes=text)
    [line] = str(raised.value).splitlines()
    assert "notes.toml: " in line
    assert cause in line


def test_an_unknown_language_stops_the_start(start):
    with pytest.raises(StartError, match="the catalogue of polish: 'polski!' is not a language"):
        start(tag="polski!")


def test_the_command_lists_what_is_missing_stale_and_wrong(start):
    world = start(
        notes='gone = ["Gone", "Nie ma"]\nsave = ["Keep", "Zachowaj"]\n'
        '"notes.count" = ["{count} notes by {name}", "{count} notatek"]',
        nots='save = ["Save", "Zapisz"]',
    )
    assert listed(world, "pl", "notes") == (
        1,
        [
            "# notes.toml",
            '"title" = ["Notes", ""]  # missing',
            '"notes.count" = ["{count} notes by {name}", ""]  '
            "# wrong placeholders, since it lacks {name}",
            '"save" = ["Save", ""]  # stale, since the English has changed',
            '# "gone" is stale, since there is no such key',
            "",
            "# Polski: 4 to mend",
        ],
    )
    everything = listed(world, "pl")[1]
    assert '"cancel" = ["Cancel", ""]  # missing' in everything
    assert everything[-2].startswith("# nots.toml is not in use")


def test_the_commands_list_is_a_catalogue_once_it_is_filled_in(start):
    _, lines = listed(start(tag="de"), "pl", "notes")
    filled = "\n".join(lines).replace('""]', '"Tekst"]').replace('}", "', '}", "{count} {name} ')
    assert listed(start(notes=filled), "pl", "notes") == (0, ["# Polski: nothing to mend"])


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["x-y"], "not a language tag"), (["pl", "nots"], "notes, web")]
)
def test_the_command_refuses_an_unknown_language_or_owner(start, arguments, cause):
    status, lines = listed(start(), *arguments)
    assert (status, cause in lines[-1]) == (2, True)


def test_mail_is_translated_word_by_word(start):
    with closing(SmtpServer()) as smtp:
        world = start(
            config={"server": {"public_url": "https://a.test"}, "plugins": {"mail": smtp.settings}},
            mail='mail.verify.subject = ["Confirm your email address", "Potwierdź {adres"]',
        )
        world.person(email="ola@example.com", settings={"preferred_language": "pl-PL"})
        world.advance(1)
        mail = smtp.take()
        assert mail.message["Subject"] == "Potwierdź {adres"
        assert "within 24 hours" in mail.text
        verify(world, mail.token).ok()
        forgot(world, "ola@example.com").ok()
        world.advance(1)
        assert smtp.take().message["Subject"] == "Reset your password"
