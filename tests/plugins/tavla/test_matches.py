import pytest

from oyunhane.kernel import ApiError, RuleViolation
from tests.plugins.tavla.playing import play, table_with

READY = {"type": "ready"}
RESIGN_GAME = {"type": "resign_game"}
MARS = {"white": {3: 1}, "black": {24: 15}}
PLAIN = {"white": {3: 1}, "black": {24: 14}}


def won(points, position):
    return play(table_with([6, 1], **position, options={"points": points}), "3/off")


@pytest.mark.parametrize(("position", "points"), [(PLAIN, 1), (MARS, 2)])
def test_a_win_is_one_point_and_a_mars_two(position, points):
    match = won(5, position).view(None)["match"]
    assert (match["between"], match["totals"]) == (True, {"1": points, "3": 0})
    assert match["sheet"][0]["points"] == {"1": points, "3": 0}


def test_a_checker_left_in_the_winners_home_is_still_two_points():
    table = won(5, {"white": {3: 1}, "black": {1: 15}})
    assert table.view(None)["match"]["totals"] == {"1": 2, "3": 0}


@pytest.mark.parametrize(
    ("points", "position", "score"), [(1, PLAIN, 1), (1, MARS, 2), (2, MARS, 2)]
)
def test_the_first_to_reach_the_points_wins_the_match(points, position, score):
    scores = {"1": score, "3": 0}
    result = won(points, position).result
    assert result == {"kind": "win", "winners": [1], "reason": "match", "scores": scores}


def test_colours_stay_and_the_winner_starts_with_no_opening_roll():
    table = table_with([6, 1], {1: 15}, {22: 1}, turn="black", options={"points": 3})
    play(table, "22/off")
    table.act(1, READY)
    table.act(3, READY)
    view = table.view(3)
    assert (view["white"], view["turn"], view["opening"], view["last_moves"]) == (1, 3, None, [])
    assert view["match"]["hand"] == 2
    assert table.events[-1] == {"key": "roll", "position": 3, "values": {"dice": view["dice"]}}


def test_a_single_game_has_no_match_and_no_ready():
    table = table_with([6, 1])
    assert "match" not in table.view(None)
    with pytest.raises(RuleViolation, match="unsupported_action"):
        table.act(1, READY)


@pytest.mark.parametrize("points", [-1, 16, 2.5, "3", True])
def test_bad_points_are_refused_by_name(points):
    with pytest.raises(ApiError) as refused:
        table_with([6, 1], options={"points": points})
    assert "options.points" in repr(vars(refused.value))


@pytest.mark.parametrize(("loser", "winner", "points"), [(1, 3, 1), (3, 1, 2)])
def test_one_game_is_resigned_on_or_off_turn_and_is_never_a_mars(loser, winner, points):
    table = table_with([6, 1], **MARS, options={"points": 5})
    table.act(loser, RESIGN_GAME)
    assert table.view(None)["match"]["sheet"] == [
        {
            "points": {str(winner): points, str(loser): 0},
            "result": {"kind": "win", "winners": [winner], "reason": "resign"},
        }
    ]
    with pytest.raises(RuleViolation, match="wrong_phase"):
        table.act(loser, RESIGN_GAME)
    table.advance(15)
    assert table.view(None)["match"]["hand"] == 2


def test_a_resigned_game_can_end_the_match():
    table = table_with([6, 1], **MARS, options={"points": 2})
    table.act(3, RESIGN_GAME)
    assert (table.result["reason"], table.result["scores"]) == ("match", {"1": 2, "3": 0})


def test_a_single_game_has_no_resign_game():
    with pytest.raises(RuleViolation, match="unsupported_action"):
        table_with([6, 1]).act(1, RESIGN_GAME)
