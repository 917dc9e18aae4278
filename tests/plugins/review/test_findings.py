"""What a review finds in each game."""

import pytest

from tests.plugins.review.games import (
    RESIGN,
    Finished,
    Nim,
    chess_game,
    chess_moves,
    notation,
    played,
)
from tests.support.engines import FAULTS, real_engine, scripted_engine


def marks(review):
    return [move.get("mark") for move in review["moves"]]


def careless_game(room, kind, moves, **terms):
    """Each player makes the last of the listed moves, which in tavla is the least likely."""
    table = room.play(kind, **terms)
    first = table.mover()
    for _ in range(moves):
        table.move(lambda actions: actions[-1])
    table.act(first, RESIGN).ok()
    return Finished(table, first)


def test_the_move_that_allows_mate_is_a_blunder_and_has_a_better_one(world):
    room = world.room()
    game = chess_game(room)
    review = game.reviewed(world)
    assert (review["status"], review["engine"], review["total"]) == ("done", False, 4)
    assert [notation(move) for move in review["moves"]] == ["f3", "e5", "g4", "Qh4#"]
    assert marks(review)[1:] == [None, "blunder", None]
    _, _, blunder, mate = review["moves"]
    assert (blunder["position"], blunder["value"], mate["value"]) == (game.position, -1000, 1000)
    frames = {frame["number"]: frame for frame in game.first.get(game.replay).ok()["frames"]}
    assert frames[blunder["frame"]]["game_view"]["last_move"] == "g2g4"
    better = [*chess_moves("f2f3 e7e5"), blunder["better"]["action"]]
    instead = played(room.play("chess"), better).reviewed(world)["moves"][-1]
    assert (notation(instead), instead["loss"]) == (notation(blunder["better"]), 0)


def test_repeating_a_won_position_for_the_third_time_is_a_blunder(world):
    won = "e2e4 e7e5 g1f3 d8h4 f3h4"
    review = chess_game(world.room(), won + " g8f6 h4f3 f6g8 f3h4" * 2).reviewed(world)
    assert (review["moves"][-1]["value"], marks(review)[-1]) == (0, "blunder")


def test_only_the_moves_that_stood_are_reviewed(world):
    table = world.room().play("chess", takebacks=True)
    game = Finished(table, table.mover())
    for action in chess_moves("f2f3 e7e5 g2g4"):
        table.act(table.mover(), action).ok()
    table.act(game.first, {"type": "offer_takeback"}).ok()
    table.act(game.second, {"type": "accept_takeback"}).ok()
    moves = played(table, chess_moves("e2e4")).reviewed(world)["moves"]
    assert [(move["frame"], notation(move)) for move in moves] == [
        (2, "f3"),
        (3, "e5"),
        (7, "e4"),
    ]


def test_a_draw_offer_is_a_frame_but_no_move(world):
    table = world.room().play("chess", draw_offers=True)
    first = table.mover()
    table.move()
    table.act(first, {"type": "offer_draw"}).ok()
    table.move()
    table.act(first, RESIGN).ok()
    assert [move["frame"] for move in Finished(table, first).reviewed(world)["moves"]] == [2, 4]


@pytest.mark.parametrize(
    ("kind", "moves"), [("dama", "a3-a4 a6-a5"), ("dama_normal", "e3-d4 h6-g5 g3-f4")]
)
def test_a_man_that_is_given_away_is_marked(world, kind, moves):
    table = world.room().play(kind)
    actions = [{"type": "dama_move", "path": move.split("-")} for move in moves.split()]
    *_, gift = played(table, actions).reviewed(world)["moves"]
    assert gift["mark"]
    assert gift["better"]["action"] != actions[-1]


def test_tavla_has_mistakes_and_the_luck_of_each_roll(world):
    review = careless_game(world.room(), "tavla", 10).reviewed(world)
    assert any(marks(review))
    luck = [move["luck"][str(move["position"])] for move in review["moves"]]
    assert min(luck) < 0 < max(luck)


def test_a_match_is_reviewed_through_all_its_hands(world):
    table = world.room().play("tavla", options={"points": 5})
    first, moves = table.mover(), 0
    while table.view()["game_view"]["match"]["hand"] == 1:
        moves += not table.view()["game_view"]["match"]["between"]
        table.move()
    table.move()
    table.act(first, RESIGN).ok()
    review = Finished(table, first).reviewed(world)
    assert (review["status"], len(review["moves"])) == ("done", moves + 1)
    assert review["moves"][-2]["value"] in (1, 2)
    assert abs(review["moves"][-1]["value"]) < 0.5


def test_a_strangers_game_needs_only_a_value(make_world, install_plugin):
    install_plugin("nim", games=lambda: [Nim])
    world = make_world({"plugins": {"enabled": ["nim", "replays", "review"]}})
    takes = [{"type": "take", "sticks": sticks} for sticks in (2, 1, 1, 2, 3, 1)]
    review = played(world.room().play("nim"), takes).reviewed(world)
    assert marks(review) == [None, None, "blunder", None, None, None]
    assert review["moves"][2]["better"] == {"action": takes[4], "event": None}
    assert [move["choice"] for move in review["moves"]] == [True] * 5 + [False]


def test_stockfish_makes_the_review_where_it_is_configured(make_world, config):
    world = make_world({**config, "bots": {"engines": {"chess": real_engine("chess")}}})
    review = chess_game(world.room()).reviewed(world)
    assert (review["status"], review["engine"], marks(review)[2]) == ("done", True, "blunder")


def test_gnubg_makes_the_review_where_it_is_configured(make_world, config):
    world = make_world({**config, "bots": {"engines": {"tavla": real_engine("tavla")}}})
    review = careless_game(world.room(), "tavla", 4).reviewed(world)
    assert (review["status"], review["engine"]) == ("done", True)
    assert any(marks(review))


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("chess", "dies while thinking"),
        ("tavla", "dies at once"),
        ("tavla", "plays an illegal move"),
    ],
)
def test_the_bot_makes_the_review_if_the_engine_fails(make_world, config, tmp_path, kind, fault):
    engine = scripted_engine(tmp_path, FAULTS[kind][fault])
    world = make_world({**config, "bots": {"engines": {kind: engine}}})
    review = careless_game(world.room(), kind, 2).reviewed(world)
    assert (review["status"], review["engine"], len(review["moves"])) == ("done", False, 2)
