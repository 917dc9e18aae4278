"""Making friends, calling them to a table, and reading a profile, on phones."""

import json
import re

from playwright.sync_api import expect

from tests.browser.test_notifications import SHOWN, STAND_IN, fits_both_ways_up
from tests.browser.visitors import HOSTILE
from tests.plugins.friends.circles import ask, befriend, online, states
from tests.plugins.lobby.club import Club, sit
from tests.plugins.notifications.conftest import service  # noqa: F401
from tests.support.live import until

BLANK = '<link rel=icon href="data:,">'
# A test cannot tap the system's notification, so this gives the worker the event of that tap.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  const opened = new Promise((resolve) => (clients.openWindow = resolve));
  event.waitUntil = () => {};
  dispatchEvent(event);
  return opened;
}"""


def allow_pushes(visitor, subscription):
    visitor.context.grant_permissions(["notifications"])
    visitor.context.add_init_script(STAND_IN.replace("SUBSCRIPTION", json.dumps(subscription)))
    visitor.go("notifications").page.reload()
    visitor.click("Notify me here")
    visitor.sees("This device is told while you are away.")


def close_page(visitor):
    """Leave a tab on the site's origin that runs nothing of the page, for DevTools to use."""
    page, visitor.page = visitor.page, visitor.context.new_page()
    visitor.page.route(
        "**/blank", lambda request: request.fulfill(body=BLANK, content_type="text/html")
    )
    visitor.page.goto(f"{visitor.server.url}/blank")
    page.close()


def deliver(visitor, push):
    tools, found = visitor.context.new_cdp_session(visitor.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    until(lambda: visitor.page.evaluate("true") and found)
    target = {"origin": visitor.server.url, "registrationId": found[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(push)})
    return until(lambda: visitor.page.evaluate(SHOWN))


def resign(visitor):
    visitor.click("Resign")
    visitor.click("Resign")
    expect(visitor.page.locator('.stage[data-state="ended"]')).to_be_visible()


def test_two_become_friends_and_meet_again_by_push_and_as_partners(site, meet, service):  # noqa: F811
    plugins = {"friends": {}, "lobby": {}, "notifications": {"push_hosts": [service.host]}}
    server = site(
        "chess", "okey", "replays", "review", config={"plugins": plugins}, env=service.env
    )
    ayse, bora = meet("chess", server, phone=True)
    resign(bora)
    expect(ayse.button("Add friend")).to_be_visible()
    fits_both_ways_up(ayse, "friends-ended")
    ayse.click("Add friend")
    ayse.click("Add friend: Bora")
    ayse.sees("Request sent")
    fits_both_ways_up(ayse, "friends-result")
    bora.go().click("Accept: Ayşe")
    ayse.go().sees("Online")
    fits_both_ways_up(ayse, "friends-home")

    allow_pushes(bora, service.subscription())
    close_page(bora)
    ayse.sees("None of your friends is here just now.")
    ayse.follow("All friends")
    ayse.click("Invite: Bora")
    ayse.click("Chess")
    expect(ayse.page.locator(".lobby")).to_be_visible()
    [push] = until(lambda: service.pushes)
    assert deliver(bora, push) == "Ayşe invites you to a game."
    opened = bora.context.service_workers[0].evaluate(TAP)
    assert opened == ayse.page.url
    bora.go(opened).click("Take a seat")
    for visitor in (ayse, bora):
        expect(visitor.board).to_be_visible()
    resign(ayse)

    ayse.go().page.locator('.game-card[data-game="okey"]').click()
    ayse.page.get_by_label("Partners, from 20").check()
    ayse.click("Play with a friend as partner")
    ayse.page.get_by_role("dialog", name="Who is your partner?").get_by_text("Bora").click()
    bora.go().click("Play as partners")
    ayse.sees("2 of 4 waiting")
    wanted = ayse.api.get("/lobby/queue").ok()["entries"][0]["waiting"]
    for person in Club(server).waiting(2, **wanted["request"]):
        sit(person)
    for visitor in (ayse, bora):
        expect(visitor.board).to_be_visible()
    assert abs(ayse.table()["viewer_position"] - bora.table()["viewer_position"]) == 2


def test_an_online_friend_is_at_the_table_in_two_taps_and_one(site, visit):
    server = site("chess", "okey", "replays", "nepali", config={"plugins": {"friends": {}}})
    people = [server.person(f"p{n}", global_name=name) for n, name in enumerate(("Ayşe", HOSTILE))]
    befriend(*people)
    befriend(people[0], *online(server, "cem", "a_friend_with_a_very_long_name_1"))
    ayse, bora = (visit(server, None, phone=True).use_account(each).go() for each in people)
    bora.sees("Online")

    def invite(game):
        ayse.click(f"Invite: {HOSTILE}")
        ayse.sees("Invite more friends")
        fits_both_ways_up(ayse, "friends-challenge")
        ayse.click(game)
        bora.sees(f"Ayşe invites you to {game}")

    invite("Okey")
    ayse.sees("Start now with bots")
    expect(ayse.page.locator(".share input")).to_have_value(re.compile("#/invite/"))
    bora.page.reload()
    bora.sees("Waiting to play Okey")
    fits_both_ways_up(bora, "friends-invited")
    bora.click("Decline")
    ayse.sees(f"{HOSTILE} cannot play just now.")
    ayse.go()
    invite("Chess")
    bora.click("Play")
    for visitor in (ayse, bora):
        expect(visitor.board).to_be_visible()
    expect(bora.button("Play")).to_have_count(0)
    resign(bora)
    bora.page.locator(".name-button", has_text="Ayşe").click()
    bora.sees("Their score against you")
    fits_both_ways_up(bora, "friends-person")
    bora.follow("Profile")
    bora.sees("Chess · Won")
    fits_both_ways_up(bora, "friends-profile")
    for locale, title in (("tr", "Sana karşı skoru"), ("ne", "तपाईंविरुद्ध उहाँको नतिजा")):
        reader = visit(server, None, phone=True, locale=locale).use_account(people[0])
        reader.go(f"profile/{people[1].id}").sees(title)
        fits_both_ways_up(reader, f"friends-profile-{locale}")
        expect(reader.go("friends").page.locator(".friends li")).to_have_count(3)
        fits_both_ways_up(reader, f"friends-list-{locale}")


def test_a_newcomer_follows_a_personal_link_and_several_are_invited_on_terms(site, visit):
    server = site("chess", "okey", "replays", "nepali", config={"plugins": {"friends": {}}})
    owner, cem = server.person("ayse"), server.person("cem")
    befriend(owner, cem)
    ayse = visit(server, None, phone=True).use_account(owner).go("friends")
    bora = visit(server, ayse.invite_link(), phone=True)
    bora.fill("Your name", "Bora")
    bora.click("Continue as a guest")
    bora.click("Add friend: ayse")
    ayse.click("Accept: Bora")
    bora.sees("Online")
    ayse.page.get_by_label("Appear offline").check()
    bora.sees("Offline")
    ayse.click("Invite: Bora")
    ayse.page.get_by_text("Invite more friends").click()
    ayse.page.get_by_role("checkbox", name="cem").check()
    expect(ayse.button("Chess")).to_have_count(0)
    ayse.page.get_by_label("Choose the terms first").check()
    ayse.click("Okey")
    ayse.page.locator("dialog [name=speed][value=slow]").dispatch_event("click")
    ayse.click("Invite")
    expect(ayse.page.locator(".lobby")).to_be_visible()
    summary = ayse.table()["summary"]
    assert (summary["speed"], summary["reserved"]["3"]) == ("slow", cem.id)
    bora.click("Remove friend")
    bora.click("Remove friend")
    expect(bora.button("Add friend: ayse")).to_be_visible()
    assert states(owner) == {cem.id: "friend"}


def test_a_stranger_who_asks_is_blocked_from_their_profile(site, visit):
    server = site("chess", config={"plugins": {"friends": {}, "chat": {}}})
    owner, pest = server.person("ayse"), server.person("pest")
    ask(pest, owner).ok()
    ayse = visit(server, None, phone=True).use_account(owner).go()
    ayse.follow("pest")
    ayse.click("More")
    ayse.click("Block")
    expect(ayse.button("Accept: pest")).to_have_count(0)
    assert [each["id"] for each in owner.get("/users/@me/blocks").ok()["blocked"]] == [pest.id]
