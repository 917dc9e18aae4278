"""`check_game` with options, player counts, sides, elimination, matches and events."""

import enum
import random
from typing import Annotated, Literal

import pytest
from msgspec import Meta
from msgspec.structs import replace

from oyunhane.kernel import (
    BankClock,
    Event,
    Result,
    Standing,
    TableOptions,
    WithEvents,
    WithOptions,
    WithStanding,
    invalid,
)
from oyunhane.kernel.testing import CheckFailed, check_game
from tests.kernel.tables.able_toys import Knockout, Relay
from tests.kernel.testing.games import Shedding

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
SHORT = {"goal": 5}


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"


class Options(TableOptions, frozen=True):
    flag: bool = False
    size: Annotated[int, Meta(ge=1, le=9)] = 3
    mode: Literal["a", "b", "c"] = "a"
    colour: Colour = Colour.RED
    limit: Annotated[int, Meta(gt=4, lt=8)] | None = None
    word: Annotated[str, Meta(examples=["çay"])] = ""


class Optioned(WithOptions, Shedding):
    options_type = Options


class Telling(WithEvents, Shedding):
    def action_events(self, before, position, action, after):
        return [Event("shed", position, {"card": action.card})]


def variant(base, **members):
    return type("Variant", (base,), {"__module__": __name__, **members})


def failure(game, problem, **arguments):
    with pytest.raises(CheckFailed) as caught:
        check_game(game, **arguments)
    assert problem in caught.value.problem
    return caught.value


def telling(values):
    def action_events(self, before, position, action, after):
        return [Event("shed", position, {"extra": values(before, position, action, after)})]

    return variant(Telling, action_events=action_events)


def failing_when(base, condition):
    def start(self, rng):
        assert not condition(self)
        return base.start(self, rng)

    return variant(base, start=start)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("flag", True),
        *(("size", size) for size in (1, 4, 9)),
        *(("mode", mode) for mode in "bc"),
        ("colour", Colour.BLUE),
        *(("limit", limit) for limit in (5, 7)),
        ("word", "çay"),
    ],
)
def test_a_fault_under_one_value_of_an_option_is_found(name, value):
    game = failing_when(Optioned, lambda game: getattr(game.options, name) == value)
    assert f"{name!r}: {getattr(value, 'value', value)!r}" in failure(game, "start() raised").script


def test_options_are_tried_together_in_the_second_game():
    game = failing_when(Optioned, lambda game: game.options.flag and game.options.mode == "c")
    assert failure(game, "start() raised", games=2).seed == 1


def test_an_option_that_needs_another_is_tried_with_it():
    def check_options(self):
        if self.options.flag and self.options.mode != "c":
            raise invalid("options.flag", "This needs mode c")

    game = variant(Optioned, check_options=check_options)
    assert check_game(game, games=1).warning is None
    failure(failing_when(game, lambda game: game.options.flag), "start() raised")


def test_it_says_which_options_it_could_not_vary():
    class Free(TableOptions, frozen=True):
        motto: str = ""

    with pytest.warns(UserWarning, match="Could not check shedding with other values of motto"):
        check_game(variant(Optioned, options_type=Free), games=1)


@pytest.mark.parametrize("count", [3, 4, 5])
def test_a_fault_at_one_player_count_is_found(count):
    game = failing_when(Knockout, lambda game: len(game.positions) == count)
    assert f"players={count}" in failure(game, "start() raised").script


def test_options_and_a_count_that_are_given_are_the_only_ones_played():
    game = failing_when(Optioned, lambda game: game.options != Options(size=2))
    assert check_game(game, games=2, options={"size": 2}).setups == 1
    failure(Knockout, "the table was refused: players: Expected one of", players=9)


def test_turns_of_nobodys_and_players_who_go_out_pass():
    game = variant(Knockout, redeal=lambda self, state, *_: state)
    assert check_game(game, games=8).setups == 4


def test_a_match_stops_after_three_hands():
    report = check_game(Relay, games=1, options={"hands": 11, "goal": 5})
    assert 15 <= report.moves <= 15 + 2 * 4


def test_the_move_limit_of_a_match_is_for_each_hand(monkeypatch):
    monkeypatch.setattr("oyunhane.kernel.testing.checked_table.MAX_MOVES", 30)
    assert check_game(Relay, games=1, options={"hands": 3, "goal": 20}).moves > 60
    game = variant(Relay, next_hand=lambda self, previous, *_: replace(previous, total=-100))
    failure(game, "the hand has not ended after 30 moves", options={"hands": 3, "goal": 20})


@pytest.mark.parametrize(
    ("base", "method"),
    [
        *((Relay, method) for method in ("sides", "default_options", "check_options", "is_match")),
        *((Relay, method) for method in ("hand_points", "is_match_over", "starting_total")),
        *((Relay, method) for method in ("next_hand", "deal_events", "action_events")),
        *((Knockout, method) for method in ("out", "remove", "change_events")),
    ],
)
def test_each_method_of_an_ability_must_be_pure(base, method):
    def impure(self, *arguments):
        random.random()
        return getattr(base, method)(self, *arguments)

    settings = SHORT if base is Relay else None
    failure(variant(base, **{method: impure}), "from the `random` module", settings=settings)


@pytest.mark.parametrize(
    ("base", "members", "problem"),
    [
        (Relay, {"sides": lambda self: [(1, 3), (2,)]}, "sides() must have each of (1, 2, 3, 4)"),
        (
            Relay,
            {
                "sides": lambda self: [(1, 3), (2, 4)],
                "result": lambda *_: Result.win(1, reason="x"),
            },
            "the side (1, 3) wins together",
        ),
        (Knockout, {"remove": lambda self, state, *_: state}, "who went out"),
        (Knockout, {"out": lambda self, state: [2][state.number :]}, "out is for good"),
        (Telling, {"deal_events": lambda *_: ["dealt"]}, "'dealt', which is not an Event"),
        (Telling, {"deal_events": lambda *_: [Event("x", {"a": 1})]}, "a malformed event"),
        (Telling, {"deal_events": lambda *_: [Event("x", 2)]}, "a position that does not play"),
        (Telling, {"deal_events": lambda *_: [Event("x", 1, {"a": ...})]}, "cannot be encoded"),
        (
            Telling,
            {"deal_events": lambda self, state: [Event(str(state.hands[1].pop()))]},
            "changed",
        ),
    ],
)
def test_other_breaches_of_an_ability_are_named(base, members, problem):
    failure(variant(base, **members), problem)


def test_a_standing_that_leaves_someone_out_is_named():
    class Counted(WithStanding, Knockout):
        def standing(self, state):
            return Standing(0, {1: 0}, {1: 1})

    failure(Counted, "standing() must give each of")


@pytest.mark.parametrize(
    "values",
    [
        lambda before, position, action, after: action.card,
        lambda before, position, action, after: len(after.hands[position]),
        lambda before, position, _, after: [*{*before.hands[position]} - {*after.hands[position]}],
    ],
    ids=["the card played", "a count", "the card, found by comparing hands"],
)
def test_events_may_tell_what_a_move_uncovers(values):
    assert check_game(telling(values), games=10).warning is None


@pytest.mark.parametrize(
    "values",
    [
        lambda before, position, action, after: after.hands[position],
        lambda before, position, action, after: before.hands[position],
        lambda before, position, action, after: before.hands[4 - position],
        lambda before, position, action, after: len(after.pile) == 4 and after.hands[1][0] > 9,
    ],
    ids=["what is left", "what was held", "the other hand", "late, as one bit"],
)
def test_an_event_that_leaks_a_hand_is_caught(values):
    failed = failure(telling(values), "leak")
    assert "]['values']['extra'] went from" in failed.problem
    assert failed.script.endswith("table.events")


def test_an_event_that_leaks_the_deal_is_caught():
    game = variant(Telling, deal_events=lambda self, state: [Event("dealt", 1, {"a": state.hands})])
    failure(game, "deal_events() leaks", games=1)


def test_an_event_that_tells_a_card_played_face_down_is_caught():
    def view(self, state, viewer):
        return {**Shedding.view(self, state, viewer), "pile": len(state.pile)}

    failure(
        variant(Telling, view=view, clock=BankClock(60, 60, 60)),
        "the events leak a secret choice",
        games=1,
    )
