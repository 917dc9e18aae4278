from random import Random

import msgspec
import pytest

from oyunhane.kernel import ApiError, RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.kits.draughts import state as rules
from tests.plugins.kits.draughts.boards import (
    GAMES,
    arranged,
    assert_illegal,
    board,
    listed,
    move,
    play,
)

pytestmark = pytest.mark.parametrize("kind", GAMES)


def opening(kind, **options):
    setup = {"board": GAMES[kind].variant.setup, "turn": "white"}
    return Sandbox(kind, arrange=setup, **options)


def refusal(table, position, action):
    with pytest.raises(RuleViolation) as refused:
        table.act(position, action)
    return refused.value.reason


def test_it_keeps_the_game_contract(kind):
    assert check_game(kind, games=2).warning is None


def test_white_is_drawn_by_lot_and_moves_first(kind):
    views = [Sandbox(GAMES[kind], seed).view(None) for seed in range(10)]
    assert {(view["white"], view["turn"]) for view in views} == {(1, 1), (3, 3)}


def test_everyone_sees_the_same_but_for_the_movers_legal_moves(kind):
    table = opening(kind)
    public = {
        "game": kind,
        "board": GAMES[kind].variant.setup,
        "white": 1,
        "turn": 1,
        "clocks_ms": {"white": 600_000, "black": 600_000},
        "turn_started_at": "2026-01-01T00:00:00.000Z",
        "last_move": None,
        "last_captured": [],
        "legal_moves": None,
    }
    assert table.view(None) == table.view(3) == public
    paths = ["-".join(action["path"]) for action in table.actions(1)]
    assert table.view(1) == {**public, "legal_moves": paths}


@pytest.mark.parametrize("seed", [0, 5])
def test_each_colour_is_charged_for_its_own_turns_with_no_increment(kind, seed):
    table = Sandbox(GAMES[kind], seed)
    for seconds in (7, 2):
        table.advance(seconds)
        play(table, listed(table)[0])
    table.advance(30)
    assert table.view(None)["clocks_ms"] == {"white": 593_000, "black": 598_000}
    assert table.view(None)["turn_started_at"] == "2026-01-01T00:00:09.000Z"


@pytest.mark.parametrize(("speed", "minutes"), [("fast", 3), ("normal", 10), ("slow", 30)])
def test_the_side_whose_clock_runs_out_loses_whatever_is_on_the_board(kind, speed, minutes):
    position = {"board": board("Ka1 Kc1 Ke1", "h6"), "turn": "white"}
    table = Sandbox(GAMES[kind], arrange=position, speed=speed)
    table.advance(60 * minutes - 0.001)
    assert table.result is None
    table.advance(0.001)
    assert table.result == {"kind": "win", "winners": [3], "reason": "timeout"}


@pytest.mark.parametrize(("loser", "winner"), [(1, 3), (3, 1)])
def test_either_player_may_resign_and_then_nobody_is_on_turn(kind, loser, winner):
    table = opening(kind)
    action = table.actions(1)[0]
    table.act(loser, {"type": "resign"})
    assert table.result == {"kind": "win", "winners": [winner], "reason": "resign"}
    view = table.view(1)
    assert (view["turn"], view["turn_started_at"], view["legal_moves"]) == (None, None, None)
    assert table.view(None) == view
    assert refusal(table, 1, action) == "game_over"


def test_refusals_name_their_reason(kind):
    table = opening(kind)
    assert refusal(table, 3, table.actions(1)[0]) == "not_your_turn"
    assert refusal(table, 1, {"type": "move", "from": "a3", "to": "a4"}) == "unsupported_action"


@pytest.mark.parametrize(
    "path", ["d4-e5", "d4-d5", "b6-a5", "b6-b5", "c3-c3", "c3-c5", "c3-e5", "c3-d5", "a3-b4-a5"]
)
def test_a_path_that_is_no_move_is_refused_and_changes_nothing(kind, path):
    assert_illegal(opening(kind), path)


@pytest.mark.parametrize(
    "path",
    [None, "a3-a4", ["a3"], ["a3"] * 18, ["a3", "a9"], ["A3", "a4"], ["a3", "a4\n"], ["a3", 4]],
)
def test_a_malformed_path_is_a_schema_error_even_off_turn(kind, path):
    with pytest.raises(ApiError, match=r"action\.path") as refused:
        opening(kind).act(3, {"type": "dama_move", "path": path})
    assert refused.value.code == "INVALID_FORM_BODY"


def test_seventeen_squares_pass_the_schema(kind):
    assert_illegal(opening(kind), "-".join(["a3"] * 17))


def test_views_and_refused_moves_do_not_search_again(kind, monkeypatch):
    table, searches, search = opening(kind), [], rules.legal_moves
    monkeypatch.setattr(rules, "legal_moves", lambda *given: searches.append(1) or search(*given))
    play(table, listed(table)[0])
    for viewer in (1, 3, None):
        table.view(viewer)
    assert refusal(table, 3, move("a1-h8")) == "illegal_move"
    assert len(searches) == 1


def test_every_state_of_a_game_survives_json(kind):
    game, rng = GAMES[kind](), Random(1)
    state = game.start(rng)
    while not game.result(state):
        action = game.action_type.listed(rng.choice(state.listed.split()))
        state = game.apply(state, state.mover, action, rng)
        assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state


@pytest.mark.parametrize(
    ("white", "black", "turn", "winner"),
    [("c3", "", "white", 1), ("c3", "", "black", 1), ("", "f6", "white", 3)],
)
def test_arranging_a_finished_position_ends_the_table(kind, white, black, turn, winner):
    table = arranged(kind, white, black, turn)
    assert table.result == {"kind": "win", "winners": [winner], "reason": "no_pieces"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": "w.b"}, "3 squares"),
        ({"board": "x" + "." * 63}, "'x' on a8"),
        ({"board": "." * 64}, "no pieces"),
        ({"board": board("b8", "f6")}, "man on b8"),
        ({"board": board("c3", "a1")}, "man on a1"),
        ({"board": ".W.W.W.WW.W.W.W." * 4}, "32 pieces"),
        ({"board": None}, "board"),
        ({"turn": "red"}, "turn"),
        ({"quiet_plies": -1}, "quiet_plies"),
        ({"fen": ""}, "unknown field `fen`"),
    ],
)
def test_arranging_a_malformed_position_names_the_cause(kind, change, cause):
    with pytest.raises(ValueError, match=cause):
        Sandbox(GAMES[kind], arrange={"board": board("c3", "f6"), "turn": "white", **change})
