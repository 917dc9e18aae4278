"""The values of tavla's plays and rolls."""

from random import Random

import pytest

from oyunhane.kernel import Effort, Event, timeless_view
from oyunhane.plugins.tavla.game import Tavla
from tests.support.engines import real_engine

GAME = Tavla()
WHITE, BLACK = 1, 3


def arranged(points, dice, **others):
    counts = [points.get(point, 0) for point in range(1, 25)]
    return GAME.arrange({"points": counts, "dice": dice, **others}, Random(0))


@pytest.fixture(params=["the bot", "gnubg"])
def effort(request):
    return Effort(GAME.value_budget, [real_engine("tavla")] if request.param == "gnubg" else ())


def judgements(state, effort):
    actions = GAME.actions(timeless_view(GAME, state, WHITE))
    return [GAME.judge(state, WHITE, action, effort) for action in actions]


@pytest.mark.parametrize(("borne_off", "points"), [(0, 2), (1, 1)])
def test_a_forced_last_play_is_worth_what_it_wins(effort, borne_off, points):
    state = arranged({1: 1, 19: borne_off - 15}, (2, 1), off={"white": 14, "black": borne_off})
    [judged] = judgements(state, effort)
    assert judged.value == judged.best_value == pytest.approx(points)


def test_leaving_a_checker_that_could_have_won_is_a_blunder(effort):
    state = arranged({5: 1, 1: 1, 24: -1}, (5, 1), off={"white": 13, "black": 14})
    best, worst = judgements(state, effort)
    assert best.value == worst.best_value == pytest.approx(1)
    assert worst.value < -0.5


def test_a_double_six_in_a_race_is_lucky_and_the_least_roll_is_not():
    race = {8: 5, 6: 5, 5: 5, 17: -5, 19: -5, 20: -5}
    best, worst = (GAME.luck(arranged(race, dice), [], Effort(400)) for dice in ((6, 6), (2, 1)))
    assert best[WHITE] > 0.2 > -0.05 > worst[WHITE]
    assert best[BLACK] == worst[BLACK] == 0


def test_failing_to_enter_is_bad_luck():
    points = {24: 2, 13: 3, 8: 3, 6: 4, 5: 3, 1: -1, 12: -5, 17: -3, 19: -5}
    state = arranged(points, (2, 1), bar={"white": 0, "black": 1})
    danced = Event("no_play", BLACK, {"dice": [6, 5]})
    assert GAME.luck(state, [danced], Effort(400))[BLACK] < -0.05
