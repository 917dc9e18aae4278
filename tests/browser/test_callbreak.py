"""Call Break's board and its own lobby, through the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cards import LEGAL, skip_pauses
from tests.browser.visitors import OUTAGE

PASSWORD = "tea for four"
RULES = {"bot_delay_ms": 0, "rounds": 2, "next_round_seconds": 60, "founders_password": PASSWORD}


@pytest.fixture
def server(site):
    return site("callbreak", "replays", config={"plugins": {"callbreak": RULES}})


@pytest.fixture
def arrive(server, visit):
    def enter(name, address="lobby/callbreak", at=server, **device):
        visitor = visit(at, address, **device)
        visitor.page.locator("[name=name]").fill(name)
        return visitor

    return enter


def hand(player):
    return player.board.locator(".hand button")


def play_cards(player, left_before):
    for left in left_before:
        expect(hand(player)).to_have_count(left)
        player.board.locator(LEGAL).first.click()


def cards_held(player):
    expect(hand(player)).to_have_count(13)
    return hand(player).evaluate_all("cards => cards.map(card => card.ariaLabel)")


def test_a_quick_match_is_played_through_its_rounds_and_again(arrive):
    player = arrive("Asha", phone=True)
    player.photograph("cb-hall")
    assert not player.overflows()
    player.click("Find a game")
    expect(player.page.locator(".soon")).to_contain_text(re.compile(r"starts in0:[12]\d"))
    player.photograph("cb-quick")
    player.click("Start with bots")
    player.await_turn()
    skip_pauses(player)
    player.photograph("cb-bid")
    player.click("Bid 3")
    play_cards(player, range(13, 11, -1))
    expect(player.board.locator(".last .playing-card")).to_have_count(4)
    player.photograph("cb-trick")
    assert not player.overflows()
    play_cards(player, range(11, 0, -1))

    expect(player.status).to_contain_text("Round 1 is over")
    tricks = int(player.board.locator(".now td small").first.inner_text().split("/")[0])
    score = f"{3 + (tricks - 3) / 10:.1f}" if tricks >= 3 else "\N{MINUS SIGN}3.0"
    expect(player.board.locator("tfoot td").first).to_have_text(score)
    player.photograph("cb-round")
    assert not player.overflows()
    player.rotate()
    player.click("Ready")
    player.click("Bid 1")
    play_cards(player, range(13, 0, -1))
    expect(player.status).to_contain_text("Highest total")
    player.photograph("cb-end")
    player.click("Play again")
    player.sees("Round 1 of 2")


def test_friends_meet_by_code_and_by_link_and_a_seat_is_kept(arrive):
    host = arrive("<b>Asha</b>")
    host.click("Create a room")
    code = host.page.locator(".code").inner_text()
    friend = arrive("Çağla", phone=True, locale="tr")
    friend.fill("Oda kodu", "ZZZZ1")
    friend.click("Katıl")
    expect(friend.toast).to_have_text("Bu kodla bir oda yok")
    friend.fill("Oda kodu", code.lower())
    friend.click("Katıl")
    friend.sees("<b>Asha</b>")
    arrive("Sabin", host.invite_link()).click("Join the room")
    expect(host.page.locator(".chairs .person")).to_have_count(3)
    host.photograph("cb-room")
    assert not friend.overflows()

    host.click("Start with bots")
    dealt = cards_held(host)
    host.page.reload()
    assert cards_held(host) == dealt
    host.click("Leave")
    host.click("Leave")
    host.sees(f"A bot is keeping your seat in room {code}")
    host.photograph("cb-offer")
    host.click("Rejoin")
    assert cards_held(host) == dealt


def test_another_rooms_link_asks_whether_to_stay_or_to_go(arrive):
    host, guest = arrive("Asha"), arrive("Sabin", phone=True)
    for player in (host, guest):
        player.click("Create a room")
    link, own = host.invite_link(), guest.invite_link()
    guest.click("Start with bots")
    dealt = cards_held(guest)
    guest.go(link).sees(f"You are in a game: Room {own[-5:]}.")
    guest.photograph("cb-other-room")
    guest.click("Stay where I am")
    assert (cards_held(guest), guest.page.url) == (dealt, own)
    guest.go(link).click(f"Leave it and join {link[-5:]}")
    expect(guest.page.locator(".code")).to_have_text(link[-5:])
    host.sees("Sabin")
    assert guest.page.url == link


def test_a_pasted_link_enters_a_finished_room_for_its_next_game(arrive, site):
    server = site("callbreak", config={"plugins": {"callbreak": {"bot_delay_ms": 0, "rounds": 1}}})
    host, late = arrive("Asha", at=server), arrive("Sabin", at=server, phone=True)
    expect(late.page.get_by_label("Password")).to_have_count(0)
    host.click("Create a room")
    link = host.invite_link()
    host.click("Start with bots")
    host.await_turn()
    skip_pauses(host)
    host.click("Bid 8")
    play_cards(host, range(13, 0, -1))
    expect(host.status).to_contain_text("Highest total")
    result = host.status.text_content()

    late.fill("Room code", link)
    late.click("Join")
    expect(host.toast).to_have_text("Sabin has joined for the next game.")
    assert host.status.text_content() == result
    late.page.reload()
    late.sees("Waiting for the host to start.")
    late.photograph("cb-late")
    host.click("Play again")
    expect(hand(late)).to_have_count(13)


def test_a_site_with_no_founders_password_shows_no_form_for_it(arrive, site):
    assert arrive("Asha").page.get_by_label("Password").is_visible()
    assert not arrive("Asha", at=site("callbreak")).page.get_by_label("Password").is_visible()


def test_a_founder_on_the_bench_watches_with_no_cards(arrive):
    player, watcher = founders = arrive("Asha"), arrive("Sabin", phone=True)
    for founder in founders:
        founder.fill("Password", PASSWORD)
        founder.click("Enter")
    watcher.click("Sit out")
    expect(player.page.locator(".bench")).to_contain_text("Sabin")
    watcher.photograph("cb-founders")
    player.click("Start with bots")
    player.click("Bid 7")
    expect(watcher.page.get_by_role("row", name="Asha")).to_contain_text("0 / 7")
    expect(watcher.page.locator(".playing-card")).to_have_count(0)
    watcher.photograph("cb-bench")


def test_a_seat_outlasts_a_restart_and_moves_to_a_newer_tab(arrive, make_live):
    live = make_live({"plugins": {"enabled": ["web", "callbreak"], "callbreak": RULES}})
    player = arrive("Asha", at=live)
    player.excuse(OUTAGE)
    player.click("Create a room")
    player.click("Start with bots")
    dealt = cards_held(player)
    live.kill()
    player.sees("Reconnecting")
    live.start()
    expect(player.page.locator(".connection-notice")).to_be_hidden()
    player.click("Bid 2")
    expect(player.board.locator(".near .tally")).to_have_text("0 / 2")
    assert cards_held(player) == dealt

    player.context.new_page().goto(player.page.url)
    player.sees("open in another tab")


def test_a_voice_table_takes_bids_and_cards_from_the_keyboard(play, server):
    player = play("callbreak", server)
    player.button("Bid 4").press("Enter")
    legal = player.board.locator(LEGAL)
    expect(legal.first).to_be_visible()
    allowed = {f"{card['suit']}{card['rank']}" for card in player.table()["game_view"]["legal"]}
    assert set(legal.evaluate_all("cards => cards.map(card => card.dataset.key)")) == allowed
    legal.first.press("Enter")
    expect(hand(player)).to_have_count(12)
    expect(player.board.locator(".hand :focus")).to_have_count(1)
    player.photograph("cb-voice")

    player.api.delete(f"{player.table_path}/players/@me").ok()
    expect(player.status).to_contain_text("The table was abandoned")
    player.look_back("cb")
