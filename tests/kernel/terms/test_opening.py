"""The optional fields of the opening request."""

import pytest

from oyunhane.kernel import ApiError, TableOptions
from oyunhane.kernel.testing import Sandbox
from tests.kernel.tables.able_toys import READY, Duel, Knockout, Relay, knockout
from tests.kernel.tables.readings import (
    CONFLICT,
    NO_PERMISSION,
    exported,
    replay_of,
    violation,
)
from tests.kernel.tables.toys import ADD

PLAIN_FIELDS = {
    "slot",
    "game",
    "speed",
    "status",
    "players",
    "spectator_count",
    "version",
    "result",
}
RESIGN = {"type": "resign"}


def added(summary):
    return {name: value for name, value in summary.items() if name not in PLAIN_FIELDS}


def test_the_game_list_has_options_player_counts_and_draw_offers(make_world, config):
    world = make_world({"plugins": {**config["plugins"], "relay": {"goal": 7}}})
    games = {each["game"]: each for each in world.person().get("/table-games/games").ok()["games"]}
    schema = games["relay"]["options"]
    assert schema["properties"] == {
        "goal": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 7},
        "hands": {"type": "integer", "minimum": 1, "maximum": 11, "default": 1},
        "partners": {"type": "boolean", "default": False},
        "loud": {"type": "boolean", "default": False},
    }
    assert (schema["type"], schema["additionalProperties"]) == ("object", False)
    assert (games["count"]["options"]["properties"], games["relay"]["ranked_options"]) == (
        {},
        ["loud"],
    )
    assert {kind: (game["players"], game["draw_offers"]) for kind, game in games.items()} == {
        "count": ([2], False),
        "duel": ([2], True),
        "relay": ([4], False),
        "knockout": ([2, 3, 4, 5], False),
    }
    assert games["knockout"]["positions"] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("game", "fields", "path"),
    [
        ("relay", {"options": {"gaol": 3}}, "options.gaol"),
        ("relay", {"options": {"hands": 12}}, "options.hands"),
        ("relay", {"options": {"hands": True}}, "options.hands"),
        ("relay", {"options": {"partners": "yes"}}, "options.partners"),
        ("relay", {"options": {"partners": True, "goal": 1}}, "options.goal"),
        ("relay", {"options": []}, "options"),
        ("count", {"options": {"goal": 3}}, "options.goal"),
        ("count", {"players": 2}, "players"),
        ("knockout", {"players": 6}, "players"),
        ("knockout", {"players": 0}, "players"),
        ("count", {"minutes": 5}, "minutes"),
        ("count", {"increment": 0}, "increment"),
        ("duel", {"minutes": 0}, "minutes"),
        ("duel", {"minutes": 181}, "minutes"),
        ("duel", {"increment": 61}, "increment"),
        ("count", {"draw_offers": True}, "draw_offers"),
        ("count", {"reserved": {"1": "5"}}, "reserved.1"),
        ("count", {"reserved": {"2": "5"}}, "reserved.2"),
        ("count", {"reserved": {"3": "ayse"}}, "reserved"),
        ("relay", {"reserved": {"2": "5", "3": "5"}}, "reserved.3"),
        ("knockout", {"reserved": {"3": "5"}}, "reserved.3"),
        ("count", {"ranked": True, "casual": True}, "casual"),
        ("relay", {"ranked": True, "options": {"hands": 2}}, "options.hands"),
        ("knockout", {"ranked": True, "players": 4}, "players"),
    ],
)
def test_a_bad_term_is_a_400_that_names_it(room, game, fields, path):
    assert room.table().open(room.owner, game, **fields).fault == path


@pytest.mark.parametrize("game", ["count", "duel", "relay", "knockout"])
def test_a_table_with_no_terms_has_no_new_field_and_no_new_action(room, game):
    table = knockout(room, 2) if game == "knockout" else room.play(game)
    assert added(table.summary()).keys() <= {"player_count"}
    for kind in ("ready", "offer_draw", "accept_draw", "decline_draw"):
        assert table.act(table.mover(), {"type": kind}).refusal == violation("unsupported_action")


def test_the_summary_the_record_and_the_replay_repeat_the_terms(world, room):
    first, second = room.enter(), room.enter()
    terms = {
        "minutes": 5,
        "increment": 0,
        "draw_offers": True,
        "casual": False,
        "reserved": {"3": second.id},
    }
    table = room.play("duel", [first, second], **terms)
    assert added(table.summary()) == {**terms, "host": first.id}
    game_id = table.act(first, RESIGN).ok()["game_id"]
    assert terms.items() <= replay_of(first)["replay"].items()
    assert world.host.archive.get(game_id).terms.reserved == {3: second.id}
    assert exported(first) == b"300+0 resign"


def test_the_least_count_is_the_default_and_a_count_decides_the_positions(room):
    table = room.table("T02")
    table.open(room.owner, "knockout").ok()
    assert table.join(room.enter(), 3).refusal == CONFLICT
    assert table.join(room.enter(), 2).ok()["game_view"]["left"] == [1, 2]
    view = knockout(room, 5).view()
    assert (view["summary"]["player_count"], view["game_view"]["left"]) == (5, [1, 2, 3, 4, 5])


def test_minutes_replace_the_speed_and_each_move_earns_the_increment(world, room):
    table = room.play("duel", speed="slow", minutes=1, increment=5)
    world.advance(2)
    assert table.move()["game_view"]["clocks_ms"] == {"1": 63_000, "3": 60_000}
    assert table.move()["game_view"]["clocks_ms"] == {"1": 63_000, "3": 65_000}
    world.advance(62.9)
    assert table.result() is None
    world.advance(0.1)
    assert table.result() == {"kind": "win", "winners": [3], "reason": "timeout"}


def test_a_default_can_follow_another_option_or_a_setting():
    def view(**options):
        return Sandbox(Relay, settings={"goal": 9}, options=options).view(None)

    assert (view()["goal"], view(goal=4)["goal"]) == (9, 4)
    assert [view(**each)["loud"] for each in ({}, {"hands": 2}, {"hands": 2, "loud": False})] == [
        False,
        True,
        False,
    ]


def test_the_sandbox_takes_and_refuses_the_same_terms():
    assert Sandbox(Knockout, players=3).view(1)["left"] == [1, 2, 3]
    assert Sandbox(Duel, minutes=2).view(1)["clocks_ms"]["1"] == 120_000
    with pytest.raises(ApiError, match="minutes"):
        Sandbox(Duel, minutes=0)


def test_a_match_keeps_its_options_through_restarts_and_they_reach_the_export(world, room):
    options = {"goal": 2, "hands": 2, "partners": True}
    table = room.play("relay", options=options)
    assert added(table.summary()) == {"options": options, "sides": [[1, 3], [2, 4]]}

    def restart():
        before = table.view()["game_view"]["match"]
        world.restart(down=60, config={"plugins": {"relay": {"goal": 50}}})
        for person in table.players.values():
            person.come_back(room)
        assert table.view()["game_view"]["match"] == before

    table.move()
    restart()
    table.move()
    table.act(table.players[4], READY).ok()
    restart()
    assert table.view()["game_view"]["match"]["waiting"] == [1, 2, 3]
    world.advance(25 + 20)  # The deal, and then a turn that runs out.
    result = table.act(table.players[3], ADD).ok()["summary"]["result"]
    assert (result["reason"], result["scores"]) == ("match", dict.fromkeys("1234", 18))
    replay = replay_of(table.players[1])["replay"]
    assert (replay["options"], replay["result"], replay["sides"]) == (
        options,
        result,
        [[1, 3], [2, 4]],
    )
    assert exported(table.players[1]) == b"to 2: [1, 2, 1, 2]"


@pytest.mark.parametrize("state_format", [1, 2])
def test_a_table_whose_option_is_gone_is_held_unless_the_format_rose(
    world, room, install_plugin, state_format
):
    class Fewer(TableOptions, frozen=True):
        goal: int = 100
        hands: int = 1
        partners: bool = False

    changes = {
        "options_type": Fewer,
        "state_format": state_format,
        "default_options": lambda self, chosen: {},
        "upgrade": lambda self, stored, state_format: stored,
        "view": lambda self, state, viewer: {"goal": self.options.goal},
    }
    table = room.play("relay", options={"goal": 5, "loud": True})
    install_plugin("relay", games=lambda: [type("Later", (Relay,), changes)])
    world.restart()
    view = table.view()
    expected = (True, None) if state_format == 1 else (None, {"goal": 5})
    assert (view["summary"].get("held"), view["game_view"]) == expected


def test_a_reserved_position_is_for_its_account_until_the_host_lifts_it(room):
    table, host, (friend, late, stranger) = room.table(), room.owner, [room.enter() for _ in "abc"]
    table.open(host, "relay", reserved={"2": friend.id, "3": late.id}).ok()
    assert table.join(stranger, 2).refusal == (*CONFLICT, "reserved")
    assert host.put(f"{table.path}/bots/2").refusal == (*CONFLICT, "reserved")
    table.join(friend, 2).ok()
    assert friend.delete(f"{table.path}/reservations/3").refusal == NO_PERMISSION
    assert host.delete(f"{table.path}/reservations/4").refusal == CONFLICT
    host.delete(f"{table.path}/reservations/3").ok(204)
    assert table.join(stranger, 3).ok()["summary"]["reserved"] == {"2": friend.id}


def test_who_sits_elsewhere_gives_up_their_reservation(room):
    table, friend = room.table(), room.enter()
    assert table.open(room.owner, "relay", reserved={"2": room.owner.id}).fault == "reserved.2"
    table.open(room.owner, "relay", reserved={"2": friend.id}).ok()
    assert table.join(friend, 4).ok()["summary"]["reserved"] == {}
