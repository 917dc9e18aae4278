"""Nobody loses a friendly game, or its lobby, by going away for a while."""

import re

from playwright.sync_api import expect

from tests.browser.absence import SET_HIDDEN, away, pass_time
from tests.browser.arranged_games import TURN_SECONDS
from tests.browser.cells import click
from tests.browser.moves import Seats
from tests.browser.screen_sizes import assert_fits

COUNT_TONES = """
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  tones += this.context.state === "running";
  start.call(this, at);
};
"""


def test_a_host_pastes_the_link_waits_over_ten_minutes_and_is_called_back(arrange, visit):
    server = arrange()
    host = visit(server, None, phone=True)
    host.page.add_init_script(COUNT_TONES)
    link = host.go().open_table("chess", "friends", name="Ayşe").invite_link()
    with away(host):
        pass_time(server, 20)
    host.sees("Waiting for 1 more")
    pass_time(server, 620, host)

    host.page.evaluate(SET_HIDDEN, True)
    visit(server, None).accept(link, "Bora")
    expect(host.page).to_have_title("🔔 Your game has started · Oyunhane")
    assert host.page.evaluate("tones") == 3
    host.page.evaluate(SET_HIDDEN, False)
    expect(host.page).to_have_title("● Your turn · Chess · Oyunhane")


def test_a_full_lobby_waits_for_a_host_who_is_offline(arrange, visit):
    server = arrange()
    host = visit(server).open_table("chess", "friends", name="Ayşe")
    link = host.invite_link()
    with away(host):
        pass_time(server, 60)
        friend = visit(server, None).accept(link, "Bora")
        friend.sees("The game starts when Ayşe is back")
    expect(host.status).to_have_text("Your turn")

    expect(friend.board.locator(".plate").first).to_be_visible()
    with away(friend):
        pass_time(server, 120, host)
        expect(host.notice).to_have_text("Bora dropped out, and has 5 min to return.")
    expect(host.notice).to_have_text("Bora is back.")


def test_a_game_against_bots_pauses_while_its_player_is_offline(arrange, play, visit):
    server = arrange()
    player = play("chess", server, phone=True)
    player.click("Invite")
    watcher = visit(server, None, phone=True).accept(player.invite_link(), "Cem")
    player.click("Close")
    with away(player):
        pass_time(server, 45, watcher)
        expect(watcher.status).to_have_text("Paused")
        expect(watcher.notice).to_contain_text("Everyone is away.")
        assert_fits(watcher, "paused")
        watcher.follow("Back to the room")
        watcher.sees("Chess · Paused")
    watcher.sees("Chess · In play")
    expect(player.notice).to_have_text("The game waited while you were away.")
    with player.moving():
        click(player, "e2 e4")


def test_a_bot_stands_in_for_one_of_four_who_takes_a_call_or_misses_two_turns(arrange, gather):
    server = arrange()
    ayse, bora = gather(server, "okey", 2, phone=True)
    ayse.click("Start now with bots")
    expect(bora.board).to_be_visible()
    with away(bora):
        pass_time(server, 45, ayse)
        expect(ayse.plate(2)).to_contain_text("bot plays")
    expect(ayse.plate(2)).not_to_contain_text("bot plays")
    expect(bora.notice).to_contain_text("A bot played while you were away.")

    seats, others = Seats(ayse, bora), Seats(bora)
    for missed in (1, 2):
        others.play_until(lambda table: table["game_view"]["turn"] == 1)
        pass_time(server, TURN_SECONDS, ayse, bora)
        if missed == 1 and not seats.table()["summary"]["players"][0].get("automatic"):
            warned = "Time ran out. Played for you: .+ Miss one more and a bot takes over."
            expect(ayse.notice).to_have_text(re.compile(warned))
            assert_fits(ayse, "timeout")
    expect(ayse.notice).to_contain_text("A bot is playing for you.")
    expect(bora.notice).to_have_text("A bot plays for Ayşe until they return.")
    ayse.click("I am back")
    expect(bora.notice).to_have_text("Ayşe is back.")

    bora.click("Leave")
    bora.sees("A bot takes your place for good")
    bora.click("Leave")
    expect(ayse.notice).to_have_text("Bora left, and a bot took the seat.")


def test_a_guest_who_is_removed_from_a_lasting_rooms_table_is_told_why_they_cannot_sit_again(
    arrange, visit
):
    server = arrange()
    room = server.room()
    ayse = visit(server, None).accept(f"invite/{room.invite}/T01", "Ayşe")
    ayse.click("Start a game")
    ayse.open_table("okey", "friends")
    bora = visit(server, None).accept(ayse.invite_link(), "Bora")
    expect(bora.page.get_by_role("button", name="Remove")).to_have_count(0)
    ayse.click("Remove, chair 2")
    ayse.sees("Remove Bora?")
    ayse.click("Remove")
    expect(bora.toast).to_have_text("You no longer have a seat at this table.")
    bora.excuse("status of 409")
    bora.click("Take a seat")
    expect(bora.toast).to_have_text("The host has removed you from this table.")


def test_a_rematch_keeps_the_players_chairs_from_a_spectator(arrange, gather):
    ayse, bora, cem = gather(arrange(), "chess", 3, way="blitz")
    bora.click("Resign")
    bora.click("Resign")
    bora.click("Play again")
    cem.click("Go to the new game")
    cem.sees("Every free chair is kept for someone.")
    expect(cem.page.locator(".chair.free")).to_have_text("Ayşereserved")
    expect(cem.page.locator(".lobby .button")).to_have_count(0)
    ayse.click("Join the rematch")
    expect(cem.status).to_have_text("Bora to play")
    assert ayse.table()["summary"]["increment"] == 2
