"""Changing a name, and names that a username cannot hold."""

import pytest
from playwright.sync_api import expect

from tests.browser.generic_board import mark

NAME_OF = "async (user) => (await import('/web/names.js')).nameOf(user)"
REGISTER = """async (username) => {
  const { api } = await import("/web/api.js");
  return api("POST", "/auth/register", { username }).catch((refusal) => refusal.explain());
}"""


def test_a_name_that_is_changed_in_mid_game_shows_everywhere_at_once(full_site, meet):
    ayse, bora = meet("plain", full_site)
    mark(ayse)
    before, room = bora.api.get("/users/@me").ok(), ayse.table_path.split("/")[2]
    listing, members = (ayse.new_tab().go(f"room/{room}{end}") for end in ("", "/members"))
    account, idle = (bora.new_tab().go("account") for _ in range(2))
    for tab in (listing, members):
        tab.sees("Bora")
    expect(idle.page.get_by_label("Your name")).to_have_value("Bora")

    account.fill("Your name", "Işıl")
    account.page.get_by_label("Your name").press("Enter")
    expect(ayse.status).to_have_text("Işıl to play")
    for tab in (ayse, bora, listing, members):
        tab.sees("Işıl")
        expect(tab.page.get_by_text("Bora")).to_have_count(0)
    expect(bora.page.locator("#top .avatar")).to_have_text("I")
    expect(idle.page.get_by_label("Your name")).to_have_value("Işıl")
    assert ayse.page.evaluate(NAME_OF, before) == "Işıl"


@pytest.mark.parametrize(
    ("locale", "why"), [("en", "can go in the display name"), ("tr", "görünen adda kullanılabilir")]
)
def test_turkish_letters_make_a_name_and_are_explained_in_a_username(full_site, visit, locale, why):
    guest = visit(full_site, locale=locale).open_table("plain", name="İpek Işığöçü")
    user = guest.api.get("/users/@me").ok()
    assert (user["username"], user["global_name"]) == ("IpekIsigocu", "İpek Işığöçü")
    guest.excuse("status of 400")
    assert why in guest.page.evaluate(REGISTER, "ayşe")
