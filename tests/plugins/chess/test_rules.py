from random import Random

import chess
import msgspec
import pytest

from oyunhane.kernel import ApiError, RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.chess.wire import Move
from tests.plugins.chess.playing import CASTLES_AND_PINS, move, play, table_at

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "7k/P7/8/8/8/8/7P/K7 w - - 0 1"
KNIGHTS_OUT_AND_BACK = "b1c3 b8c6 c3b1 c6b8"


def refusal(table, position, action):
    before = table.view(position)
    with pytest.raises(RuleViolation) as refused:
        table.act(position, action)
    assert table.view(position) == before
    return refused.value.reason


def draw(reason):
    return {"kind": "draw", "reason": reason}


def test_either_position_can_draw_white_and_white_starts():
    tables = [Sandbox("chess", seed) for seed in range(10)]
    assert {table.view(None)["white"] for table in tables} == {1, 3}
    assert all(table.turn == (table.view(None)["white"],) for table in tables)


def test_everyone_sees_the_same_board_and_only_the_mover_sees_legal_moves():
    table = table_at()
    table.advance(2)
    play(table, "e2e4")
    public = {
        "game": "chess",
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "white": 1,
        "clocks_ms": {"white": 598_000, "black": 600_000},
        "turn_started_at": "2026-01-01T00:00:02.000Z",
        "last_move": "e2e4",
        "legal_moves": None,
        "in_check": False,
    }
    assert table.view(None) == table.view(1) == public
    assert len(table.view(3)["legal_moves"]) == 20
    assert {**table.view(3), "legal_moves": None} == public
    assert table.actions(3) == [move(uci) for uci in table.view(3)["legal_moves"]]


@pytest.mark.parametrize("seed", range(12))
def test_random_games_agree_with_python_chess(seed):
    board, rng = chess.Board(CASTLES_AND_PINS if seed % 2 else chess.STARTING_FEN), Random(seed)
    table = table_at(board.fen())
    while table.result is None and board.ply() < 250:
        legal = [legal.uci() for legal in board.legal_moves]
        assert table.view(table.turn[0])["legal_moves"] == legal
        rare = [m.uci() for m in board.legal_moves if board.is_castling(m) or m.promotion]
        uci = rng.choice([m.uci() for m in board.generate_legal_ep()] or rare or legal)
        notation = board.san_and_push(chess.Move.from_uci(uci))
        view = play(table, uci).view(None)
        assert table.events[0]["values"]["notation"] == notation
        assert (view["fen"], view["in_check"]) == (board.fen(), board.is_check())
        over = board.is_game_over() or board.is_repetition() or board.is_fifty_moves()
        assert (table.result is not None) == over


@pytest.mark.parametrize(
    ("fen", "field"),
    [
        pytest.param("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "e3", id="capture is legal"),
        pytest.param("3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 1", "-", id="capturer is pinned"),
    ],
)
def test_the_en_passant_square_shows_only_when_the_capture_is_legal(fen, field):
    view = play(table_at(fen), "e2e4").view(3)
    assert view["fen"].split()[3] == field
    assert ("d4e3" in view["legal_moves"]) == (field == "e3")


def test_en_passant_takes_the_pawn_that_passed():
    table = play(table_at("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1"), "e2e4 d4e3")
    assert table.view(None)["fen"] == "4k3/8/8/8/8/4p3/8/4K3 w - - 0 2"


def test_castling_is_the_kings_two_square_move():
    table = table_at(CASTLES)
    assert refusal(table, 1, move("e1h1")) == refusal(table, 1, move("e1a1")) == "illegal_move"
    assert play(table, "e1g1 e8c8").view(None)["fen"] == "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2"


@pytest.mark.parametrize("piece", "qrbn")
def test_a_pawn_becomes_the_piece_named(piece):
    view = play(table_at(PROMOTES), f"a7a8{piece}").view(None)
    assert (view["fen"][0], view["last_move"]) == (piece.upper(), f"a7a8{piece}")


@pytest.mark.parametrize("uci", ["a7a8", "h2h3q", "h2h5", "a1a1", "h8h7", "d4d5"])
def test_illegal_moves_are_refused(uci):
    assert refusal(table_at(PROMOTES), 1, move(uci)) == "illegal_move"


def test_refusals_come_in_order():
    table = table_at()
    assert refusal(table, 3, {"type": "draw", "from": "pile"}) == "unsupported_action"
    assert refusal(table, 3, move("a1a8")) == "not_your_turn"
    table.act(3, {"type": "resign"})
    assert refusal(table, 1, move("e2e4")) == "game_over"


@pytest.mark.parametrize(
    "fields",
    [
        {"from": "e2"},
        {"from": "e9", "to": "e4"},
        {"from": "E2", "to": "e4"},
        {"from": "e2", "to": "e4\n"},
        {"from": "e2e4", "to": ""},
        {"from": 12, "to": 28},
        {"from": "e2", "to": "e4", "promotion": "k"},
    ],
)
def test_malformed_moves_are_schema_errors_even_off_turn(fields):
    with pytest.raises(ApiError):
        table_at().act(3, {"type": "move", **fields})


def test_checkmate_wins_and_clears_the_turn_fields():
    table = play(table_at(), "f2f3 e7e5 g2g4 d8h4")
    assert table.result == {"kind": "win", "winners": [3], "reason": "checkmate"}
    view = table.view(1)
    assert (view["in_check"], view["legal_moves"], view["turn_started_at"]) == (True, None, None)


@pytest.mark.parametrize(
    ("fen", "uci", "result"),
    [
        (
            "7k/8/6K1/8/8/8/8/R7 w - - 99 80",
            "a1a8",
            {"kind": "win", "winners": [1], "reason": "checkmate"},
        ),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", draw("fifty_move")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2", None),
        ("7k/8/6K1/8/8/8/P7/R7 w - - 99 80", "a2a3", None),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "f1f7", draw("stalemate")),
        ("7k/8/6K1/8/2n5/8/4B3/8 w - - 0 1", "e2c4", draw("stalemate")),
        ("7k/8/8/8/2n5/8/4B3/K7 w - - 0 1", "e2c4", draw("insufficient")),
        ("7k/8/8/8/2n5/8/4B3/K7 w - - 0 1", "e2f3", None),
    ],
)
def test_endings_are_tested_in_order(fen, uci, result):
    assert play(table_at(fen), uci).result == result


def test_the_start_position_counts_toward_threefold():
    table = play(table_at(), f"{KNIGHTS_OUT_AND_BACK} b1c3 b8c6 c3b1")
    assert table.result is None
    assert play(table, "c6b8").result == draw("threefold")


def test_threefold_outranks_fifty_moves():
    table = table_at(chess.STARTING_FEN.replace(" 0 1", " 92 60"))
    assert play(table, f"{KNIGHTS_OUT_AND_BACK} " * 2).result == draw("threefold")


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param(CASTLES, id="castling"),
        pytest.param("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", id="en passant"),
    ],
)
def test_a_position_with_other_rights_is_no_repetition(fen):
    assert play(table_at(fen), "e1e2 e8e7 e2e1 e7e8 " * 2).result is None


def test_repetitions_are_still_counted_after_storage():
    game, rng = Chess(), Random(0)
    state = game.start(rng)
    for uci in KNIGHTS_OUT_AND_BACK.split() * 2:
        stored = msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)
        assert stored == state
        state = game.apply(stored, game.turn(stored).positions[0], Move.from_uci(uci), rng)
    assert game.result(state).reason == "threefold"


def test_a_finished_arrangement_ends_the_table():
    assert table_at("R6k/8/6K1/8/8/8/8/8 b - - 0 1").result["reason"] == "checkmate"
    assert table_at("7k/8/8/8/8/8/8/K7 w - - 0 1").result == draw("insufficient")


def test_an_arrangement_drops_rights_that_its_pieces_rule_out():
    table = table_at("4k3/8/8/4P3/8/8/8/4K2R w KQkq d6 0 1")
    assert table.view(None)["fen"] == "4k3/8/8/4P3/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({}, "fen"),
        ({"fen": 1}, "str"),
        ({"fen": chess.STARTING_FEN, "turn": "white"}, "turn"),
        ({"fen": "8/8/8 w - - 0 1"}, "8 rows"),
        ({"fen": "8/8/8/8/8/8/8/K6R w - - 0 1"}, "no king"),
        ({"fen": "k7/8/8/8/8/8/8/K6P w - - 0 1"}, "pawn"),
        ({"fen": "k6R/8/8/8/8/8/8/K7 w - - 0 1"}, "in check"),
    ],
)
def test_a_malformed_arrangement_names_its_fault(written, cause):
    with pytest.raises(ValueError, match=cause):
        Sandbox("chess", arrange=written)


def test_the_game_keeps_the_contract():
    assert check_game("chess", games=2).warning is None
