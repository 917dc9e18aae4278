"""What the two okeys have in common, shown on both."""

from random import Random

import msgspec
import pytest

from oyunhane.kernel import ApiError, Viewer
from oyunhane.kernel.testing import Sandbox, check_game
from oyunhane.plugins.okey.game import Okey
from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import (
    INDICATOR,
    VIEWERS,
    discard,
    draw,
    pass_turns,
    refusal,
    tile,
    tiles,
)

RACK = "Y1 Y3 Y5 Y7 Y9 Y11 Y13 K2 K4 K6 K8 K10 K12 R1 R3"
SECONDS = {Okey: 30, Okey101: 45}


@pytest.fixture(params=[Okey, Okey101], ids=lambda game: game.kind)
def game(request):
    return request.param


def arranged(game, rack=RACK, **more):
    return Sandbox(game, arrange={"indicator": INDICATOR, "rack": tiles(rack), **more})


@pytest.mark.parametrize(
    ("game", "size", "pile", "phase"), [(Okey, 14, 48, "discard"), (Okey101, 21, 20, "play")]
)
def test_a_random_starter_is_dealt_one_tile_more_and_does_not_draw(game, size, pile, phase):
    starters = set()
    for seed in range(60):
        table = Sandbox(game, seed)
        view = table.view(None)
        starters.add(view["turn"])
        assert view["rack_counts"] == [size + (p == view["turn"]) for p in (1, 2, 3, 4)]
        assert (view["pile_count"], view["phase"], view["discards"]) == (pile, phase, [[]] * 4)
        assert view["indicator"] not in tiles("F F'")
        seen = {view["indicator"]}.union(*(table.view(p)["rack"] for p in (1, 2, 3, 4)))
        assert len(seen) == 106 - pile
    assert starters == {1, 2, 3, 4}


def test_views_differ_only_in_the_viewers_own_rack(game):
    table = arranged(game)
    assert table.view(1)["rack"] == tiles(RACK)
    for viewer in VIEWERS:
        assert table.view(viewer) | {"rack": None} == table.view(None)


def test_the_turn_goes_round_and_draws_join_the_end_of_the_rack(game):
    table = arranged(game, pile=tiles("R5 R6 R7 R8 R9"))
    table.act(1, discard("Y5"))
    pass_turns(table, 2, 3, 4)
    table.act(1, draw())
    view = table.view(1)
    assert view["discards"] == [tiles("Y5"), tiles("R5"), tiles("R6"), tiles("R7")]
    assert view["rack"] == tiles(RACK.replace("Y5", "") + " R8")
    assert (view["turn"], view["pile_count"]) == (1, 1)


def test_refusals_come_in_order(game):
    table = arranged(game, pile=tiles("R5 R6"))
    assert refusal(table, {"type": "resign"}, 2) == "unsupported_action"
    assert refusal(table, {"type": "move", "from": "e2", "to": "e4"}, 2) == "unsupported_action"
    assert refusal(table, discard("R6"), 2) == "not_your_turn"
    assert refusal(table, draw()) == "wrong_phase"
    assert refusal(table, discard("Y1'")) == "tile_not_in_rack"
    table.act(1, discard("Y1"))
    assert refusal(table, discard("R6"), 2) == "wrong_phase"
    pass_turns(table, 2, 3)
    assert refusal(table, {"type": "resign"}) == "game_over"


@pytest.mark.parametrize("token", ["t106", "t01", "t-1", "T1", "t1\n", "t١", "t", "", 1, None])
def test_a_bad_token_is_a_schema_error_even_off_turn(game, token):
    with pytest.raises(ApiError, match=r"action\.tile"):
        arranged(game).act(2, {"type": "discard", "tile": token})


@pytest.mark.parametrize(
    ("game", "speed", "deadline"),
    [
        (Okey, "fast", "00:15"),
        (Okey, "normal", "00:30"),
        (Okey, "slow", "01:00"),
        (Okey101, "fast", "00:25"),
        (Okey101, "normal", "00:45"),
        (Okey101, "slow", "01:30"),
    ],
)
def test_each_speed_has_its_turn_time(game, speed, deadline):
    view = Sandbox(game, speed=speed).view(None)
    assert view["deadline_at"] == f"2026-01-01T00:{deadline}.000Z"


def test_a_draw_and_its_discard_share_one_deadline(game):
    table = arranged(game)
    table.act(1, discard("Y1"))
    deadline = table.view(2)["deadline_at"]
    table.advance(10)
    table.act(2, draw())
    assert table.view(2)["deadline_at"] == deadline


def test_an_expired_turn_draws_if_it_must_and_throws_the_newest_tile(game):
    table = arranged(game, pile=tiles("R9 R10"))
    table.advance(2 * SECONDS[game])
    view = table.view(None)
    assert view["discards"] == [tiles("R3"), tiles("R9"), [], []]
    assert (view["turn"], view["phase"], view["pile_count"]) == (3, "draw", 1)


@pytest.mark.parametrize(("newest", "thrown"), [("J J'", "K12"), ("F J", "F"), ("J B5'", "B5'")])
def test_an_expired_turn_keeps_jokers_and_nothing_else(game, newest, thrown):
    table = arranged(game, RACK.replace("R1 R3", newest))
    table.advance(SECONDS[game])
    assert table.view(None)["discards"][0] == [tile(thrown)]


def test_a_second_expiry_in_a_row_forfeits_without_playing_the_turn(game):
    table = arranged(game)
    table.advance(5 * SECONDS[game])
    view = table.view(1)
    assert table.result == {"kind": "forfeit", "loser": 1, "reason": "timeouts"}
    assert len(view["discards"][0]) == 1
    assert (view["turn"], view["deadline_at"], view.get("scores")) == (None, None, None)


def test_a_draw_of_the_players_own_resets_the_count(game):
    table = arranged(game)
    table.advance(4 * SECONDS[game])
    table.act(1, draw())
    table.advance(SECONDS[game])
    assert table.turn == (2,)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"indicator": "t104"}, "false joker"),
        ({"indicator": tile("Y1")}, "t0 is in two places"),
        ({"pile": tiles("Y3")}, "t2 is in two places"),
        ({"rack": []}, "position 1 holds 0 tiles"),
        ({"rack": [f"t{n}" for n in range(30, 53)]}, "position 1 holds 23 tiles"),
        ({"others": [None, [], None]}, "position 3 holds 0 tiles"),
        ({"rack": ["red 5"]}, "rack"),
        ({"drawn": False}, "position 4 must have a discard"),
        ({"racks": []}, "unknown field `racks`"),
    ],
)
def test_a_malformed_position_names_the_cause(game, written, cause):
    with pytest.raises(ValueError, match=cause):
        Sandbox(game, arrange={"indicator": INDICATOR, "rack": tiles(RACK), **written})


def test_every_state_survives_json_and_a_redeal_shows_a_viewer_nothing(game):
    rules, rng = game(), Random(3)
    state = rules.start(rng)
    while not rules.result(state):
        action = rules.bot(rules.view(state, Viewer(state.position)), rng, 0)
        state = rules.apply(state, state.position, action, rng)
        assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state
        for viewer in VIEWERS:
            redealt = rules.redeal(state, viewer, rng)
            assert redealt.racks != state.racks
            assert rules.view(redealt, Viewer(viewer)) == rules.view(state, Viewer(viewer))


def test_the_game_keeps_the_contract(game):
    assert check_game(game, games=2).warning is None
