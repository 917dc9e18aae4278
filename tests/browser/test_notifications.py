"""Allowing pushes, and getting one. With no network, Chromium's `subscribe` is a stand-in."""

import json
import os

from playwright.sync_api import expect

from tests.plugins.admin.staff import appoint
from tests.plugins.notifications.conftest import service  # noqa: F401
from tests.support.live import until

STAND_IN = """
const made = {toJSON: () => (SUBSCRIPTION)};
PushManager.prototype.subscribe = async () => (window.subscribed = made);
PushManager.prototype.getSubscription = async () => window.subscribed ?? null;
"""
SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications())[0]?.title"
ANNOUNCEMENT = {"text": "Çay <b>hazır</b>", "until": "2099-01-01T00:00:00Z"}


def fits_both_ways_up(visitor, name):
    for way in ("upright", "sideways"):
        assert not visitor.overflows()
        if folder := os.environ.get("SCREENSHOTS"):
            visitor.page.screenshot(path=f"{folder}/{name}-{way}.png", full_page=True)
        visitor.rotate()


def test_a_push_reaches_the_worker_and_the_announcement_is_pinned(site, visit, service):  # noqa: F811
    config = {"plugins": {"notifications": {"push_hosts": [service.host]}}}
    server = site("chess", config=config, env=service.env)
    person = server.person()
    visitor = visit(server, None, phone=True).use_account(person)
    visitor.context.grant_permissions(["notifications"])
    visitor.context.add_init_script(
        STAND_IN.replace("SUBSCRIPTION", json.dumps(service.subscription()))
    )
    page = visitor.go("notifications").page
    tools, registrations = visitor.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    visitor.click("Notify me here")
    visitor.sees("This device is told while you are away.")
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", {value: true, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    server.admin.put("/admin/announcement", ANNOUNCEMENT).ok()
    until(lambda: service.pushes)
    (registration, *_), push = registrations, service.pushes[0]
    origin = registration["scopeURL"].removesuffix("/")
    delivery = {
        "origin": origin,
        "registrationId": registration["registrationId"],
        "data": json.dumps(push),
    }
    tools.send("ServiceWorker.deliverPushMessage", delivery)
    until(lambda: page.evaluate(SHOWN) == "Announcement: Çay <b>hazır</b>")
    visitor.sees("Announcement: Çay <b>hazır</b>")
    fits_both_ways_up(visitor, "notifications")
    visitor.context.service_workers[0].evaluate(
        "link => openLink(link).catch(() => {})", push["link"]
    )
    expect(page.get_by_role("status").get_by_text(ANNOUNCEMENT["text"], exact=True)).to_be_visible()
    fits_both_ways_up(visitor, "announcement")
    server.admin.delete("/admin/announcement").ok()
    visitor.follow("Notifications")
    visitor.sees("Nothing in the last 30 days.")
    page.get_by_label("Announcements").uncheck()
    visitor.click("Save")
    visitor.sees("Saved.")
    muted = person.get("/users/@me/settings").ok()["muted_notifications"]
    assert muted == ["notifications:switch.announcement"]


def test_an_admin_pins_an_announcement_and_takes_it_down(site, visit):
    server = site("chess", "admin", config={"plugins": {"notifications": {}}})
    admin = appoint(server, server.person("hasan"), "admin")
    staff = visit(server, None, phone=True).use_account(admin).go("notifications")
    member = visit(server, None).use_account(server.person()).go("notifications")
    member.sees("Nothing in the last 30 days.")
    expect(member.button("Pin and send")).to_have_count(0)

    staff.page.get_by_label("Announcement", exact=True).fill(ANNOUNCEMENT["text"])
    staff.page.locator('[name="until"]').fill("2099-01-01T20:00")
    fits_both_ways_up(staff, "announcing")
    staff.click("Pin and send")
    member.sees(f"Announcement: {ANNOUNCEMENT['text']}")
    pinned = member.go().page.get_by_role("status").get_by_text(ANNOUNCEMENT["text"], exact=True)
    expect(pinned).to_be_visible()
    staff.click("Take down")
    until(lambda: admin.get("/announcement").ok()["announcement"] is None)
