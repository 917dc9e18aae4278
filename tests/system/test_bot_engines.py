"""The master level, against the real engines and against programs that fail."""

from pathlib import Path

import pytest

from oyunhane.plugins.chess import levels
from oyunhane.plugins.tavla import gnubg
from tests.plugins.chess.playing import move, play, table_at
from tests.plugins.tavla.playing import table_with
from tests.support.engines import FAULTS, UCI, real_engine, scripted_engine
from tests.support.live import until


@pytest.fixture
def patient(monkeypatch):
    """A busy test machine must not look like an engine that hangs."""
    monkeypatch.setattr(levels, "ENGINE_ANSWERS_SECONDS", 60)
    monkeypatch.setattr(gnubg, "ANSWER_SECONDS", 60)


def test_stockfish_finds_a_mate_in_three(patient):
    table = table_at("r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1")
    assert table.play_bot(1, 20_000, level="master", engine=real_engine("chess")) == move("f6a6")


def test_stockfish_gives_up_a_fork_that_would_draw_a_won_game(patient):
    def best(table):
        return table.play_bot(1, 20_000, level="master", engine=real_engine("chess"))

    table = table_at("r3k3/p1N5/8/8/8/8/PP3PPP/5RK1 b - - 0 1")
    play(table, "e8d8 c7d5 d8e8 d5c7 e8d8 c7d5 d8e8")
    assert best(table_at(table.view(None)["fen"])) == move("d5c7")
    assert best(table) != move("d5c7")
    assert table.result is None


def test_stockfish_does_not_repeat_a_position_even_once_in_a_won_game(patient):
    table = play(table_at("r3k3/p1N5/8/8/8/8/PP3PPP/5RK1 b - - 0 1"), "e8d8 c7d5 d8e8")
    assert table.play_bot(1, 20_000, level="master", engine=real_engine("chess")) != move("d5c7")


def test_stockfish_repeats_a_position_to_save_a_lost_game(patient):
    table = table_at("6k1/q7/8/8/8/6N1/6PP/7K b - - 0 1")
    play(table, "g8h8 g3f1 h8g8 f1g3 g8h8 g3f1 h8g8")
    table.play_bot(1, 20_000, level="master", engine=real_engine("chess"))
    assert table.result == {"kind": "draw", "reason": "threefold"}


def test_an_engine_is_told_every_move_since_the_last_capture_or_pawn_move(patient, tmp_path):
    script = f"tee {tmp_path}/heard | {{ {UCI % 'echo bestmove b1c3'} }}"
    table = play(table_at(), "g1f3 e7e5")
    fen = table.view(None)["fen"]
    play(table, "f3g1 g8f6").play_bot(1, level="master", engine=scripted_engine(tmp_path, script))
    until(lambda: "\ngo " in (tmp_path / "heard").read_text())
    assert f"position fen {fen} moves f3g1 g8f6\n" in (tmp_path / "heard").read_text()


@pytest.mark.parametrize(
    ("dice", "checkers", "expected"),
    [
        ([3, 1], (), "8/5 6/5"),
        ([6, 6], (), "24/18 24/18 13/7 13/7"),
        ([6, 1], ({6: 1, 3: 1, 1: 1}, {19: 2, 20: 2}), "6/off 1/off"),
    ],
)
def test_gnubg_makes_the_known_best_play(patient, dice, checkers, expected):
    table = table_with(dice, *checkers)
    action = table.play_bot(1, level="master", engine=real_engine("tavla"))
    assert " ".join(f"{step['from']}/{step['to']}" for step in action["moves"]) == expected


def test_gnubg_enters_and_hits_for_black_in_a_match(patient):
    white, black = {24: 2, 13: 5, 8: 3, 6: 4, 5: 1}, {"bar": 1, 1: 1, 12: 5, 17: 3, 19: 5}
    table = table_with([3, 2], white, black, "black", options={"points": 3})
    table.play_bot(3, level="master", engine=real_engine("tavla"))
    assert table.view(None)["bar"] == {"white": 1, "black": 0}


@pytest.mark.parametrize(
    ("kind", "fault"), [(kind, fault) for kind in FAULTS for fault in FAULTS[kind]]
)
def test_an_engine_that_fails_costs_a_weaker_move_and_a_log_line(
    make_world, tmp_path, monkeypatch, caplog, kind, fault
):
    monkeypatch.setattr(levels, "ENGINE_THINKS_SECONDS", 0.01)
    monkeypatch.setattr(levels, "ENGINE_ANSWERS_SECONDS", 0.3)
    monkeypatch.setattr(gnubg, "ANSWER_SECONDS", 0.3)
    engine = scripted_engine(tmp_path, FAULTS[kind][fault])
    world = make_world({"plugins": {"enabled": [kind]}, "bots": {"engines": {kind: engine}}})
    room = world.room()
    table = room.table()
    table.open(room.owner, kind).ok()
    room.owner.put(f"{table.path}/bots/3", {"level": "master"}).ok()
    if table.legal(room.owner)["actions"]:
        table.move()
    world.advance(0.4)
    assert table.legal(room.owner)["actions"]
    assert "an engine failed, so a weaker bot moves" in caplog.text
    started = tmp_path / "engine.pid"
    pids = started.read_text().split() if started.exists() else []
    until(lambda: not any(Path("/proc", pid).exists() for pid in pids))
