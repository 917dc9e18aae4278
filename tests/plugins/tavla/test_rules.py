import pytest

from oyunhane.kernel import ApiError, RuleViolation
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.tavla.game import Tavla
from tests.plugins.tavla.playing import BLACK_START, WHITE_START, legal, move, play, table_with

START = [-2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2]


def refusal(table, text, position=1):
    before = table.view(position)
    with pytest.raises(RuleViolation) as refused:
        table.act(position, move(text))
    assert table.view(position) == before
    return refused.value.reason


def test_the_higher_opening_die_starts_with_fresh_dice():
    views = [Sandbox(Tavla, seed).view(None) for seed in range(40)]
    for view in views:
        white_die, black_die = view["opening"]
        assert white_die != black_die
        assert (view["turn"] == view["white"]) == (white_die > black_die)
        assert (view["points"], view["last_moves"]) == (START, [])
    assert {(view["white"], view["turn"]) for view in views} == {(1, 1), (1, 3), (3, 1), (3, 3)}
    assert any(view["dice"][0] == view["dice"][1] for view in views)


def test_the_opening_roll_shows_on_the_first_turn_only():
    table = Sandbox("tavla")
    assert play(table, legal(table)[0]).view(None)["opening"] is None


def test_everyone_sees_the_same_board_and_only_the_mover_sees_legal_moves():
    table = table_with([6, 5])
    public = {
        "game": "tavla",
        "white": 1,
        "points": START,
        "bar": {"white": 0, "black": 0},
        "off": {"white": 0, "black": 0},
        "turn": 1,
        "dice": [6, 5],
        "opening": None,
        "deadline_at": "2026-01-01T00:00:40.000Z",
        "last_moves": [],
        "legal_moves": None,
    }
    assert table.view(None) == table.view(3) == {**table.view(1), "legal_moves": None} == public
    assert table.actions(1) == [move(text) for text in legal(table)]


@pytest.mark.parametrize("text", ["24/18 18/13", "24/19 19/13", "19/13 24/19"])
def test_any_order_or_split_of_a_play_is_accepted(text):
    table = play(table_with([6, 5], {24: 1}, {1: 15}), text)
    assert table.view(None)["points"][12] == 1


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("24/13", id="merged"),
        pytest.param("24/18", id="a die left over"),
        pytest.param("24/18 24/18", id="a die used twice"),
        pytest.param("24/18 13/8 13/8", id="a step too many"),
        pytest.param("24/19 19/13", id="through a held point"),
        pytest.param("8/14 13/8", id="backward"),
        pytest.param("12/6 12/7", id="the other side's checkers"),
        pytest.param("bar/20 13/7", id="from an empty bar"),
        pytest.param("6/off 13/8", id="off before all are home"),
    ],
)
def test_illegal_plays_are_refused(text):
    assert refusal(table_with([6, 5]), text) == "illegal_move"


def test_only_the_player_on_turn_may_move():
    assert refusal(table_with([6, 5]), "1/7 7/12", position=3) == "not_your_turn"


@pytest.mark.parametrize("text", ["24/19 8/2", "8/2 24/19"])
def test_both_dice_must_be_played_when_some_order_allows_it(text):
    table = table_with([6, 5], {24: 1, 8: 1, 1: 13}, {18: 2, 13: 13})
    assert legal(table) == ["24/19 8/2"]
    assert refusal(table, "8/3") == "illegal_move"
    assert play(table, text).turn == (3,)


def test_the_larger_die_is_played_when_only_one_can_be():
    table = table_with([5, 6], {24: 1, 1: 14}, {13: 15})
    assert legal(table) == ["24/18"]
    assert refusal(table, "24/19") == "illegal_move"


def test_a_double_is_played_as_far_as_it_goes():
    assert legal(table_with([4, 4], {24: 1}, {1: 15})) == ["24/20 20/16 16/12 12/8"]
    assert legal(table_with([4, 4], {24: 1}, {12: 15})) == ["24/20 20/16"]


def test_the_bar_enters_first_at_each_sides_own_end():
    white = table_with([3, 1], {"bar": 1, 13: 14}, {24: 2, 2: 13})
    assert set(legal(white)) == {"bar/22 22/21", "bar/22 13/12"}
    assert refusal(white, "13/10 13/12") == "illegal_move"
    assert legal(table_with([3, 1], {13: 15}, {"bar": 2, 12: 13}, "black")) == ["bar/3 bar/1"]


def test_last_moves_are_in_a_playable_order_and_mark_the_step_that_hit():
    view = play(table_with([2, 2], {13: 2}, {11: 1, 1: 14}), "11/9 13/11 13/11 9/7").view(None)
    assert view["last_moves"] == [
        {"from": 13, "to": 11, "hit": True},
        {"from": 11, "to": 9, "hit": False},
        {"from": 13, "to": 11, "hit": False},
        {"from": 9, "to": 7, "hit": False},
    ]
    assert view["bar"] == {"white": 0, "black": 1}


def test_a_high_die_takes_off_only_the_farthest_checker():
    table = table_with([6, 5], {4: 1, 3: 1, 2: 1}, {24: 15})
    assert legal(table) == ["4/off 3/off"]
    assert refusal(table, "4/off 2/off") == "illegal_move"


def test_a_die_that_could_bear_off_may_be_played_inside_the_home():
    table = play(table_with([3, 2], {6: 2, 3: 1, 2: 1}, {24: 15}), "6/3 6/4")
    assert table.view(None)["off"]["white"] == 11


def test_one_step_stands_for_two_that_leave_the_same_board():
    table = play(table_with([6, 1], {6: 1, 5: 1}, {24: 15}), "6/off")
    assert table.view(None)["last_moves"] == [{"from": 6, "to": "off", "hit": False}]


@pytest.mark.parametrize("text", ["3/off", "3/2 2/off"])
def test_the_last_checker_goes_off_by_one_die_or_two(text):
    table = play(table_with([6, 1], {3: 1}, {24: 14}), text)
    assert table.result == {"kind": "win", "winners": [1], "reason": "bear_off"}
    view = table.view(3)
    assert [view[name] for name in ("turn", "dice", "deadline_at", "legal_moves")] == [None] * 4


def test_the_last_checker_must_hit_on_its_way_off():
    table = table_with([6, 1], {3: 1}, {2: 1, 24: 14})
    assert refusal(table, "3/off") == "illegal_move"
    assert play(table, "3/2 2/off").view(None)["bar"]["black"] == 1


def test_it_is_mars_when_the_loser_bore_off_none():
    table = play(table_with([2, 1], {6: 15}, {24: 1}, "black"), "24/off")
    assert table.result == {"kind": "win", "winners": [3], "reason": "bear_off", "finish": "mars"}


def test_a_resignation_is_never_mars():
    table = table_with([2, 1], {1: 1}, {19: 15})
    table.act(3, {"type": "resign"})
    assert table.result == {"kind": "win", "winners": [1], "reason": "resign"}
    assert table.view(1)["legal_moves"] is table.view(1)["turn"] is None


def test_tavla_is_never_ranked():
    assert not Tavla.rankable


@pytest.mark.parametrize(
    "moves",
    [
        [],
        move("13/12 " * 5)["moves"],
        move("off/6")["moves"],
        move("6/bar")["moves"],
        move("25/20")["moves"],
        move("6/0")["moves"],
        [{"from": "13", "to": 7}],
        [{"from": True, "to": "off"}],
        [{"from": 13}],
    ],
)
def test_malformed_moves_are_schema_errors(moves):
    with pytest.raises(ApiError):
        table_with([6, 5]).act(1, {"type": "tavla_move", "moves": moves})


def test_a_finished_arrangement_ends_the_table():
    assert table_with([2, 1], {}, BLACK_START).result["winners"] == [1]
    assert table_with([2, 1], WHITE_START, {}).result["winners"] == [3]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"points": START[1:]}, "points"),
        ({"bar": {"white": 1, "black": 0}}, "white has 16"),
        ({"off": {"white": -1, "black": 0}}, "off.white"),
        ({"points": [0] * 24, "off": {"white": 15, "black": 15}}, "only one side"),
        ({"turn": "red"}, "turn"),
        ({"dice": [7, 1]}, "dice"),
        ({"cube": 2}, "cube"),
    ],
)
def test_a_malformed_arrangement_names_its_fault(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Sandbox("tavla", arrange={"points": START, **changes})


def test_the_game_keeps_the_contract():
    assert check_game("tavla", games=2).warning is None
