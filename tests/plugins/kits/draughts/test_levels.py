from random import Random

import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.kits.draughts.search import search
from oyunhane.plugins.kits.search.deepening import WIN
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


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("budget", [1, 1000])
@pytest.mark.parametrize(
    ("kind", "white", "black", "there_and_back", "repeating"),
    [
        ("dama", "Ka2 Kb1 Kc1", "Kh8", "h8-h7 a2-a1 h7-h8", "a1-a2"),
        ("dama_normal", "Kb2 Kc1 Ke1", "Kb8", "b8-a7 b2-a1 a7-b8", "a1-b2"),
    ],
)
def test_no_level_repeats_a_position_in_a_won_game(
    level, budget, kind, white, black, there_and_back, repeating
):
    for seed in range(40):
        table = Sandbox(GAMES[kind], seed, {"board": board(white, black), "turn": "black"})
        play(table, there_and_back)
        assert table.play_bot(1, budget, level=level) != move(repeating)


def test_the_search_does_not_let_the_loser_draw_by_repetition():
    position = {"board": board("Kb2 Kc1 Ke1", "Kb8"), "turn": "white"}
    for seed in range(40):
        table = Sandbox(GAMES["dama_normal"], seed, position)
        play(table, "b2-a1 b8-a7 a1-b2 a7-b8 b2-c3 b8-c7")
        assert table.play_bot(1) != move("c3-b2")


@pytest.mark.parametrize(
    ("white", "black", "best", "least", "most"),
    [
        pytest.param("c3 f4 h4", "c5 g7", "c3-d4", WIN, WIN + 99, id="a win"),
        pytest.param("a1 c1 e1 g1 c3", "d4 b8 d8 h8", "c3-e5", 150, 350, id="a forced capture"),
    ],
)
def test_the_search_gives_a_score_and_the_best_move(white, black, best, least, most):
    game = GAMES["dama_normal"]()
    state = game.arrange({"board": board(white, black), "turn": "white"}, Random(0))
    score, found = search(game.variant, state, 300)
    assert found == best
    assert least <= score <= most
