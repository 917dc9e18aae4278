"""Whom a link lets in, and to what."""

import re

from playwright.sync_api import expect

from tests.browser.generic_board import mark
from tests.browser.screen_sizes import assert_in_view

DEAD = "This invite has expired or was withdrawn."


def room_of(visitor):
    return visitor.table_path.split("/")[2]


def code_of(link):
    return re.search(r"invite/(\w+)", link)[1]


def await_new_link(visitor, old):
    expect(visitor.page.locator(".share input")).not_to_have_value(old)
    return visitor.invite_link()


def test_a_link_is_for_one_game_and_its_rematches(full_site, visit):
    host = visit(full_site, phone=True).open_table("plain", "friends", name="Ayşe")
    link, first = host.invite_link(), room_of(host)
    host.sees("only for this game and its rematches")
    assert_in_view(host, "private-lobby", ".share input")
    bora = visit(full_site, None).accept(link, "Bora")
    bora.click("Resign")
    bora.click("Resign")
    host.click("Play again")
    host.sees("Waiting for 1 more")
    assert (room_of(host), host.invite_link()) == (first, link)

    host.click("Leave")
    host.click("Start a game")
    host.page.locator('dialog [data-game="plain"]').click()
    host.click("Play with friends")
    assert code_of(host.invite_link()) != code_of(link)
    second = room_of(host)
    host.go().open_table("plain")
    assert len({first, second, room_of(host)}) == 3
    for room in (second, room_of(host)):
        assert bora.api.get(f"/channels/{room}").status == 403


def test_home_lists_a_games_room_only_for_a_seat_or_for_someone_who_is_there(full_site, meet):
    host, friend = meet("plain", full_site, phone=True)
    cards = host.page.locator('.link-card[href^="#/room/"]')
    host.go().follow("Back to my table")
    mark(host)
    host.click("Resign")
    host.click("Resign")
    host.sees("Bora won")
    host.go()
    expect(cards).to_have_text([re.compile("Plain.*1 here now")])
    host.photograph("home-private")
    friend.go()
    expect(cards).to_have_count(0)


def test_a_table_that_is_refused_leaves_no_room_behind(full_site, visit):
    guest = visit(full_site).open_table("plain", "friends")
    guest.go().page.locator('.game-card[data-game="plain"]').click()
    guest.page.get_by_label("Ranked").check()
    guest.excuse("status of 403")
    guest.click("Play with friends")
    expect(guest.page.locator("dialog .fault")).not_to_be_empty()
    assert len(guest.api.get("/users/@me/guilds").ok()) == 1


def test_a_guest_who_is_removed_loses_the_room_and_the_link(full_site, gather):
    ayse, bora, cem = gather(full_site, "okey", 3)
    links = {each: each.invite_link() for each in (ayse, bora, cem)}
    for each in links:
        each.excuse("status of 40[34]")
    ayse.click("Remove, chair 2")
    ayse.sees("Remove Bora from this game, its talk and its call?")
    ayse.photograph("remove-guest")
    ayse.click("Remove")
    bora.sees("What shall we play?")
    assert bora.api.get(f"/channels/{room_of(ayse)}").status == 403
    for link in links.values():
        assert full_site.stranger.get(f"/invites/{code_of(link)}").status == 404
    for each in (ayse, cem):
        full_site.stranger.get(f"/invites/{code_of(await_new_link(each, links[each]))}").ok()
    bora.go(links[ayse]).sees(DEAD)


def test_a_ban_in_mid_game_ends_the_link_and_the_page_gives_a_new_one(full_site, play, visit):
    host = play("plain", full_site)
    host.excuse("status of 404")
    host.click("Invite")
    link = host.invite_link()
    pest = full_site.person("pest", invite_code=code_of(link))
    host.go(f"room/{room_of(host)}/members").click("Manage pest")
    expect(host.button("Make moderator")).to_have_count(0)
    host.click("Ban")
    host.click("Ban")
    host.sees("No link leads to this room.")
    assert pest.get(f"/invites/{code_of(link)}").status == 404
    host.follow("Back to my table")
    host.click("Invite")
    visit(full_site, None).accept(host.invite_link(), "Cem").sees("You are watching")


def test_a_lasting_rooms_link_says_what_it_opens_and_its_owner_withdraws_it(full_site, visit):
    room = full_site.room()
    owner = visit(full_site, None, phone=True).use_account(room.owner).go(f"room/{room.channel}")
    owner.excuse("status of 404")
    owner.click("Invite")
    owner.sees("joins the whole room and stays a member")
    assert_in_view(owner, "room-link", ".share input")
    code = code_of(owner.invite_link())
    assert full_site.stranger.get(f"/invites/{code}").ok()["expires_at"]
    full_site.person("pest", invite_code=code)
    owner.click("Close")

    owner.follow("Members and settings")
    rows = owner.page.get_by_role("region", name="Invite links").get_by_role("listitem")
    texts = [f"owner{code} · Joined by it: 1Until", f"{room.invite}.*Never expires"]
    expect(rows).to_have_text([re.compile(text) for text in texts])
    owner.photograph("invites")
    assert not owner.overflows()
    owner.click(f"Withdraw {room.invite}")
    expect(rows).to_have_count(1)
    assert full_site.stranger.get(f"/invites/{room.invite}").status == 404

    owner.click("Manage pest")
    owner.photograph("manage")
    owner.click("Ban")
    owner.click("Ban")
    owner.sees("No link leads to this room.")
    owner.follow("Back to the room")
    owner.click("Invite")
    assert code_of(owner.invite_link()) != code
