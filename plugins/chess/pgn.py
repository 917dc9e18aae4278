"""A finished game in Portable Game Notation."""

import chess
import chess.pgn

from oyunhane.kernel import Result, Transcript
from oyunhane.plugins.chess.wire import Move


def write(transcript: Transcript[Move]) -> str:
    board = chess.Board(transcript.first_view["fen"])
    for move in transcript.actions:
        board.push_uci(move.uci())
    white = transcript.first_view["white"]
    black = 4 - white
    game = chess.pgn.Game.from_board(board)
    game.headers.update(
        Date=f"{transcript.started_at:%Y.%m.%d}",
        White=_one_line(transcript.names[white]),
        Black=_one_line(transcript.names[black]),
        Result=_score(transcript.result, white, black),
        Termination=_termination(transcript.result),
    )
    if transcript.bank_seconds is not None:
        _add_clocks(game, transcript)
    if transcript.result.reason == "agreement":
        game.end().comments.append("Draw agreed.")
    return game.accept(chess.pgn.StringExporter()) + "\n"


def _add_clocks(game: chess.pgn.Game, transcript: Transcript[Move]) -> None:
    """The time control, and after each move what its player had left."""
    increment = f"+{transcript.increment_seconds}" if transcript.increment_seconds else ""
    game.headers["TimeControl"] = f"{transcript.bank_seconds:.0f}{increment}"
    views = [entry.view for entry in transcript.entries if entry.actions]
    for node, view in zip(game.mainline(), views, strict=True):
        node.set_clock(view["clocks_ms"][chess.COLOR_NAMES[not node.turn()]] // 1000)


def _one_line(name: str) -> str:
    """python-chess escapes quotes and backslashes itself, but refuses a line break."""
    return " ".join(name.splitlines())


def _score(result: Result, white: int, black: int) -> str:
    if result.kind == "canceled":
        return "*"
    if result.place_of(white) == result.place_of(black):
        return "1/2-1/2"
    return "1-0" if result.place_of(white) == 1 else "0-1"


def _termination(result: Result) -> str:
    if result.kind == "canceled":
        return "unterminated"
    if result.kind == "forfeit":
        return "abandoned"
    return "time forfeit" if result.reason == "timeout" else "normal"
