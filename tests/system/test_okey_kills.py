"""A match of each okey on a real server, which gets kill -9 in mid-hand and between hands."""

import pytest

from tests.plugins.kits.tiles.notation import draw
from tests.support.world import settings

READY = {"type": "ready"}
OPTIONS = {
    "okey": {"points": 20, "partners": True},
    "okey101": {"hands": 2, "partners": True, "folding": True, "swap_joker": True},
}


def play(table, enough):
    """Each draws from the pile and throws their newest tile."""
    view = table.view()
    while not enough(view["game_view"]):
        mover = table.players[view["game_view"]["turn"]]
        if view["game_view"]["phase"] == "draw":
            view = table.act(mover, draw(), view["summary"]["version"]).ok()
        else:
            view = table.view(mover)
        thrown = {"type": "discard", "tile": view["game_view"]["rack"][-1]}
        view = table.act(mover, thrown, view["summary"]["version"]).ok()


def assert_survive_a_kill(server, tables):
    seated = [(table, person) for table in tables for person in table.players.values()]

    def views():
        return [table.view(person)["game_view"] | {"deadline_at": None} for table, person in seated]

    before = views()
    server.restart()
    for table, person in seated:
        person.come_back(table.room)
    assert views() == before


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_matches_survive_a_kill_in_mid_hand_and_between_hands(make_live, request, store):
    shared = request.getfixturevalue("make_store")().config if store == "postgres" else {}
    server = make_live(settings(shared, {"plugins": {"enabled": list(OPTIONS)}}))
    tables = [server.room().play(game, speed="slow", options=OPTIONS[game]) for game in OPTIONS]
    for table in tables:
        play(table, lambda view: view["pile_count"] == 10)
    assert_survive_a_kill(server, tables)

    for table in tables:
        play(table, lambda view: view["pile_count"] == 1)
    for table in tables:
        play(table, lambda view: view["match"]["between"])
        table.act(table.players[1], READY).ok()
    assert_survive_a_kill(server, tables)

    for table in tables:
        for position in (2, 3, 4):
            table.act(table.players[position], READY).ok()
        match = table.view()["game_view"]["match"]
        assert (match["hand"], match["between"], len(match["sheet"])) == (2, False, 1)
    play(tables[-1], lambda view: len(view["match"]["sheet"]) == 2)
    assert tables[-1].result()["reason"] == "match"
    assert "ERROR" not in server.log
