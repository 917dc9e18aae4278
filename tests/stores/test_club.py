"""What releases since 0.2.0 store as well: tables with terms, and staff, halls and chat."""

from random import Random

import pytest

from oyunhane.kernel.testing.clients import Caller
from tests.plugins.admin.staff import SUSPENDED, log_in
from tests.plugins.chat.talking import say
from tests.plugins.lobby.club import Club, Hall, sit
from tests.stores.make_club import HELD_ADDRESS
from tests.stores.opening import STORES, Returning, keeps, take_seats_again

pytestmark = pytest.mark.parametrize("name", [name for name in STORES if name >= "release-0.2"])


def test_stored_matches_casual_tables_and_bots_play_on(reopen, name):
    (world, seen), rng = reopen(name), Random(0)
    tables = {kind: take_seats_again(world, stored) for kind, stored in seen["terms"].items()}

    offered = tables.pop("draw offer")
    agreed = offered.act(offered.players[3], {"type": "accept_draw"}).ok()
    assert agreed["summary"]["result"] == {"kind": "draw", "reason": "agreement"}

    match = tables["between hands"]
    sheet = match.view()["game_view"]["match"]["sheet"]
    for position in (2, 3, 4):
        dealt = match.act(match.players[position], {"type": "ready"}).ok()["game_view"]["match"]
    assert (dealt["hand"], dealt["between"], dealt["sheet"]) == (2, False, sheet)

    for _ in range(4):
        world.advance(1)  # For the bots.
        for table in tables.values():
            table.move(rng.choice)
    summaries = {kind: table.summary() for kind, table in tables.items()}
    assert {summary["status"] for summary in summaries.values()} == {"playing"}
    assert summaries["bot level"]["players"][1]["level"] == "easy"
    assert not summaries["paused"].get("paused")


def test_stored_staff_sanctions_halls_and_chat_hold(reopen, name):
    world, seen = reopen(name)
    tokens, hall = seen["club"]["tokens"], Hall(**seen["club"]["hall"])
    for token, answers in seen["club"]["answers"].items():
        for path, answer in answers.items():
            found = Caller(world, token).get(path).ok()
            if path == "/admin/audit":  # Making the rest of the store added newer entries.
                found["entries"] = found["entries"][-len(answer["entries"]) :]
            assert keeps(found, answer), path

    admin, no_show, muted = (Caller(world, tokens[who]) for who in ("admin", "no_show", "muted"))
    assert Club(world).hall().channel == hall.channel
    world.advance(1)
    assert admin.get("/admin/overview").ok()["days"][-1]["games"] == seen["games_finished"]
    assert no_show.get("/users/@me/export").ok()["plugins"]["lobby"]["no_shows"]["count"] == 1
    say(no_show, hall).ok()
    assert say(muted, hall).refusal[:2] == (403, "ACCOUNT_MUTED")
    assert Caller(world, tokens["suspended"]).get("/users/@me").refusal == SUSPENDED
    reset = {"token": tokens["reset_link"], "password": "a newer password"}
    world.stranger.post("/auth/reset-link", reset).ok()
    log_in(world, "forgetful", reset["password"]).ok()

    matched = [Returning(world, token) for token in seen["matched"]]
    tables = [sit(person, person.connect()["queue"]["match"]) for person in matched]
    assert tables[-1].summary()["status"] == "playing"

    world.address = HELD_ADDRESS
    refused = world.stranger.post("/auth/register", {"username": "again"})
    assert refused.refusal == (403, "REGISTRATION_HELD")
