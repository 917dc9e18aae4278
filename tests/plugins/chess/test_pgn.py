from datetime import UTC, datetime
from io import StringIO

import chess.pgn
import pytest

from oyunhane.kernel import Result
from oyunhane.plugins.chess.game import Chess
from oyunhane.plugins.chess.wire import Move
from tests.plugins.chess.playing import play, table_at
from tests.support.transcripts import transcript

EVERY_SPECIAL_MOVE = "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8n e8g8"
RESIGNED = Result.win(1, reason="resign")


def read_back(moves="e2e4", result=RESIGNED, name="ayse", white=1, fen=chess.STARTING_FEN):
    export = Chess().export(
        transcript(
            names={1: name, 3: "mehmet"},
            started_at=datetime(2026, 3, 9, tzinfo=UTC),
            first_view={**table_at(fen).view(None), "white": white},
            actions=tuple(map(Move.from_uci, moves.split())),
            result=result,
        )
    )
    assert (export.extension, export.media_type) == ("pgn", "application/x-chess-pgn")
    game = chess.pgn.read_game(StringIO(export.text))
    assert not game.errors
    return game


@pytest.mark.parametrize(
    "name", ['a "b" c', "back\\slash\\", '"] [Result "0-1"]', '\\"]', "[{Çağrı}] ; %"]
)
def test_a_game_reads_back_with_its_names_and_final_position(name):
    game = read_back(EVERY_SPECIAL_MOVE, name=name)
    assert game.end().board().fen() == play(table_at(), EVERY_SPECIAL_MOVE).view(None)["fen"]
    tags = [game.headers[tag] for tag in ("White", "Black", "Result", "Date")]
    assert tags == [name, "mehmet", "1-0", "2026.03.09"]


def test_a_line_break_in_a_name_becomes_a_space():
    assert read_back(name="one\r\ntwo").headers["White"] == "one two"


def test_names_and_score_follow_the_colours():
    headers = read_back(white=3).headers
    assert (headers["White"], headers["Black"], headers["Result"]) == ("mehmet", "ayse", "0-1")


def test_an_arranged_game_carries_its_first_position():
    game = read_back("h8g8", fen="7k/8/6K1/8/8/8/8/R7 b - - 0 9")
    assert game.end().board().fen() == "6k1/8/6K1/8/8/8/8/R7 w - - 1 10"


@pytest.mark.parametrize(
    ("result", "score", "termination"),
    [
        (Result.win(3, reason="resign"), "0-1", "normal"),
        (Result.win(3, reason="timeout"), "0-1", "time forfeit"),
        (Result.draw("threefold"), "1/2-1/2", "normal"),
        (Result.forfeit(1, "leave"), "0-1", "abandoned"),
        (Result.forfeit(3, "disconnect"), "1-0", "abandoned"),
        (Result.canceled("disabled"), "*", "unterminated"),
    ],
)
def test_each_ending_has_its_score(result, score, termination):
    headers = read_back("", result).headers
    assert (headers["Result"], headers["Termination"]) == (score, termination)
