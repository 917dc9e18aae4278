"""Who gets a review and when, and how long it is kept."""

import pytest

from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.review.models import SCHEMA
from tests.plugins.review.games import RESIGN, Finished, chess_game, played

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 e2e4 e7e5"


def stored_rows(world):
    return sum(model.select().count(world.host.database) for model in SCHEMA.models)


def refusal(response):
    return response.status, response.json["code"]


def test_a_review_shows_its_progress_and_is_then_kept(world, monkeypatch):
    game = chess_game(world.room())
    assert game.read()["status"] == "unasked"
    assert (game.ask()["status"], game.read()["total"]) == ("running", 4)
    counts = set()
    while (review := game.read())["status"] == "running":
        counts.add(len(review["moves"]))
        world.advance(0.01)
    assert counts == {0, 1, 2, 3}
    monkeypatch.setattr(Chess, "judge", None)
    world.restart()
    assert game.second.post(game.path).ok() == game.second.get(game.path).ok() == review


def test_a_restart_costs_a_review_none_of_its_moves(world, monkeypatch):
    room, judged, judge = world.room(), [], Chess.judge
    whole = chess_game(room, SHUFFLE).reviewed(world)
    game = chess_game(room, SHUFFLE)
    game.ask()
    while len(game.read()["moves"]) < 3:
        world.advance(0.01)
    world.restart()
    monkeypatch.setattr(Chess, "judge", lambda *asked: judged.append(1) or judge(*asked))
    world.advance(25)
    assert [move["loss"] for move in game.read()["moves"]] == [m["loss"] for m in whole["moves"]]
    assert len(judged) == 3


def test_a_running_game_has_no_review(world):
    table = world.room().play("chess")
    table.move()
    game = Finished(table, table.mover())
    for response in (game.first.post(game.path), game.first.get(game.path)):
        assert refusal(response) == (404, "UNKNOWN_REPLAY")


def test_a_review_is_for_those_who_may_see_the_replay(world):
    room = world.room()
    game, outsider = chess_game(room), world.person()
    assert refusal(outsider.post(game.path)) == (404, "UNKNOWN_REPLAY")
    review = game.reviewed(world)
    assert refusal(outsider.get(game.path)) == (404, "UNKNOWN_REPLAY")
    assert room.member().get(game.path).ok() == review


def test_a_game_with_hidden_tiles_has_no_review(world):
    table = world.room().play("okey")
    game_id, [player, *_] = table.view()["game_id"], table.players.values()
    table.leave(player).ok()
    refused = player.post(f"/table-games/replays/{game_id}/review")
    assert refusal(refused) == (404, "REVIEW_UNAVAILABLE")


def test_a_game_with_no_moves_has_an_empty_review(world):
    review = played(world.room().play("chess"), []).ask()
    assert (review["status"], review["moves"]) == ("done", [])


@pytest.mark.parametrize(
    "changed", [{"bots": {"processes": 0}}, {"plugins": {"disabled": ["bots"]}}]
)
def test_with_no_pool_a_review_can_be_read_but_not_begun(world, changed):
    room = world.room()
    old, new = chess_game(room), chess_game(room)
    review = old.reviewed(world)
    world.restart(config=changed)
    assert old.ask() == review
    assert refusal(new.first.post(new.path)) == (403, "FEATURE_TEMPORARILY_DISABLED")


def test_an_account_may_begin_twenty_reviews_an_hour(world):
    room, games = world.room(), []
    people = [room.enter(), room.enter()]
    for _ in range(23):
        table = room.play("chess", people)
        table.act(people[0], RESIGN).ok()
        games.append(Finished(table, people[0]))
    world.restart(config={"limits": {"scale": 1}})
    statuses = []
    for game in [*games[:21], games[0]]:
        statuses.append(game.first.post(game.path).status)
        world.advance(6)
    assert statuses == [200] * 20 + [429, 200]


def test_more_reviews_than_a_node_works_on_at_once_all_finish(world):
    room = world.room()
    games = [chess_game(room, "e2e4 e7e5") for _ in range(6)]
    for game in games:
        game.ask()
    world.advance(1)
    assert [game.read()["status"] for game in games] == ["done"] * 6


@pytest.mark.parametrize("method", ["judge", "state_of"])
def test_a_review_that_fails_says_so_and_can_be_asked_for_again(world, monkeypatch, method):
    game = chess_game(world.room())
    with monkeypatch.context() as broken:
        broken.setattr(Chess, method, None)
        assert game.reviewed(world)["status"] == "failed"
    assert game.reviewed(world)["status"] == "done"


@pytest.mark.parametrize("seconds", [0.02, 1])
def test_a_deleted_account_leaves_no_review(world, seconds):
    game = chess_game(world.room())
    game.ask()
    world.advance(seconds)
    game.second.post("/users/@me/delete").ok()
    world.advance(10)
    assert stored_rows(world) == 0
    assert game.reviewed(world)["status"] == "done"
    assert world.host.service("review").agreement(game.second.id, "chess").games == 0


def test_a_review_goes_with_its_game(make_world, config):
    world = make_world({**config, "tables": {"history_days": 1}})
    room = world.room()
    chess_game(room).reviewed(world)
    rows = stored_rows(world)
    world.serve_idly(50_000)
    newer = chess_game(room)
    review = newer.reviewed(world)
    world.serve_idly(50_000)
    world.advance(61)
    assert (stored_rows(world), newer.read()) == (rows, review)


def test_agreement_adds_up_an_accounts_real_choices(world):
    room, agreement = world.room(), world.host.service("review").agreement
    people = [room.enter(), room.enter()]
    games = [chess_game(room, people=people), chess_game(room, "e2e4 f7f6 d1h5 g7g6", people)]
    chess_game(room, people=people)
    person, losses = people[0], []
    assert agreement(person.id, "chess").moves == 0
    for game in games:
        moves = game.reviewed(world)["moves"][game.first is not person :: 2]
        losses += [move["loss"] for move in moves if move["choice"]]
    assert [move["choice"] for move in games[1].read()["moves"]] == [True, True, True, False]
    found = agreement(person.id, "chess")
    assert (found.games, found.moves) == (2, len(losses))
    assert found.best_moves == sum(loss <= 20 for loss in losses)
    assert found.mean_loss == pytest.approx(sum(losses) / len(losses))
    assert agreement(person.id, "tavla").games == 0
    exported = person.get("/users/@me/export").ok()["plugins"]["review"]
    assert [each["game_id"] for each in exported] == [game.id for game in games]
