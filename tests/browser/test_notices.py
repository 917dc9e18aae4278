"""Notices have a place of their own, so they cover nothing."""

from playwright.sync_api import expect

from tests.browser import page_plugins
from tests.browser.racks import dealt, laid, slot
from tests.browser.screen_sizes import assert_fits, assert_in_view

RACK = "Y1 Y1' K4 K4' R9 R9' B2 B2' K11 K11' R13 R13' Y7 Y7' Y10"
REFUSAL = "Beş hamle daha oynandıktan sonra yeniden önerebilirsin."


def keep_toast(visitor, text=REFUSAL):
    """Show a toast that does not go by itself."""
    visitor.page.evaluate(
        """async (text) => {
          const [{ toast }, timer] = [await import("/web/kit.js"), setTimeout];
          window.setTimeout = () => 0;
          toast(text);
          window.setTimeout = timer;
        }""",
        text,
    )
    expect(visitor.toast).to_have_text(text)


def test_a_toast_covers_neither_a_result_nor_ready(arrange, gather):
    ayse, bora = gather(arrange(**dealt(RACK)), "okey", 2, way="partners", locale="tr")
    expect(ayse.page.locator(".chair", has_text="Bora")).to_be_visible()
    ayse.page.locator(".lobby .stack > .button").click()
    ayse.click("Çift diz")
    ayse.click("Bitir")
    expect(bora.button("Hazırım")).to_be_visible()
    keep_toast(bora)
    assert_fits(bora, "toast-ready", may_scale=True)


def test_a_toast_makes_way_for_the_offer_of_a_draw(meet):
    ayse, bora = meet("chess", phone=True)
    keep_toast(bora)
    ayse.click("Offer a draw")
    ayse.click("Offer a draw")
    expect(bora.button("Accept")).to_be_visible()
    assert_fits(bora, "toast-draw")
    bora.click("Decline")
    expect(bora.toast).to_be_empty(timeout=2_000)


def test_a_refusal_leaves_the_board_where_it_is_and_goes_with_the_next_move(deal):
    player = deal("okey", RACK.replace("Y7 ", "K8 ").replace("B2 ", "K2 "), phone=True, locale="tr")
    for _ in range(2):
        player.rotate()
        before = player.board.bounding_box()
        keep_toast(player)
        assert player.board.bounding_box() == before
    assert_fits(player, "toast-okey")
    with player.moving():
        slot(player, "K4").press("Delete")
    assert player.toast.text_content() == ""


def test_the_reminder_to_a_guest_leaves_the_result_in_view(deal):
    player = deal("okey101", "R10", melds=laid("K1 K2 K3"), opened=["sets"] * 4, locale="tr")
    key = f"oyunhane.guest.{player.api.get('/users/@me').ok()['id']}"
    player.page.evaluate("(key) => localStorage.setItem(key, '{\"games\": 5}')", key)
    slot(player, "R10").press("Delete")
    expect(player.page.locator("#banner .button")).to_have_count(2)
    assert_fits(player, "reminder")


def test_a_plugins_standing_line_is_on_every_screen(site, visit, tmp_path):
    server = site("chess", "probe", env=page_plugins.install(tmp_path))
    guest = visit(server, phone=True)
    line = guest.page.locator('#notices [data-plugin="probe"] > *')
    expect(line).to_have_text("notice")
    guest.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_in_view(guest, "line-home", '#notices [data-plugin="probe"] > *')
    guest.open_table("chess")
    expect(line).to_be_visible()
    assert_fits(guest, "line-chess")
    line.evaluate("(line) => line.replaceChildren()")
    assert guest.page.locator("#notices").bounding_box()["height"] == 0
