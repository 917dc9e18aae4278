"""What `check_game` finds in a game's values."""

import random

import pytest

from oyunhane.kernel import Judgement, ValueScale, WithValues
from oyunhane.kernel.testing import CheckFailed, check_game
from tests.plugins.review.games import Heap, Nim, Take


def test_sound_values_pass():
    assert check_game(Nim, games=2).warning is None


@pytest.mark.parametrize(
    ("name", "faulty", "problem"),
    [
        (
            "value_scale",
            ValueScale(slight=1, mistake=3, blunder=2, decisive=4),
            "value_scale needs",
        ),
        ("state_of", lambda game, view: Heap(1), "other actions than the table does"),
        ("value", WithValues.value, r"defines value\(\) or judge\(\)"),
        ("value", lambda *asked: float("nan"), "must be finite"),
        ("value", lambda *asked: random.random(), "randomness from the `random` module"),
        ("judge", lambda *asked: Judgement(0, 1, Take(9)), "does not list"),
        ("judge", lambda *asked: Judgement(1, 0, Take(1)), "above the best one"),
        ("luck", lambda *asked: {2: 0.5}, "position that does not play"),
        ("__reduce__", None, "cannot go to the pool"),
    ],
)
def test_a_fault_in_the_values_is_caught(monkeypatch, name, faulty, problem):
    monkeypatch.setattr(Nim, name, faulty)
    with pytest.raises(CheckFailed, match=problem):
        check_game(Nim, games=2)
