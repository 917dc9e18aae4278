"""Every push here goes to the stand-in on loopback."""

import pytest

from oyunhane.kernel import timestamp
from oyunhane.plugins.notifications import announcements, webpush
from tests.plugins.admin.staff import check, suspend
from tests.plugins.notifications.push_service import HANG

SUBSCRIPTIONS, LIST = "/users/@me/push-subscriptions", "/users/@me/notifications"
SETTINGS = "/users/@me/settings"


@pytest.fixture
def ayse(world, service):
    person = world.person()
    person.put(SUBSCRIPTIONS, {**service.subscription(), "language": "tr"}).ok(204)
    return person


def announce(world, text="Çay hazır", seconds=3600):
    until = timestamp(world.clock.now() + seconds * 1000)
    world.admin.put("/admin/announcement", {"text": text, "until": until}).ok(204)
    world.advance(1)


def show(person, visible, tab="one"):
    person.socket.send({"op": 90, "d": {"tab": tab, "visible": visible}})


def test_a_push_is_signed_encrypted_in_the_readers_language_and_sent_once(world, service, ayse):
    key = ayse.get("/notifications/options").ok()["vapid_key"]
    world.restart()
    announce(world)
    world.advance(70)
    (push,) = service.pushes
    assert (push["text"], push["link"], push["vapid_key"]) == ("Duyuru: Çay hazır", "/#/", key)
    assert push["sub"] == "https://games.example.com"
    assert 0 < push["exp"] - world.clock.now() / 1000 < 86_400
    assert 3590 < push["ttl"] <= 3600


def test_ready_counts_the_notifications_after_the_last_one_read(world, ayse):
    for text in "123":
        world.host.service("notifications").notify([ayse.id], "announcement", {"text": text}, "/#/")
    assert ayse.connect()["unread_notifications"] == 3
    _, second, _ = ayse.get(LIST).ok()["notifications"]
    ayse.post(f"{LIST}/read", {"id": second["id"]}).ok(204)
    assert ayse.connect()["unread_notifications"] == 1


def test_a_catalogue_words_a_push(world, service, ayse):
    ayse.put(SUBSCRIPTIONS, {**service.subscription(), "language": "ne"}).ok()
    announce(world, "8")
    assert [push["text"] for push in service.pushes] == ["घोषणा: 8"]


def test_only_someone_with_no_visible_tab_gets_a_push(world, service, ayse):
    ayse.connect()
    show(ayse, True)
    show(ayse, False, "two")
    announce(world)
    assert ayse.socket.event("NOTIFICATION_CREATE")["values"] == {"text": "Çay hazır"}
    assert service.pushes == []
    show(ayse, False)
    announce(world)
    assert len(service.pushes) == 1


@pytest.mark.parametrize(
    ("status", "tries", "kept"),
    [(404, 1, 0), (410, 1, 0), (413, 1, 1), (307, 1, 1), (429, 2, 1), (500, 2, 1), (HANG, 2, 1)],
)
def test_each_answer_of_a_service(world, service, ayse, monkeypatch, status, tries, kept):
    if status is HANG:
        monkeypatch.setattr(webpush, "SEND_SECONDS", 1)
    service.answers = [status]
    announce(world)
    world.advance(10)
    assert len(service.pushes) == (1 if status == 429 else tries)
    world.advance(60)
    assert [push["path"] for push in service.pushes] == ["/phone"] * tries
    announce(world)
    assert len(service.pushes) == tries + kept


def test_a_push_that_is_out_of_date_is_dropped_and_the_pin_goes(world, service, ayse):
    service.answers = [500]
    announce(world, seconds=4)
    assert ayse.get("/announcement").ok()["announcement"]["text"] == "Çay hazır"
    world.advance(60)
    assert len(service.pushes) == 1
    assert ayse.get("/announcement").ok() == {"announcement": None}


@pytest.mark.parametrize(
    "address",
    [
        "http://{host}/a",
        "https://127.0.0.1/a",
        "https://a@{host}/a",
        "https://{host}@localhost/",
        "https://localhost\\@{host}/",
        "https://localhost/{host}",
        "https://localhost#.push.apple.com",
        "https://[",
        "phone",
    ],
)
def test_an_address_that_is_not_at_a_listed_service_is_refused(world, service, address):
    body = {**service.subscription(), "endpoint": address.format(host=service.host)}
    refusal = world.person().put(SUBSCRIPTIONS, body)
    assert refusal.status == 400
    assert "endpoint" in str(refusal.json)


def test_keys_that_cannot_encrypt_are_refused(service, ayse):
    body = {**service.subscription(), "keys": {"p256dh": "AAAA", "auth": "AAAA"}}
    assert ayse.put(SUBSCRIPTIONS, body).status == 400


@pytest.mark.parametrize("end", ["token", "delete", "host", "switch", "another account"])
def test_pushes_end(world, service, ayse, end):
    if end == "token":
        ayse.post("/auth/logout").ok()
    elif end == "delete":
        ayse.call("DELETE", SUBSCRIPTIONS, service.subscription()).ok(204)
    elif end == "host":
        world.restart(config={"plugins": {"notifications": {}}})
    elif end == "switch":
        ayse.patch(SETTINGS, {"muted_notifications": ["notifications:switch.announcement"]}).ok()
    else:
        world.person("can").put(SUBSCRIPTIONS, service.subscription()).ok()
    world.host.service("notifications").notify([ayse.id], "announcement", {"text": "x"}, "/#/")
    world.advance(2)
    assert service.pushes == []


def test_quiet_hours_hold_back_all_but_ones_own_game(world, service, ayse):
    hours = {"start": "22:00", "end": "10:14", "time_zone": "Europe/Istanbul"}
    assert ayse.patch(SETTINGS, {"quiet_hours": {**hours, "time_zone": "Moda"}}).status == 400
    ayse.patch(SETTINGS, {"quiet_hours": hours}).ok()
    world.host.service("notifications").notify([ayse.id], "turn", {}, "/#/")
    announce(world)
    assert [push["key"] for push in service.pushes] == ["turn"]
    world.advance(121)
    assert [push["key"] for push in service.pushes] == ["turn", "announcement"]


@pytest.mark.parametrize("how", ["hidden", "closed"])
def test_a_player_who_is_away_is_told_once_a_turn(world, service, how):
    table = world.room().play("okey")
    table.move(lambda actions: actions[-1])
    away = table.mover()
    while table.mover() is away:
        table.move(lambda actions: actions[-1])
    away.put(SUBSCRIPTIONS, service.subscription()).ok()
    show(away, False) if how == "hidden" else away.socket.drop()
    while table.mover() is not away:
        table.move(lambda actions: actions[-1])
    world.advance(1)
    if how == "hidden":
        table.move()
        assert table.mover() is away
        world.advance(1)
    link = f"/#/room/{table.room.channel}/T01"
    assert [(push["text"], push["link"]) for push in service.pushes] == [("It is your turn.", link)]


def test_the_list_is_newest_first_and_kept_for_30_days(world, ayse):
    notifications = world.host.service("notifications")
    for link in "abac":
        notifications.notify([ayse.id, ayse.id, "1"], "turn", {}, link)
    notifications.withdraw([ayse.id], "turn", "c")
    _, older = ayse.get(LIST).ok()["notifications"]
    ayse.post(f"{LIST}/read", {"id": older["id"]}).ok(204)
    listed = ayse.get(LIST).ok()["notifications"]
    assert [(each["link"], each["read"]) for each in listed] == [("a", False), ("b", True)]
    assert world.person("can").get(LIST).ok()["notifications"] == []
    world.restart(down=30 * 86_400)
    assert ayse.get(LIST).ok()["notifications"] == []


def test_export_and_deletion_cover_everything(world, service, ayse):
    service.answers = [500]
    announce(world)
    exported = str(ayse.get("/users/@me/export").ok())
    assert "Çay hazır" in exported
    assert service.subscription()["keys"]["auth"] not in exported
    world.host.delete_account(ayse.id)
    for name in ("inbox", "subscriptions", "pushes"):
        assert not world.host.database.execute_sql(f"SELECT 1 FROM notifications_{name}").fetchall()


def test_only_staff_announce(ayse):
    body = {"text": "x", "until": "2099-01-01T00:00:00Z"}
    assert ayse.put("/admin/announcement", body).status in (401, 403)


def test_the_sites_contact_is_the_vapid_subject(world, service, ayse):
    world.restart(config={"plugins": {"members": {"contact": "club@example.com"}}})
    announce(world)
    assert [push["sub"] for push in service.pushes] == ["mailto:club@example.com"]


def test_staff_see_a_push_service_that_fails_until_it_works_again(world, service, ayse):
    world.restart(config={"plugins": {"enabled": ["admin"]}})
    service.answers.append(503)
    announce(world)
    failing = check(world, "push")
    assert (failing["state"], failing["subject"], failing["cause"]) == (
        "failing",
        "127.0.0.1",
        "HTTP 503",
    )
    world.advance(6)
    assert check(world, "push")["state"] == "well"


def test_an_announcement_reaches_the_list_of_every_account(world, monkeypatch):
    monkeypatch.setattr(announcements, "ACCOUNTS_AT_ONCE", 2)
    people = [world.person(f"member{number}") for number in range(5)]
    announce(world)
    for person in people:
        (notification,) = person.get(LIST).ok()["notifications"]
        assert notification["values"] == {"text": "Çay hazır"}


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_player_who_has_been_offline_since_a_restart_is_told_of_a_turn(world, service, seconds):
    table = world.room().play("chess")
    mover = table.mover()
    (away,) = (person for person in table.players.values() if person is not mover)
    away.put(SUBSCRIPTIONS, service.subscription()).ok()
    world.restart()
    mover.come_back(table.room)
    world.advance(seconds)
    table.move()
    world.advance(1)
    assert [push["key"] for push in service.pushes] == ["turn"]


def test_a_suspension_stops_pushes_even_those_that_wait(world, service, ayse):
    world.restart(config={"plugins": {"enabled": ["chess", "admin"]}})
    service.answers = [500]
    announce(world)
    suspend(world.admin, ayse).ok()
    world.advance(10)
    announce(world)
    assert len(service.pushes) == 1


def test_a_subscription_follows_a_guest_who_is_joined_to_a_member(world, service, ayse):
    world.restart(config={"plugins": {"members": {}}})
    member = world.person(email="ayse@example.com")
    world.admin.post(f"/admin/users/{member.id}/join", {"guest_id": ayse.id}).ok()
    announce(world)
    assert len(service.pushes) == 1
