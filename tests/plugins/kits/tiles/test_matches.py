"""Whole matches of both okeys, and what they may show and store."""

import json
import re
from random import Random

import msgspec
import pytest

from oyunhane.kernel import ApiError, Viewer
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.okey.game import Okey
from oyunhane.plugins.okey101.game import Okey101
from tests.plugins.kits.tiles.notation import VIEWERS, event

EVERY_OPTION = {
    Okey: {"points": 5, "partners": True},
    Okey101: {"hands": 3, "partners": True, "folding": True, "swap_joker": True},
}
RELEASED_FIELDS = {
    *("indicator", "pile", "racks", "discards", "position", "drawn", "turn", "finish"),
    *("melds", "opened", "just_opened", "penalties", "scores"),
}


@pytest.fixture(params=[Okey, Okey101], ids=lambda game: game.kind)
def game(request):
    return request.param


def tokens_in(data):
    return set(re.findall(r'"(t\d+)"', json.dumps(data)))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Okey, {"points": 41}),
        (Okey, {"points": -1}),
        (Okey, {"hands": 3}),
        (Okey, {"partners": "yes"}),
        (Okey101, {"hands": 0}),
        (Okey101, {"hands": 12}),
        (Okey101, {"show_finish": True}),
    ],
)
def test_a_bad_option_is_refused_by_name(game, options):
    with pytest.raises(ApiError, match=f"options.{next(iter(options))}"):
        Sandbox(game, options=options)


@pytest.mark.parametrize("options", [True, False], ids=["every option", "none"])
def test_events_name_only_tiles_that_a_spectator_has_seen(game, options):
    table = Sandbox(game, 1, options=EVERY_OPTION[game] if options else None)
    while table.result is None:
        seen = tokens_in(table.view(None))
        table.play_bot(table.turn[0], 0)
        told = [each for each in table.events if each["key"] != "showed_indicator"]
        assert table.events
        assert tokens_in(told) <= seen | tokens_in(table.view(None))
    assert table.result["reason"] != "match" or table.result["winners"] in ([1, 3], [2, 4])


def test_a_redeal_moves_a_partners_tiles_and_none_that_were_shown(game):
    rules, rng = game(), Random(4)
    rules.options = msgspec.convert(EVERY_OPTION[game], game.options_type)
    match = rules.for_table()
    state = match.start(rng)
    while not match.result(state):
        position = match.turn(state).positions[0]
        action = match.bot(match.view(state, Viewer(position)), rng, 0)
        state = match.apply(state, position, action, rng)
        for viewer in VIEWERS:
            redealt = match.redeal(state, viewer, rng)
            assert match.view(redealt, Viewer(viewer)) == match.view(state, Viewer(viewer))
        racks = match.redeal(state, 1, rng).hand.racks
        assert len(racks[2]) < 5 or racks[2] != state.hand.racks[2]


@pytest.mark.parametrize("options", [True, False], ids=["a match", "one hand"])
def test_a_timeout_tells_the_tile_that_it_threw_and_not_the_one_that_it_drew(game, options):
    table = Sandbox(game, options=EVERY_OPTION[game] if options else None, speed="slow")
    table.advance(2 * game.clock.slow)
    view = table.view(None)
    late = (view["turn"] - 2) % 4 + 1
    assert [each["key"] for each in table.events] == ["timeout", "drew", "discarded"]
    assert table.events[1:] == [
        event("drew", late),
        event("discarded", late, tile=view["discards"][late - 1][-1], indicator=view["indicator"]),
    ]


def test_a_forfeit_loses_for_both_partners(game):
    table = Sandbox(game, options={"partners": True})
    table.forfeit(2)
    assert table.result == {"kind": "forfeit", "loser": 2, "losers": [2, 4], "reason": "leave"}


def test_a_hand_with_no_options_stores_only_the_fields_of_the_first_release(game):
    rules, rng = game(), Random(2)
    state = rules.start(rng)
    while not rules.result(state):
        action = rules.bot(rules.view(state, Viewer(state.position)), rng, 0)
        state = rules.apply(state, state.position, action, rng)
        assert msgspec.to_builtins(state).keys() <= RELEASED_FIELDS
