"""Downloading all of one's games, and the staff's list of everyone's."""

import io
import json
from zipfile import ZipFile

import chess.pgn
import pytest

from tests.plugins.replays.games import MINE, latest, listed, resigned

ALL = "/admin/table-game-replays"


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "okey", "tavla", "replays", "admin"]}}


def left_at_once(room, game, people):
    table = room.play(game, people, slot="T02")
    table.move()
    for person in people:
        table.leave(person)


def test_all_of_a_players_chess_is_one_pgn_from_a_real_server(live):
    room = live.room()
    people = [room.enter(), room.enter()]
    for moves in (1, 3):
        resigned(room, people, moves)
    resigned(room, moves=2)
    left_at_once(room, "tavla", people)
    file = people[0].get(f"{MINE}/export?game=chess")
    assert file.headers["content-disposition"] == 'attachment; filename="chess-games.pgn"'
    assert file.headers["content-type"] == "application/x-chess-pgn"
    text = io.StringIO(file.body.decode())
    games = iter(lambda: chess.pgn.read_game(text), None)
    assert [len(list(game.mainline_moves())) for game in games] == [3, 1]


def test_a_notation_of_one_game_to_a_file_comes_as_a_zip(room):
    people, expected = [room.enter(), room.enter()], {}
    for _ in range(2):
        left_at_once(room, "tavla", people)
        path = latest(people[0])
        expected[f"tavla-{path.split('/')[-1]}.mat"] = people[0].get(f"{path}/export").body
    with ZipFile(io.BytesIO(people[0].get(f"{MINE}/export?game=tavla").body)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == expected


def test_a_game_with_no_notation_comes_as_its_replay(room):
    people = [room.enter() for _ in range(4)]
    left_at_once(room, "okey", people)
    page = people[0].get(latest(people[0])).ok()
    with ZipFile(io.BytesIO(people[0].get(f"{MINE}/export?game=okey").body)) as archive:
        lines = archive.read(f"okey-{page['replay']['id']}.jsonl").splitlines()
    assert list(map(json.loads, lines)) == [page["replay"], *page["frames"]]


def test_a_download_needs_a_kind_that_was_played_and_is_limited(make_world, config):
    person = make_world({**config, "limits": {"scale": 1}}).person()
    assert person.get(f"{MINE}/export").fault == "game"
    statuses = [person.get(f"{MINE}/export?game=chess").status for _ in range(11)]
    assert (statuses[0], statuses[-1]) == (404, 429)


def test_admins_page_through_everyones_games_by_their_end(world, room):
    first_begun, ids = room.play("chess", slot="T02"), []
    for each in (room, world.room(), room):
        ids.insert(0, listed(resigned(each).players[1])[0]["id"])
    world.advance(1)
    ids.insert(0, first_begun.act(first_begun.players[1], {"type": "resign"}).ok()["game_id"])
    pages = [world.admin.get(f"{ALL}?limit=2{more}").ok() for more in ("", f"&before={ids[1]}")]
    assert [replay["id"] for page in pages for replay in page["replays"]] == ids
    assert world.admin.get(f"{ALL}?before=1").refusal == (404, "UNKNOWN_REPLAY")

    for role, status in (("moderator", 403), ("admin", 200)):
        world.admin.put(f"/admin/users/{room.owner.id}/role", {"role": role}).ok()
        assert room.owner.get(ALL).status == status
    assert room.owner.get(ALL).ok()["visible"] == [ids[0], ids[1], ids[3]]
    assert first_begun.players[1].get(ALL).status == 401
