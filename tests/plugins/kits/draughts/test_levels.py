from random import Random

import pytest

from oyunhane.kernel.testing import Sandbox
from tests.plugins.kits.draughts.boards import (
    GAMES,
    OVERFULL,
    arranged,
    at_vector,
    board,
    move,
    play,
)
from tests.support.vectors import vectors


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_plays_legally_in_every_kind_of_position(kind, level):
    for vector in Random(0).sample(vectors(kind), 40):
        table = at_vector(kind, vector)
        if table.turn:
            legal = table.actions(table.turn[0])
            assert table.play_bot(table.turn[0], 60, level=level) in legal


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_moves_among_more_captures_than_a_view_lists(level):
    table = Sandbox(GAMES["dama"], arrange={"board": OVERFULL, "turn": "white"})
    table.play_bot(1, level=level)
    assert table.view(None)["last_captured"]


def test_the_hard_bot_gives_two_men_to_take_the_last_two():
    assert arranged("dama_normal", "c3 f4 h4", "c5 g7").play_bot(1, level="hard") == move("c3-d4")


@pytest.mark.parametrize("kind", GAMES)
def test_the_hard_bot_on_a_small_budget_beats_the_easy_one_and_a_seed_replays_it(kind):
    def game():
        table, moves = Sandbox(GAMES[kind], seed=1), []
        while not table.result:
            [position] = table.turn
            moves.append(table.play_bot(position, 400, level="hard" if position == 1 else "easy"))
        assert table.result["winners"] == [1]
        return moves

    assert game() == game()


def test_the_hard_bot_repeats_a_position_to_save_a_lost_game():
    table = arranged("dama_normal", "Ka1", "Kb8 Kh2 a7 h6 a5")
    play(table, "a1-b2 h2-g1 b2-a1 g1-h2")
    assert table.play_bot(1, 1000, level="hard") == move("a1-b2")


def test_the_easy_bot_usually_sees_a_capture_coming_but_not_always():
    position = {"board": board("c3", "e5 h8"), "turn": "white"}
    tables = [Sandbox(GAMES["dama_normal"], seed, position) for seed in range(40)]
    assert 1 <= [table.play_bot(1, level="easy") for table in tables].count(move("c3-d4")) <= 12
