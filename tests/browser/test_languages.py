"""A third language in the page, and changing between languages."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.cards import LEGAL, skip_pauses
from tests.browser.conftest import GAMES
from tests.support.plugins import advertise

FETCHED = "performance.getEntriesByType('resource').map((entry) => new URL(entry.name).pathname)"
FORMATS = """async () => {
  const { calendarDay, dateAndTime, language, listed, locale } = await import("/web/kit.js");
  const lists = [["a"], ["a", "b"], ["a", "b", "c", "$&"]].map(listed);
  const moment = dateAndTime(new Date(2027, 0, 5, 15, 4).getTime());
  return [calendarDay("2000-01-31"), moment, ...lists, (1.5).toLocaleString(locale), language];
}"""
PLAYERS = """async () => {
  const { t } = await import("/web/language.js");
  return [1, 2, 5].map((count) => t("game.players", { count }));
}"""
NAMES = """async (names) => {
  const { nameOf } = await import("/web/names.js");
  const user = (name, id) => ({ id: `${id}`, global_name: name, discriminator: `000${id}` });
  return names.map(user).map(nameOf);
}"""
POLISH = """\
from pathlib import Path
from oyunhane.kernel import hookimpl

@hookimpl
def catalogues():
    return {"pl": Path(__file__).parent}
"""
PLURAL = """"game.players" = ["{count} players", \
{one = "jeden gracz", few = "{count} gracze", other = "{count} graczy"}]"""


@pytest.fixture
def server(site):
    return site(*GAMES, "nepali", config={"plugins": {"chat": {}, "lobby": {}}})


def change_language(visitor, name):
    visitor.page.locator("#top button[lang]").dispatch_event("click")
    visitor.page.locator("dialog").get_by_role("button", name=name).click()
    expect(visitor.page.locator("dialog")).to_have_count(0)


def dictionaries(visitor):
    return [path for path in visitor.page.evaluate(FETCHED) if path.startswith("/web/words/")]


def test_call_break_is_played_in_nepali_on_a_phone(server, visit):
    player = visit(server, "lobby/callbreak", phone=True, locale="ne-NP")
    expect(player.page.locator("html")).to_have_attribute("lang", "ne")
    player.fill("तपाईंको नाम", "आशा")
    player.fill("कोठाको कोड", "ZZZZ1")
    player.click("जोडिनुहोस्")
    expect(player.toast).to_have_text("त्यो कोडको कुनै कोठा छैन")
    player.click("खेल खोज्नुहोस्")
    player.click("बटसँग सुरु गर्नुहोस्")
    player.sees("कति हात बोल्ने?")
    skip_pauses(player)
    player.click("कल 3")
    card = player.board.locator(LEGAL).first
    expect(card).to_have_accessible_name(re.compile("(हुकुम|पान|इँट|चिडी)को "))
    for _ in range(2):
        assert not player.overflows()
        player.rotate()
    assert dictionaries(player) == []


def test_a_change_in_mid_game_needs_no_reload_and_lasts(server, play):
    player = play("okey", server)
    player.click("Rules")
    player.sees("The joker")
    player.click("Close")
    other_tab = player.new_tab().go("account")
    other_tab.sees("How others see you")
    player.page.evaluate("window.stayed = true")

    change_language(player, "नेपाली")
    player.click("नियम")
    player.sees("एउटा टायल सूचकका रूपमा पल्टाइन्छ।")
    assert player.page.evaluate("window.stayed")
    other_tab.sees("अरूले तपाईंलाई कसरी देख्छन्")

    player.page.reload()
    expect(player.button("नियम")).to_be_visible()
    assert dictionaries(player) == []
    change_language(player, "Türkçe")
    player.click("Kurallar")
    player.sees("Okey taşı")


def test_a_choice_that_is_only_in_storage_is_followed_unless_its_language_is_gone(server, visit):
    for stored, heading in {"ne": "के खेलौँ?", "xx": "Ne oynayalım?"}.items():
        guest = visit(server, None, locale="tr")
        guest.context.add_init_script(f"localStorage['oyunhane.language'] = '\"{stored}\"'")
        guest.go().sees(heading)


def test_dates_and_lists_are_nepali_even_where_the_browser_has_none(server, visit):
    guest = visit(server, locale="ne")
    guest.sees("के खेलौँ?")
    assert guest.page.evaluate(FORMATS) == [
        "2000 जनवरी 31",
        "2027 जनवरी 5, 15:04",
        "a",
        "a र b",
        "a, b, c र $&",
        "1.5",
        "en",
    ]


def test_names_that_differ_in_a_vowel_sign_are_not_namesakes(server, visit):
    names = ["राम", "रमा", "रिमा"]
    assert visit(server).page.evaluate(NAMES, names) == names


def test_a_strangers_catalogue_has_its_own_plurals_and_english_for_the_rest(site, visit, tmp_path):
    (tmp_path / "polish.py").write_text(POLISH)
    (tmp_path / "web.toml").write_text(PLURAL)
    advertise(tmp_path, "polish", "polish")
    path = os.pathsep.join(map(str, (tmp_path, Path(__file__).parents[2])))
    guest = visit(site("chess", "polish", env={"PYTHONPATH": path}), locale="pl")
    guest.sees("2 gracze")
    guest.sees("What shall we play?")
    assert guest.page.evaluate(PLAYERS) == ["jeden gracz", "2 gracze", "5 graczy"]
