"""What releases since 0.3.0 store as well: ways in, friends, tournaments and reviews."""

from contextlib import closing

import pytest

from oyunhane.kernel import timestamp
from oyunhane.kernel.testing.clients import Caller
from oyunhane.kernel.testing.people import Table
from tests.plugins.friends.circles import entries, sit
from tests.plugins.lobby.club import Hall
from tests.plugins.members.club import use
from tests.plugins.notifications.push_service import PushService
from tests.plugins.oidc.provider import running_provider, ticket
from tests.plugins.tournaments.evening import Evening
from tests.stores.make_community import held_passkey, hold_subscription
from tests.stores.opening import RELEASES, Returning, keeps, sections_of, take_seats_again

pytestmark = pytest.mark.parametrize("name", [name for name in RELEASES if name >= "release-0.3"])


def answers_as_before(world, stored):
    for token, answers in stored["answers"].items():
        for path, answer in answers.items():
            assert keeps(Caller(world, token).get(path).ok(), answer), path


@pytest.mark.parametrize("imported", [False, True])
def test_stored_friends_reviews_dice_and_tournaments_read_the_same(reopen, name, imported):
    world, seen = reopen(name, imported=imported)
    for part in ("friends", "dice", "tournaments", "ways_in", "notifications", "rematch"):
        answers_as_before(world, seen[part])

    ayse = Caller(world, seen["friends"]["tokens"][0])
    states = {each["user"]["username"]: each["state"] for each in entries(ayse).values()}
    assert states == {"can": "friend", "stranger": "incoming"}
    challenged = Returning(world, seen["challenge"]["token"])
    [chair] = challenged.connect()["challenges"]
    assert keeps(chair, seen["challenge"]["chair"])
    assert sit(challenged, chair).summary()["game"] == "chess"


def test_a_stored_offer_of_a_takeback_can_be_accepted(reopen, name):
    world, seen = reopen(name)
    table = take_seats_again(world, seen["terms"]["takeback"])
    assert table.mover() is table.players[1]
    table.act(table.players[1], {"type": "accept_takeback"}).ok()
    assert table.view()["game_view"]["fen"].split()[1::4] == ["w", "2"]


def test_a_stored_swiss_plays_to_its_end(reopen, name):
    world, seen = reopen(name)
    stored = seen["tournaments"]
    hall = Hall(stored["table"]["guild"], stored["table"]["channel"])
    hall.owner = Caller(world, stored["organiser"])
    swiss, table = Evening(hall, id_=stored["swiss"]), Table(hall, stored["table"]["slot"])
    swiss.people = {id_: Returning(world, token) for id_, token in stored["entrants"].items()}
    for person in swiss.people.values():
        person.connect()
    for position, id_ in stored["table"]["players"].items():
        table.players[position] = swiss.people[id_]
        swiss.people[id_].join_voice(hall)

    table.move()
    table.act(table.mover(), {"type": "resign"}).ok()
    world.advance(1)
    swiss.play_round()
    assert swiss.read()["status"] == "finished"
    assert sum(swiss.points().values()) == 4


def test_stored_cards_passkeys_and_identities_sign_in(reopen, name):
    with running_provider() as provider:
        old = sections_of(name)["oidc"]["providers"]["club"]["issuer"]
        world, seen = reopen(name, moved={old: provider.issuer})
        stored = seen["ways_in"]
        provider.steer(now=world.clock.now())
        by_identity = world.stranger.post("/auth/oidc/login", ticket(world, "holder")).ok()
    assert by_identity["user_id"] == stored["holder"]
    assert held_passkey(world).sign_in(world).ok()["user_id"] == stored["holder"]
    assert use(world, {"token": stored["link"]}).ok()["user_id"] == stored["listed"]

    [waiting] = world.admin.get("/admin/join-requests").ok()["requests"]
    assert waiting["about"] == "Komşu"
    world.admin.post(f"/admin/join-requests/{seen['newcomer']}/admit").ok()


def test_a_stored_subscription_gets_pushes_under_the_stored_key(
    reopen, name, tmp_path, monkeypatch
):
    with closing(PushService(tmp_path)) as service:
        monkeypatch.setenv("SSL_CERT_FILE", service.env["SSL_CERT_FILE"])
        hold_subscription(service)
        [old] = sections_of(name)["notifications"]["push_hosts"]
        world, seen = reopen(name, moved={old: service.host})
        until = timestamp(world.clock.now() + 3_600_000)
        world.admin.put("/admin/announcement", {"text": "Yeni", "until": until}).ok()
        world.advance(2)
    [answers] = seen["notifications"]["answers"].values()
    [push] = service.pushes
    assert "Yeni" in push["text"]
    assert push["vapid_key"] == answers["/notifications/options"]["vapid_key"]
