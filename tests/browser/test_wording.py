"""Questions, labels and refusals that must not be misread."""

from playwright.sync_api import expect

from tests.browser.screen_sizes import assert_in_view
from tests.browser.test_matches import Seats, hand_is_over


def test_resigning_a_match_says_that_the_whole_match_is_lost(arrange, gather):
    ayse, bora = gather(arrange(), "tavla", 2, way="to_3", phone=True)
    expect(ayse.board).to_be_visible()
    totals = Seats(ayse, bora).play_until(hand_is_over)["game_view"]["match"]["totals"]
    expect(ayse.status).to_contain_text("won game 1")
    ayse.click("Resign")
    ayse.sees(f"You lose the whole match, which stands at Ayşe {totals['1']}, Bora {totals['3']}.")
    assert_in_view(ayse, "resign-match", "dialog .button")


def test_a_reserved_chair_does_not_read_as_if_its_player_had_left(site, visit):
    room = site("chess").room()
    host, sukru = room.enter(), room.enter(global_name="Şükrü")
    room.table().open(host, "chess", casual=True, reserved={"3": sukru.id}).ok()
    watcher = visit(room.server, None, phone=True, locale="tr").use_account(room.owner)
    watcher.go(f"room/{room.channel}/T01")
    expect(watcher.page.locator(".chair.free small")).to_have_text("bekleniyor")
    watcher.photograph("reserved")


def test_a_refusal_with_no_words_is_not_english_on_the_turkish_page(site, visit):
    guest = visit(site("chess"), phone=True, locale="tr")
    guest.excuse("status of 418")
    refusal = {"code": "OUT_OF_TEA", "message": "There is no tea."}
    guest.page.route("**/auth/register", lambda route: route.fulfill(status=418, json=refusal))
    guest.page.locator(".game-card").click()
    guest.page.locator("dialog [value=bots]").click()
    expect(guest.page.locator("dialog .fault")).to_have_text("Sunucu bunu reddetti (OUT_OF_TEA).")
