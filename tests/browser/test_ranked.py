"""Ranked matches of partners, from the opening dialog or the queue to each player's league."""

import re

from playwright.sync_api import expect

from tests.browser.absence import away, pass_time
from tests.browser.conftest import NAMES, RANKING
from tests.browser.moves import Seats, hand_is_over
from tests.browser.screen_sizes import assert_in_view
from tests.plugins.ranking.harness import ADULT, hide


def eligible(server, visit):
    """Four phones, whose accounts show on boards, and have a league from one ranked hand."""
    room = server.room()
    people = [room.enter(global_name=name, date_of_birth=ADULT) for name in NAMES[:4]]
    for person in people:
        server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    table = room.play("okey101", people, ranked=True, options={"partners": True})
    while not table.move()["summary"]["result"]:
        pass
    for person in people:
        person.socket.close()
    return [visit(server, None, phone=True).use_account(person) for person in people]


def choose_ranked_partners(visitor):
    visitor.go().page.locator('.game-card[data-game="okey101"]').click()
    visitor.page.locator("dialog [name=way][value=partners]").check()
    visitor.page.get_by_text("More choices").click()
    visitor.page.locator('[name="options.hands"]').fill("2")
    visitor.page.get_by_label("Ranked").check()


def movements(visitor):
    visitor.page.locator(".league-movement").click()
    return visitor.page.locator("dialog .movements li")


def test_four_finish_a_ranked_101_match_of_partners_through_an_absence(arrange, visit):
    server = arrange(plugins=["ranking"], config={"plugins": {"ranking": RANKING}})
    everyone = ayse, bora, cem, defne = eligible(server, visit)
    choose_ranked_partners(ayse)
    ayse.click("Play with friends")
    link = ayse.invite_link()
    ayse.sees("not back in about 2 min")
    with away(ayse):  # She pastes the link into another app.
        pass_time(server, 60)
    for friend in everyone[1:]:
        friend.accept(link)
    expect(ayse.plate(3)).to_contain_text("partner")

    for player in everyone:
        expect(player.board).to_be_visible()
    with away(defne):
        pass_time(server, 15, ayse, bora, cem)
        expect(ayse.notice).to_contain_text("Defne dropped out, and has 2 min to return.")
        for _ in range(5):
            Seats(ayse, bora, cem).move()
            pass_time(server, 15, ayse, bora, cem)
    seats = Seats(*everyone)
    seats.play_until(hand_is_over)
    for player in everyone:
        player.click("Ready")
    expect(ayse.page.locator(".stage")).not_to_have_attribute("data-state", "between")
    hide(bora.api)
    result = seats.play_until(lambda _: False)["summary"]["result"]
    assert result["reason"] == "match"

    for position, player in enumerate(everyone, 1):
        rows = movements(player)
        shown = [name for name in NAMES[:4] if name != "Bora" or player is bora]
        expect(rows.locator("bdi")).to_have_text(shown)
        expect(rows.locator(".league")).to_have_count(len(shown))
        [own] = player.api.get("/users/@me/table-game-ratings").ok()["ratings"]
        assert (own["games"], own["league"]) == (2, "bronze")
        player.sees(f"to {round(100 * own['progress'])}% of the way to the next league")
        # Progress stops at 0, so a loss may show as no change.
        moved = r"^\+\d+$" if position in result["winners"] else r"^(−\d+|±0)$"
        expect(rows.filter(has_text=NAMES[position - 1]).locator("b")).to_have_text(
            re.compile(moved)
        )
        player.click("Close")
    assert_in_view(ayse, "ranked-result", ".league-movement")
    movements(ayse)
    assert_in_view(ayse, "movements", "dialog .movements li")


def test_the_queue_seats_four_for_a_ranked_match_of_partners(site, visit):
    config = {"plugins": {"ranking": RANKING, "lobby": {}}}
    everyone = eligible(site("okey101", "ranking", "lobby", config=config), visit)

    def assert_seated():
        for player in everyone:
            expect(player.page.locator('.stage:not([data-state="ended"]) .board')).to_be_visible()
        summary = everyone[0].table()["summary"]
        terms = summary["ranked"], summary["options"]["hands"], summary["grace_seconds"]
        assert (*terms, summary["sides"]) == (True, 2, 120, [[1, 3], [2, 4]])

    for player in everyone:
        choose_ranked_partners(player)
        player.click("Find players")
    assert_seated()
    everyone[0].api.delete(f"{everyone[0].table_path}/players/@me").ok()
    expect(movements(everyone[1]).filter(has_text="Unrated")).to_have_count(2)
    everyone[1].photograph("movements-unrated")
    everyone[1].click("Close")
    for player in everyone:
        player.click("New opponents")
    assert_seated()
