"""A review is made once among the nodes, and outlives the one that began it."""

import pytest

from oyunhane.plugins.chess.game import Chess
from tests.plugins.review.games import chess_game, notation


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "replays", "review"]}}


@pytest.fixture
def judged(monkeypatch):
    """The plies that have been judged, in order."""
    plies, judge = [], Chess.judge

    def noting(game, state, *others):
        plies.append(state.ply)
        return judge(game, state, *others)

    monkeypatch.setattr(Chess, "value_budget", 1500)
    monkeypatch.setattr(Chess, "judge", noting)
    return plies


def test_players_who_ask_different_nodes_share_one_review(cluster, judged):
    game = chess_game(cluster.room())
    game.first.server, game.second.server = cluster.nodes
    for person in (game.first, game.second):
        person.post(game.path).ok()
    cluster.advance(6)
    assert game.read() == game.second.get(game.path).ok()
    assert (game.read()["status"], judged) == ("done", [0, 1, 2, 3])


def test_another_node_finishes_what_a_lost_one_began(cluster, judged):
    game = chess_game(cluster.room())
    doomed, survivor = cluster.nodes
    game.first.server = doomed
    game.ask()
    while len(game.read()["moves"]) < 2:
        cluster.advance(0.01)
    cluster.lose(doomed)
    game.first.server, judged[:] = survivor, []
    cluster.advance(25)
    assert [notation(move) for move in game.read()["moves"]] == ["f3", "e5", "g4", "Qh4#"]
    assert judged == [2, 3]
