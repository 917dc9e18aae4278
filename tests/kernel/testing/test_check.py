import cProfile
import os
import random
import secrets
from datetime import datetime
from itertools import count
from time import time

import pytest
from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import BankClock, Result, RuleViolation, Turn
from oyunhane.kernel.testing import CheckFailed, check_game
from tests.kernel.testing.games import Shed, Shedding, State

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
sound = Shedding()


def variant(**members):
    return type("Variant", (Shedding,), {"__module__": __name__, **members})


def failure(game, problem, **options):
    with pytest.raises(CheckFailed) as caught:
        check_game(game, **{"games": 4, **options})
    assert problem in caught.value.problem
    return caught.value


@pytest.fixture
def reproduce(monkeypatch):
    """Run the script in a failure's text, as its reader would, and return the table."""

    def run(game, failed):
        monkeypatch.setitem(globals(), "Variant", game)
        names = {}
        exec(str(failed).partition("To reproduce it:")[2], names)
        return names["table"]

    return run


def showing(extra):
    """A game whose view has one more field."""

    def view(self, state, viewer):
        return {**sound.view(state, viewer), "extra": extra(state, viewer)}

    return variant(view=view)


def doing(method, deed):
    """A game that does something else, with the same arguments, before one of its methods."""

    def spoiled(self, *arguments):
        deed(*arguments)
        return getattr(Shedding, method)(self, *arguments)

    return variant(**{method: spoiled})


def test_a_sound_game_passes():
    report = check_game(Shedding, games=3, settings={"cards": 2})
    assert (report.games, report.moves, report.warning) == (3, 12, None)


def test_a_bank_clock_that_ends_the_game_on_expiry_passes():
    assert check_game(variant(clock=BankClock(60, 300, 600)), games=2).moves == 12


def test_a_turn_of_several_positions_passes():
    def turn(self, state):
        most = max(map(len, state.hands.values()))
        return Turn(most, tuple(p for p, hand in state.hands.items() if len(hand) == most))

    assert check_game(variant(turn=turn), games=4).moves > 12


def test_a_turn_that_does_not_count_may_pass_only_by_expiring():
    game = variant(
        turn=lambda self, state: replace(sound.turn(state), counts=False, seconds=1.5),
        actions=lambda self, view: [],
        expire=lambda self, state, rng: sound.expire(state, rng),
    )
    assert check_game(game, games=2).moves == 12


def test_a_running_profiler_is_left_running():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        check_game(Shedding, games=1)
        afterwards()
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]


def test_playing_no_games_is_not_a_pass():
    with pytest.raises(ValueError, match="at least 1"):
        check_game(Shedding, games=0)


@pytest.mark.parametrize(
    ("extra", "viewer"),
    [
        (lambda state, viewer: state.hands[3], "position 1"),
        (lambda state, viewer: viewer.position or state.hands[1], "a spectator"),
        (lambda state, viewer: len(state.pile) == 4 and sum(state.hands[1]), "position 3"),
        (lambda state, viewer: viewer.ended and state.hands[3], "position 1"),
    ],
    ids=["to an opponent", "to a spectator", "late, as a sum", "after a forfeit"],
)
def test_a_leaked_hand_is_caught(extra, viewer):
    failure(showing(extra), f"the view of {viewer} leaks: after redeal(), view['extra'] went")


def test_a_leak_after_the_last_move_is_caught():
    game = showing(lambda state, viewer: len(state.pile) == 6 and list(state.hands))
    game.redeal = lambda self, state, position, rng: replace(
        state, hands=dict(reversed(state.hands.items()))
    )
    failure(game, "leaks")


def test_it_says_when_there_is_no_redeal():
    with pytest.warns(UserWarning, match="Could not check shedding for leaks: there is no redeal"):
        report = check_game(variant(redeal=lambda *_: None), games=1)
    assert "no redeal" in report.warning


def test_it_says_when_redeal_leaves_out_a_viewer():
    game = variant(
        redeal=lambda self, state, viewer, rng: viewer and sound.redeal(state, viewer, rng)
    )
    with pytest.warns(UserWarning, match="returned None for a spectator"):
        check_game(game, games=1)


def test_it_says_when_redeal_ignores_secrets():
    with pytest.warns(UserWarning, match="never changed anything for a spectator"):
        check_game(variant(redeal=lambda self, state, *_: state), games=1)


def test_views_may_differ_by_position_in_a_game_with_no_secrets():
    game = showing(lambda state, viewer: (state.hands, viewer.position))
    game.redeal = lambda self, state, *_: state
    assert check_game(game, games=3).warning is None


@pytest.mark.parametrize("method", ["apply", "view", "turn", "result", "expire", "redeal"])
def test_mutating_the_state_is_caught(method):
    game = doing(method, lambda state, *_: state.hands[1].reverse())
    failure(game, f"{method}() changed the state")


@pytest.mark.parametrize("method", ["actions", "bot"])
def test_mutating_the_view_is_caught(method):
    failure(doing(method, lambda view, *_: view.update(seen=True)), f"{method}() changed the view")


def test_mutating_the_state_before_a_refusal_is_caught():
    def penalise(state, position, action, rng):
        if action.card not in state.hands[position]:
            state.hands[position].append(99)

    failure(doing("apply", penalise), "apply() changed the state")


def test_a_refusal_that_is_remembered_outside_the_state_is_caught(reproduce):
    def apply(self, state, position, action, rng):
        self.scolded = self.scolded or action.card not in state.hands[position]
        return sound.apply(state, position, action, rng)

    def view(self, state, viewer):
        return {**sound.view(state, viewer), "scolded": self.scolded}

    game = variant(apply=apply, view=view, scolded=False)
    assert reproduce(game, failure(game, "changed after a refused action")).view(1)["scolded"]


@pytest.mark.parametrize("method", ["start", "apply", "view", "bot", "expire"])
@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (lambda: random.choice("ab"), "takes randomness from the `random` module"),
        (lambda: secrets.randbelow(2), "takes randomness from `secrets` or `os.urandom`"),
        (lambda: os.urandom(1), "takes randomness from `secrets` or `os.urandom`"),
        (lambda: time(), "reads the clock, with time.time()"),
        (lambda: datetime.now(), "reads the clock, with datetime.now()"),
    ],
    ids=["random", "secrets", "urandom", "time", "datetime"],
)
def test_global_randomness_and_the_wall_clock_are_caught(method, source, problem):
    failed = failure(doing(method, lambda *_: source()), problem)
    assert failed.problem.endswith(f"({__file__}:{source.__code__.co_firstlineno})")


def test_a_view_that_shows_the_time_is_not_taken_for_a_leak():
    failure(showing(lambda *_: time()), "view() reads the clock")


def test_a_generator_seeded_from_rng_is_allowed():
    game = variant(start=lambda self, rng: sound.start(random.Random(rng.random())))
    assert check_game(game, games=1).games == 1


def test_a_game_that_its_seed_does_not_replay_is_caught():
    deals = count()
    for source in (random.Random, lambda: random.Random(next(deals))):
        game = variant(start=lambda self, rng, source=source: sound.start(source()))
        failure(game, "the same seed and actions gave two different games")


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda state: replace(state, pile=[]), "storage: pile: [] comes back as ()"),
        (lambda state: replace(state, hands={1: ["ace"], 3: []}), "storage: Expected `int`"),
        (lambda state: replace(state, pile=(object(),)), "the state cannot be encoded"),
    ],
)
def test_a_state_that_does_not_survive_storage_is_caught(spoil, problem):
    game = variant(start=lambda self, rng: spoil(sound.start(rng)), redeal=lambda *_: None)
    failure(game, problem)


def test_play_that_needs_what_storage_drops_is_caught():
    class Noted(State, dict=True):
        pass

    def start(self, rng):
        state = Noted(sound.start(rng).hands)
        state.__dict__["note"] = "fresh"
        return state

    game = showing(lambda state, viewer: state.__dict__.get("note"))
    game.state_type, game.start, game.redeal = Noted, start, lambda *_: None
    failure(game, "play goes differently once the state has been stored")


def test_a_game_that_never_ends_is_caught(reproduce):
    class Counter(Struct, frozen=True):
        number: int

    game = variant(
        state_type=Counter,
        start=lambda self, rng: Counter(0),
        turn=lambda self, state: Turn(state.number, (1,)),
        apply=lambda self, state, *_: Counter(state.number + 1),
        result=lambda self, state: None,
        view=lambda self, state, viewer: {"game": self.kind, "hand": [state.number]},
        redeal=lambda self, state, *_: state,
    )
    table = reproduce(game, failure(game, "has not ended after 5000 moves"))
    assert (table.view(1)["hand"], table.result) == ([5000], None)


def test_a_listed_action_that_is_refused_is_caught_and_reproduced(reproduce):
    def actions(self, view):
        return [*sound.actions(view), *map(Shed, view["pile"][3:4])]

    game = variant(actions=actions)
    failed = failure(game, "an action that actions() listed was refused: not_in_hand", seed=8)
    assert isinstance(failed, AssertionError)
    assert str(failed).startswith("With seed 8, ")
    with pytest.raises(RuleViolation, match="not_in_hand"):
        reproduce(game, failed)


def test_a_script_repeats_bots_expiries_and_settings_exactly(reproduce):
    def last_view(state, viewer):
        if len(state.pile) == 20:
            raise LookupError(state.pile)

    game, scripts = doing("view", last_view), ""
    for seed in range(6):
        failed = failure(game, "view() raised LookupError", seed=seed, settings={"cards": 10})
        with pytest.raises(LookupError) as again:
            reproduce(game, failed)
        assert again.value.args == failed.__cause__.args
        scripts += failed.script
    assert all(call in scripts for call in ("table.act", "table.play_bot", "table.advance"))


def test_a_crash_on_a_stale_action_is_caught_and_reproduced(reproduce):
    game = doing(
        "apply", lambda state, position, action, rng: state.hands[position].index(action.card)
    )
    with pytest.raises(ValueError, match="not in list"):
        reproduce(game, failure(game, "apply() raised ValueError"))


@pytest.mark.parametrize(
    ("members", "problem"),
    [
        ({"actions": lambda *_: []}, "position 1 is on turn, and actions() lists nothing"),
        ({"expire": lambda self, state, rng: state}, "expire() did not move on"),
        ({"turn": lambda *_: Turn(0, (2,))}, "turn() gives the turn to (2,)"),
        ({"result": lambda *_: Result.win(2, reason="x")}, "winners who do not play"),
        (
            {"result": lambda *_: Result.win(1, reason="x", places={1: 1})},
            "a place to every position",
        ),
        (
            {"kind": "other", "view": lambda self, *given: sound.view(*given)},
            "must have `game` set to the kind",
        ),
        ({"supports": lambda *_: False}, "was refused: unsupported_action"),
    ],
)
def test_other_breaches_of_the_contract_are_named(members, problem):
    failure(variant(**members), problem)


@pytest.mark.parametrize("bad_budget", [0, Shedding.bot_budget])
def test_an_illegal_bot_move_is_caught_and_reproduced(reproduce, bad_budget):
    def bot(self, view, rng, budget):
        return Shed(99 if budget == bad_budget else view["hand"][0])

    game = variant(bot=bot)
    with pytest.raises(RuleViolation, match="not_in_hand"):
        reproduce(game, failure(game, "the action that bot() chose was refused"))


@pytest.mark.parametrize(
    "when",
    [
        lambda state, viewer: viewer.position is None,
        lambda state, viewer: len(state.pile) == 6,
        lambda state, viewer: viewer.ended and not state.pile,
    ],
    ids=["for a spectator", "at the end", "after a forfeit"],
)
def test_a_view_that_does_not_encode_is_caught_and_reproduced(reproduce, when):
    game = showing(lambda state, viewer: when(state, viewer) and object())
    with pytest.raises(TypeError, match="Encoding"):
        reproduce(game, failure(game, "cannot be encoded as JSON"))
