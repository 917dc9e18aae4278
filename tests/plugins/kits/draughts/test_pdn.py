from datetime import UTC, datetime
from random import Random

import msgspec
import pytest
from draughts import Board, Move
from draughts.PDN import PDNReader

from oyunhane.kernel import Result
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.kits.draughts.wire import DamaMove
from tests.plugins.kits.draughts.boards import GAMES, arranged, board, move, play
from tests.support.transcripts import transcript

NAMES = {1: "One", 3: "Three"}
DRAW = Result.draw("threefold")


def export(kind, first_view, actions=(), result=DRAW, names=NAMES):
    moves = msgspec.convert(actions, tuple[DamaMove, ...])
    started_at = datetime(2026, 3, 4, tzinfo=UTC)
    return GAMES[kind]().export(transcript(names, started_at, first_view, moves, result))


def replayed(text):
    """The board that pydraughts reaches."""
    [game] = PDNReader(pdn_text=text).games
    theirs = Board(game.variant, game.tags.get("FEN", "startpos"))
    for written in game.moves:
        theirs.push(Move(theirs, pdn_move=written))
    _, white, black = (part[1:].replace(",", " ") for part in theirs.fen.split(":"))
    return board(white, black)


@pytest.mark.parametrize("kind", GAMES)
def test_pydraughts_replays_a_whole_game_to_the_same_position(kind):
    table, rng, actions = Sandbox(kind, seed=2), Random(2), []
    first_view = table.view(None)
    while not table.result:
        actions.append(rng.choice(table.actions(table.turn[0])))
        table.act(table.turn[0], actions[-1])
    text = export(kind, first_view, actions, msgspec.convert(table.result, Result)).text
    assert replayed(text) == table.view(None)["board"]
    assert max(map(len, text.splitlines())) < 80


def test_a_short_game_in_full():
    first_view = {**Sandbox("dama_normal").view(None), "white": 3, "turn": 3}
    actions = [move(path) for path in ("c3-d4", "f6-e5", "d4-f6")]
    exported = export("dama_normal", first_view, actions, Result.win(3, reason="resign"))
    assert exported.extension == "pdn"
    assert exported.text.splitlines() == [
        '[Event "Oyunhane"]',
        '[Date "2026.03.04"]',
        '[White "Three"]',
        '[Black "One"]',
        '[Result "1-0"]',
        '[GameType "26"]',
        "",
        "1. c3-d4 f6-e5 2. d4xf6 1-0",
        "",
    ]


def test_an_arranged_game_keeps_its_position_and_every_landing_square():
    table = arranged("dama", "c2 Ka1", "c3 d4 h7")
    first_view, paths = table.view(None), "c2-c4-e4 h7-h6"
    play(table, paths)
    text = export("dama", first_view, [move(path) for path in paths.split()]).text
    assert '[GameType "30"]' in text
    assert text.endswith("1. c2xc4xe4 h7-h6 1/2-1/2\n\n")
    assert replayed(text) == table.view(None)["board"]


def test_moves_are_numbered_from_blacks_when_black_begins():
    first_view = arranged("dama", "a2", "h7", turn="black").view(None)
    text = export("dama", first_view, [move("h7-h6"), move("a2-a3")]).text
    assert text.endswith('[FEN "B:Wa2:Bh7"]\n\n1... h7-h6 2. a2-a3 1/2-1/2\n\n')


@pytest.mark.parametrize(
    ("result", "score"),
    [
        (Result.win(3, reason="timeout"), "0-1"),
        (Result.forfeit(3, "leave"), "1-0"),
        (Result.forfeit(1, "disconnect"), "0-1"),
        (Result.canceled("abandoned"), "*"),
        (DRAW, "1/2-1/2"),
    ],
)
def test_every_ending_has_its_score(result, score):
    text = export("dama", arranged("dama", "a2", "a7").view(None), result=result).text
    [game] = PDNReader(pdn_text=text).games
    assert game.tags["Result"] == game.game_ending == score


def test_a_name_cannot_leave_its_tag():
    names = {1: 'Ş "x"] [y \\', 3: 'a"]\n[Result "0-1"]\r\n\n1. a3-a4'}
    first_view = arranged("dama", "a2", "a7").view(None)
    text = export("dama", first_view, [move("a2-b2")], names=names).text
    [game] = PDNReader(pdn_text=text).games
    assert game.tags["White"] == r"Ş \"x\"] [y \\"
    assert game.tags["Black"] == r"a\"] [Result \"0-1\"]   1. a3-a4"
    assert (game.tags["Result"], game.moves) == ("1/2-1/2", ["a2-b2"])
