from hashlib import sha256
from random import Random

import pytest

from oyunhane.kernel import RuleViolation
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.tavla.game import Tavla
from tests.plugins.tavla.playing import legal, move
from tests.support.vectors import vectors

VECTORS = vectors("tavla")
PLAYABLE = [vector for vector in VECTORS if vector["count"]]
POSITIONS = {"white": 1, "black": 3}


def table_of(vector):
    keys = ("points", "bar", "off", "turn", "dice")
    return Sandbox(Tavla, arrange={key: vector[key] for key in keys})


def written(points, bar, off):
    counts = (points, (bar["white"], bar["black"]), (off["white"], off["black"]))
    return "|".join(",".join(map(str, part)) for part in counts)


def board_after(vector, action):
    """Worked out here, so that the listing is not checked by the code that made it."""
    points, bar, off = list(vector["points"]), dict(vector["bar"]), dict(vector["off"])
    side = vector["turn"]
    other, sign = ("black", 1) if side == "white" else ("white", -1)
    for step in action["moves"]:
        if step["from"] == "bar":
            bar[side] -= 1
        else:
            points[step["from"] - 1] -= sign
        if step["to"] == "off":
            off[side] += 1
        elif points[step["to"] - 1] == -sign:
            points[step["to"] - 1] = sign
            bar[other] += 1
        else:
            points[step["to"] - 1] += sign
    return written(points, bar, off)


def board_of(table):
    view = table.view(None)
    return written(view["points"], view["bar"], view["off"])


def test_one_play_is_listed_for_each_board_a_turn_can_leave():
    for vector in PLAYABLE:
        boards = sorted(board_after(vector, move(text)) for text in legal(table_of(vector)))
        assert len(boards) == vector["count"], vector
        if "boards" in vector:
            assert boards == sorted(vector["boards"]), vector
        else:
            assert sha256("\n".join(boards).encode()).hexdigest() == vector["sha256"], vector


def test_steps_are_listed_farthest_from_home_first():
    for vector in PLAYABLE:
        sign = -1 if vector["turn"] == "white" else 1
        for action in table_of(vector).actions(POSITIONS[vector["turn"]]):
            origins = [-25 if s["from"] == "bar" else sign * s["from"] for s in action["moves"]]
            assert origins == sorted(origins), vector


def test_a_listed_play_is_accepted_in_any_order():
    rng = Random(0)
    for vector in PLAYABLE:
        table = table_of(vector)
        action = move(rng.choice(legal(table)))
        expected = board_after(vector, action)
        rng.shuffle(action["moves"])
        table.act(POSITIONS[vector["turn"]], action)
        assert board_of(table) == expected, vector


def test_a_play_cut_short_is_accepted_only_if_it_leaves_a_legal_board():
    rng = Random(0)
    for vector in PLAYABLE:
        table = table_of(vector)
        action = move(rng.choice(legal(table)))
        action["moves"].pop()
        if not action["moves"] or "boards" not in vector:
            continue
        if board_after(vector, action) in vector["boards"]:
            table.act(POSITIONS[vector["turn"]], action)
        else:
            with pytest.raises(RuleViolation, match="illegal_move"):
                table.act(POSITIONS[vector["turn"]], action)


def test_a_roll_with_no_play_passes():
    for vector in VECTORS:
        if not vector["count"]:
            table = table_of(vector)
            view = table.view(None)
            assert (view["turn"], view["dice"]) != (POSITIONS[vector["turn"]], vector["dice"])
            assert board_of(table) == written(vector["points"], vector["bar"], vector["off"])
