"""Exports, read back by other programs."""

import io
from random import Random

import chess.pgn
import pytest
from draughts import Board, Move
from draughts.PDN import PDNReader

from oyunhane.plugins.tavla import mat
from tests.plugins.kits.draughts.boards import board
from tests.plugins.replays.games import latest, listed

AWKWARD = 'Ay"şe"] [Result "0-1"] \\'


def played(table, plies):
    """The last view of a random game, which position 1 gives up if it has not ended."""
    rng = Random(1)
    for _ in range(plies):
        view = table.move(rng.choice)
        if view["summary"]["result"]:
            return view["game_view"]
    return table.act(table.players[1], {"type": "resign"}).ok()["game_view"]


def read_pgn(person):
    return chess.pgn.read_game(io.StringIO(person.get(f"{latest(person)}/export").body.decode()))


def test_python_chess_reads_the_pgn_back_with_an_awkward_name(room):
    ayse, mehmet = room.enter("ayse", global_name=AWKWARD), room.enter("mehmet")
    last = played(room.play("chess", [ayse, mehmet]), 40)

    game, ayse_is_white = read_pgn(ayse), last["white"] == 1
    assert not game.errors
    assert game.end().board().fen() == last["fen"]
    names = [game.headers["White"], game.headers["Black"]]
    assert names == ([AWKWARD, "mehmet"] if ayse_is_white else ["mehmet", AWKWARD])
    assert game.headers["Result"] == ("0-1" if ayse_is_white else "1-0")

    headers = ayse.get(f"{latest(ayse)}/export").headers
    assert headers["content-type"] == "application/x-chess-pgn"
    file_name = f"chess-{listed(ayse)[0]['id']}.pgn"
    assert headers["content-disposition"] == f'attachment; filename="{file_name}"'


def test_a_bot_has_a_name_and_its_moves_are_exported(world, room):
    ayse, table = room.enter("ayse"), room.table()
    table.open(ayse, "chess").ok()
    ayse.put(f"{table.path}/bots/3").ok()
    for _ in range(2):
        world.advance(1)
        table.move()
    last = table.act(ayse, {"type": "resign"}).ok()["game_view"]

    bot = listed(ayse)[0]["players"][1]
    assert (bot["bot"], bot["user"]) == (True, None)
    game = read_pgn(ayse)
    assert {game.headers["White"], game.headers["Black"]} == {"ayse", "Bot"}
    assert game.end().board().fen() == last["fen"]


@pytest.mark.parametrize(("kind", "game_type"), [("dama", "30"), ("dama_normal", "26")])
def test_pydraughts_replays_the_pdn_to_the_same_position(room, kind, game_type):
    table = room.play(kind)
    last, player = played(table, 40), table.players[1]
    export = player.get(f"{latest(player)}/export")
    assert export.headers["content-type"] == "text/plain; charset=utf-8"
    assert export.headers["content-disposition"].endswith('.pdn"')

    [game] = PDNReader(pdn_text=export.body.decode()).games
    assert game.tags["GameType"] == game_type
    assert any("x" in move for move in game.moves)
    theirs = Board(game.variant)
    for written in game.moves:
        theirs.push(Move(theirs, pdn_move=written))
    _, white, black = (part[1:].replace(",", " ") for part in theirs.fen.split(":"))
    assert board(white, black) == last["board"]


def agreed_draw(world, room, kind):
    """A game of 5+3, drawn after moves of 10, 20 and 30 seconds."""
    table = room.play(kind, minutes=5, increment=3, draw_offers=True)
    for seconds in (10, 20, 30):
        world.advance(seconds)
        table.move()
    table.act(table.players[1], {"type": "offer_draw"}).ok()
    table.act(table.players[3], {"type": "accept_draw"}).ok()
    return table.players[1]


def test_the_pgn_has_the_clock_and_an_agreed_draw(world, room):
    game = read_pgn(agreed_draw(world, room, "chess"))
    tags = [game.headers[tag] for tag in ("TimeControl", "Result", "Termination")]
    assert tags == ["300+3", "1/2-1/2", "normal"]
    assert [node.clock() for node in game.mainline()] == [293, 283, 266]
    assert game.end().comments[-1] == "Draw agreed."


@pytest.mark.parametrize("kind", ["dama", "dama_normal"])
def test_the_pdn_has_the_time_control_and_an_agreed_draw(world, room, kind):
    player = agreed_draw(world, room, kind)
    text = player.get(f"{latest(player)}/export").body.decode()
    [game] = PDNReader(pdn_text=text).games
    assert (game.tags["TimeControl"], len(game.moves)) == ("300+3", 3)
    assert text.endswith("{Draw agreed.} 1/2-1/2\n\n")


def joined_exports(room, kind):
    """Games of 4 and 6 moves, one after the other in a file."""
    text = ""
    for plies, name in ((4, "ayse"), (6, "bora")):
        people = room.enter(name), room.enter()
        played(room.play(kind, people, slot=f"T0{plies // 2}"), plies)
        text += people[0].get(f"{latest(people[0])}/export").body.decode()
    return text


def test_python_chess_reads_two_exports_in_one_file(room):
    file = io.StringIO(joined_exports(room, "chess"))
    for plies, name in ((4, "ayse"), (6, "bora")):
        game = chess.pgn.read_game(file)
        assert (game.errors, len(list(game.mainline()))) == ([], plies)
        assert name in (game.headers["White"], game.headers["Black"])
    assert chess.pgn.read_game(file) is None


@pytest.mark.parametrize("kind", ["dama", "dama_normal"])
def test_pydraughts_reads_two_exports_in_one_file(room, kind):
    text = joined_exports(room, kind)
    first, second = PDNReader(pdn_text=text).games
    assert (len(first.moves), len(second.moves)) == (4, 6)
    assert "bora" in (second.tags["White"], second.tags["Black"])
    assert "\n\n[Event" in text


def test_others_can_run_between_the_moves_of_an_export(world, room, monkeypatch):
    people = room.enter(), room.enter()
    played(room.play("chess", people), 10)
    path, steps, push = f"{latest(people[0])}/export", [], chess.Board.push
    monkeypatch.setattr(world.clock, "pause", lambda: steps.append(" "))
    monkeypatch.setattr(chess.Board, "push", lambda *both: steps.append("m") or push(*both))
    assert people[0].get(path).status == 200
    assert len("".join(steps).split()) == 10


def test_others_can_run_between_the_moves_of_a_matchs_export(make_world, monkeypatch):
    world = make_world({"plugins": {"enabled": ["tavla", "replays"]}})
    room = world.room()
    people = room.enter(), room.enter()
    played(room.play("tavla", people, options={"points": 3}), 10)
    path, steps, board_of = f"{latest(people[0])}/export", [], mat.white_board
    monkeypatch.setattr(world.clock, "pause", lambda: steps.append(" "))
    monkeypatch.setattr(mat, "white_board", lambda *parts: steps.append("m") or board_of(*parts))
    assert people[0].get(path).status == 200
    assert len("".join(steps).split()) >= 10
