"""What `check_game` finds in a game's levels."""

import pytest

from oyunhane.kernel import BotLevel, WithBotLevels
from oyunhane.kernel.testing import CheckFailed, check_game
from tests.kernel.testing.games import Shed, Shedding


class Levelled(WithBotLevels, Shedding):
    bot_levels = {"hard": BotLevel(pooled=True, deals=2), "master": BotLevel(engine=True)}

    def choose(self, turn):
        assert turn.level == "hard"
        return next(iter(self.actions(turn.view)))


def test_sound_levels_pass_and_no_engine_is_asked_for():
    assert check_game(Levelled, games=2).warning is None


def test_a_level_that_chooses_an_illegal_action_is_caught():
    class Cheating(Levelled):
        def choose(self, turn):
            return Shed(-1)

    with pytest.raises(CheckFailed, match=r"(?s)choose\(\) chose was refused.*level='hard'"):
        check_game(Cheating, games=2)


def test_a_pooled_level_of_a_game_that_cannot_be_pickled_is_caught():
    class Attached(Levelled):
        def __init__(self, settings=None):
            super().__init__(settings)
            self.order = lambda card: card

    with pytest.raises(CheckFailed, match="hard cannot go to the pool"):
        check_game(Attached, games=2)
