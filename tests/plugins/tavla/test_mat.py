"""Exports, read back by GNU Backgammon."""

import re
from random import Random

import pytest

from tests.plugins.replays.games import latest
from tests.plugins.tavla.gnubg import imported


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["tavla", "replays"]}}


def played(world, table, choose, until=lambda view: False):
    """Play on, with every 20th turn left to run out. Returns the last view and the events."""
    view = table.view()
    events = list(view["events"])
    for turn in range(1, 2000):
        if view["summary"]["result"] or until(view["game_view"]):
            break
        if turn % 20 or view["game_view"]["turn"] is None:
            view = table.move(lambda actions, view=view: choose(view["game_view"], actions))
        else:
            world.advance(40)
            view = table.view()
        events += view["events"]
    return view, events


def at_random(seed):
    rng = Random(seed)
    return lambda view, actions: rng.choice(actions)


def black_stays_back(view, actions):
    """Black keeps its last checkers in white's home for as long as the rules allow."""

    def steps_from_the_back(action):
        return sum(step["from"] in range(1, 7) for step in action.get("moves", ()))

    return actions[0] if view["turn"] == view["white"] else min(actions, key=steps_from_the_back)


def export(table):
    return table.players[1].get(f"{latest(table.players[1])}/export")


def by_name(scores):
    return {"player1": scores["1"], "player2": scores["3"]}


def test_gnubg_reads_every_roll_of_a_match_and_reaches_its_score(world, room, tmp_path):
    table = room.play("tavla", options={"points": 3})
    view, events = played(world, table, at_random(1))
    keys = [event["key"] for event in events]
    assert {"timeout", "no_play"} <= set(keys)
    file = export(table)
    assert file.headers["content-disposition"].endswith('.mat"')

    text = file.body.decode()
    read = imported(text, tmp_path)
    assert (read.scores, read.length) == (by_name(view["summary"]["result"]["scores"]), 3)
    assert len(read.turns) == len(view["game_view"]["match"]["sheet"]) > 1
    assert sum(read.turns) + text.count("no triple") == keys.count("move") + keys.count("no_play")


def test_what_backgammon_calls_a_triple_win_is_two_points(world, room, tmp_path):
    table = room.play("tavla", options={"points": 5})
    view, _ = played(world, table, black_stays_back)
    text = export(table).body.decode()
    assert "no triple win" in text
    assert imported(text, tmp_path).scores == by_name(view["summary"]["result"]["scores"])


def test_a_match_that_is_given_up_keeps_the_score_that_it_had(world, room, tmp_path):
    table = room.play("tavla", options={"points": 5})
    view, _ = played(world, table, at_random(2), lambda view: view["match"]["hand"] == 2)
    table.move()
    table.act(table.players[1], {"type": "resign"}).ok()
    text = export(table).body.decode()
    assert re.search(r"; In game 2, (white|black) won the match \(resign\)", text)
    assert imported(text, tmp_path).scores == by_name(view["game_view"]["match"]["totals"])


@pytest.mark.parametrize(
    ("names", "read"),
    [
        (("Ayşe: 7 ; #1", "Game 2"), {"Ayşe 7 1", "Game 2"}),
        (("Ali", "Ali"), {"Ali", "2 Ali"}),
        (("ğ" * 32, ":"), {"ğ" * 14, "?"}),
    ],
)
def test_a_single_game_reads_back_whatever_the_names(room, tmp_path, names, read):
    table = room.play("tavla", [room.enter(global_name=name) for name in names])
    for _ in range(3):
        table.move()
    table.act(table.players[1], {"type": "resign"}).ok()
    game = imported(export(table).body.decode(), tmp_path)
    assert (set(game.scores), sorted(game.scores.values()), game.turns) == (read, [0, 1], [3])


@pytest.mark.parametrize("moves", [0, 1, 4])
def test_resigned_games_read_back_to_the_same_score(world, room, tmp_path, moves):
    table = room.play("tavla", options={"points": 3})
    for loser in (1, 3, 1):
        world.advance(15)
        for _ in range(moves):
            table.move()
        view = table.act(table.players[loser], {"type": "resign_game"}).ok()
    text = export(table).body.decode()
    assert imported(text, tmp_path).scores == by_name(view["summary"]["result"]["scores"])
