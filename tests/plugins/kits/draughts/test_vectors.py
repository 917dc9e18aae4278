from copy import copy
from hashlib import sha256

import pytest

from oyunhane.plugins.kits.draughts.board import Position
from oyunhane.plugins.kits.draughts.moves import captured_squares
from tests.plugins.kits.draughts.boards import GAMES, at_vector, listed, play
from tests.plugins.kits.draughts.perft import perft, published
from tests.support.vectors import vectors

both = pytest.mark.parametrize("kind", GAMES)


def effect(table, path):
    table = copy(table)
    play(table, path)
    view = table.view(None)
    return view["last_move"][0], view["last_move"][-1], sorted(view["last_captured"]), view["board"]


def expected(entry):
    return entry["from"], entry["to"], entry["captured"], entry["after"]


@both
def test_each_distinct_move_is_listed_once_and_in_order(kind):
    for vector in vectors(kind):
        table = at_vector(kind, vector)
        if not vector["moves"]:
            winner = 3 if vector["turn"] == "white" else 1
            assert table.result == {"kind": "win", "winners": [winner], "reason": "blocked"}
            continue
        paths = listed(table)
        assert paths == sorted(paths)
        effects = sorted(effect(table, path) for path in paths)
        assert effects == sorted(map(expected, vector["moves"])), vector["board"]


@both
def test_the_routes_that_other_engines_chose_are_accepted(kind):
    for vector in vectors(kind):
        table = at_vector(kind, vector)
        for entry in vector["moves"]:
            assert effect(table, "-".join(entry["path"])) == expected(entry), vector["board"]


@both
def test_checking_leg_by_leg_passes_as_many_routes_as_other_engines_count(kind):
    variant = GAMES[kind].variant
    for vector in vectors(kind)[::2]:
        if "capture" not in vector["tags"] or len(vector["moves"][0]["captured"]) > 4:
            continue
        position = Position.read(vector["board"], vector["turn"] == "white")
        paths = [(square,) for square in range(64) if position.own >> square & 1]
        for _ in vector["moves"][0]["captured"]:
            longer = ((*path, square) for path in paths for square in range(64))
            paths = [path for path in longer if captured_squares(variant, position, path)]
        assert len(paths) == vector["routes"], vector["board"]


@pytest.mark.parametrize("vector", vectors("dama_stress"), ids=lambda vector: vector["count"])
def test_crowded_positions_lead_to_the_right_boards(vector):
    table = at_vector("dama", vector)
    effects = [effect(table, path) for path in listed(table)]
    assert len(effects) == vector["count"]
    assert {len(taken) for _, _, taken, _ in effects} == {vector["taken"]}
    boards = sorted({after for *_, after in effects})
    assert sha256("\n".join(boards).encode()).hexdigest() == vector["sha256"]


@both
def test_perft_agrees_to_depth_five(kind):
    assert [perft(kind, depth) for depth in range(1, 6)] == published(kind)[:5]
