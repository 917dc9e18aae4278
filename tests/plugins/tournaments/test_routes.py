"""Who may do what, bad requests, and what becomes of names."""

import csv
from datetime import datetime
from io import StringIO

import chess.pgn
import pytest
from gacrux.trf2json import trf2json

from oyunhane.plugins.tournaments.rules import next_start
from tests.plugins.lobby.club import Club, appoint
from tests.plugins.tournaments.evening import CHESS, OKEY, PAIRS, Evening, make
from tests.support.work import work_of

NAME = '=1+1,"<b>\\'


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ({"name": " "}, "name"),
        ({"format": "rotation"}, "format"),
        ({"format": "rotation", "table": PAIRS}, "format"),
        ({"format": "swiss", "table": OKEY}, "format"),
        ({"format": "swiss", "max_entrants": 257}, "max_entrants"),
        ({"table": {**CHESS, "game": "go"}}, "table.game"),
        ({"table": {**CHESS, "first": 1}}, "table.first"),
        ({"table": OKEY, "best_of": 3}, "best_of"),
        ({"minutes": 30}, "minutes"),
        ({"repeat": "weekly"}, "repeat"),
        ({"starts_at": "2001-01-01T20:00:00Z"}, "starts_at"),
        ({"starts_at": "0001-01-01T00:00:00+03:00"}, "starts_at"),
    ],
)
def test_a_bad_request_names_the_key(room, body, key):
    response = make(room, **body)
    assert (response.status, response.json["errors"][0]["path"]) == (400, key)


def test_a_guilds_tournament_is_for_its_members_and_run_by_its_managers(world, room):
    evening, member, stranger = Evening(room), room.member(), world.person()
    assert stranger.get(evening.path).status == 404
    assert stranger.get("/tournaments").ok()["tournaments"] == []
    assert world.stranger.get(f"{evening.path}/public").status == 404
    assert member.post(f"{evening.path}/start").status == 403
    assert room.owner.post(f"{evening.path}/start").json["reason"] == "tournament_too_few"
    assert room.owner.put(f"{evening.path}/entrants/{member.id}").status == 403
    assert make(room, guild_id=None).status == 403
    appoint(Club(world), "moderator", room.owner)
    room.owner.put(f"{evening.path}/entrants/{member.id}").ok(204)
    assert stranger.get(f"/tournaments/{make(room, guild_id=None).ok(201)['id']}").status == 200


def test_the_limits_and_the_pages_of_the_list(room):
    evening = Evening(room, 2, max_entrants=2)
    assert room.member().put(f"{evening.path}/entrants/@me").json["reason"] == "tournament_full"
    for _ in range(19):
        make(room).ok(201)
    assert make(room).status == 400
    page = room.owner.get("/tournaments?limit=19").ok()
    rest = room.owner.get(f"/tournaments?before={page['next']}").ok()
    assert ([each["id"] for each in rest["tournaments"]], rest["next"]) == ([evening.id], None)


def test_edits_that_come_too_late_are_refused(room):
    evening = Evening(room, 2)
    assert room.owner.patch(evening.path, {"public": True}).json["errors"][0]["path"] == "public"
    room.owner.patch(evening.path, {"format": "round_robin"}).ok()
    evening.start()
    assert room.owner.patch(evening.path, {"format": "swiss"}).status == 400
    assert room.owner.patch(evening.path, {"name": "Pazar"}).ok()["name"] == "Pazar"


def test_the_etag_holds_until_something_changes(world, room):
    evening = Evening(room, 2).start()
    headers = {"Authorization": room.owner.credential}
    headers["If-None-Match"] = room.owner.get(evening.path).headers["etag"]
    world.advance(3)
    assert world.request("GET", f"/v1{evening.path}", None, headers).status == 304
    evening.play_round()
    assert world.request("GET", f"/v1{evening.path}", None, headers).status == 200


def test_the_public_link_leaves_the_young_and_the_hidden_unnamed(world, room):
    evening = Evening(room, public=True, name=NAME)
    year = datetime.fromtimestamp(world.clock.now() / 1000).year
    evening.enter(room.member("ayse"))
    evening.enter(room.member("young", date_of_birth=f"{year - 15}-01-01"))
    hidden = evening.enter(room.member("hidden"))
    evening.start()
    assert len(world.stranger.get(f"{evening.path}/public").ok()["names"]) == 2
    hidden.patch("/users/@me/settings", {"table_game_leaderboard_hidden": True}).ok()
    public = world.stranger.get(f"{evening.path}/public")
    assert list(public.ok()["names"].values()) == ["ayse"]
    assert not any(user_id in public.body.decode() for user_id in evening.people)
    card = world.request("GET", evening.path).body.decode()
    assert 'og:title" content="=1+1,&quot;&lt;b&gt;' in card


def test_names_stay_text_in_each_file_and_go_with_their_account(room):
    evening = Evening(room, 1, format="swiss")
    ayse = evening.enter(room.member(global_name=NAME))
    evening.start().play_round()

    def text(name):
        return room.owner.get(f"{evening.path}/{name}").body.decode()

    assert f"'{NAME}" in [row[1] for row in csv.reader(StringIO(text("standings.csv")))]
    headers = chess.pgn.read_game(StringIO(text("games"))).headers
    assert any("<b>" in headers[colour] for colour in ("White", "Black"))
    report = trf2json()
    report.parse_file(text("report.trf"), verbose=0)
    assert report.get_status() == 0
    assert NAME in [player["fideName"] for player in report.chessjson["event"]["profiles"]]
    assert evening.id in ayse.get("/users/@me/export").body.decode()

    ayse.post("/users/@me/delete").ok()
    assert ayse.id in evening.points().keys() - evening.read()["names"].keys()
    assert not any("<b>" in text(name) for name in ("standings.csv", "games", "report.trf"))


@pytest.mark.parametrize(
    ("first", "repeat", "after", "expected"),
    [
        ("2027-03-26T20:00+01:00", "weekly", "2027-03-27T00:00Z", "2027-04-02T20:00+02:00"),
        ("2027-01-31T20:00+01:00", "monthly", "2027-02-01T00:00Z", "2027-02-28T20:00+01:00"),
        ("2027-01-31T20:00+01:00", "monthly", "2027-03-01T00:00Z", "2027-03-31T20:00+02:00"),
    ],
)
def test_a_repeat_keeps_the_time_on_the_wall(first, repeat, after, expected):
    first, after, expected = map(datetime.fromisoformat, (first, after, expected))
    assert next_start(first, repeat, "Europe/Berlin", after.timestamp() * 1000) == expected


@pytest.mark.parametrize("query", ["limit=2", "limit=2&status=canceled"])
def test_a_page_of_the_list_costs_the_same_however_many_were_held(world, room, query):
    work = []
    for count in (5, 60):
        for _ in range(count):
            room.owner.delete(f"/tournaments/{make(room).ok()['id']}").ok()
        work.append(work_of(world, lambda: room.owner.get(f"/tournaments?{query}").ok()))
    assert work[1] <= work[0] + 1
