"""A finished game in Portable Game Notation.

`Termination` is `abandoned` for a forfeit, `time forfeit` for a loss on time, and `unterminated`
for a canceled game. The text ends with an empty line, so that several can be joined.
"""

import chess
import chess.pgn

from oyunhane.kernel import Result, Transcript
from oyunhane.plugins.chess.wire import Move


def write(transcript: Transcript[Move]) -> str:
    """Written in one walk of the actions, since the server runs other work between them."""
    board, out = chess.Board(transcript.first_view["fen"]), chess.pgn.StringExporter()
    headers = _headers(transcript, board)
    for name, value in headers.items():
        out.visit_header(name, value)
    out.end_headers()
    comments: list[str] = []
    views = (entry.view for entry in transcript.entries if entry.actions)
    for action in transcript.actions:
        _add_comments(out, comments)
        move, mover = board.parse_uci(action.uci()), chess.COLOR_NAMES[board.turn]
        out.visit_move(board, move)
        board.push(move)
        if transcript.bank_seconds is not None:
            comments = [_clock(next(views)["clocks_ms"][mover] // 1000)]
    _add_comments(out, comments + ["Draw agreed."] * (transcript.result.reason == "agreement"))
    out.visit_result(headers["Result"])
    return out.result() + "\n\n"  # Without the empty line, a reader runs on into the next game.


def _headers(transcript: Transcript[Move], board: chess.Board) -> chess.pgn.Headers:
    white = transcript.first_view["white"]
    black = 4 - white
    game = chess.pgn.Game()
    game.setup(board)
    game.headers.update(
        Date=f"{transcript.started_at:%Y.%m.%d}",
        White=_one_line(transcript.names[white]),
        Black=_one_line(transcript.names[black]),
        Result=_score(transcript.result, white, black),
        Termination=_termination(transcript.result),
    )
    if transcript.bank_seconds is not None:
        increment = f"+{transcript.increment_seconds}" if transcript.increment_seconds else ""
        game.headers["TimeControl"] = f"{transcript.bank_seconds:.0f}{increment}"
    return game.headers


def _add_comments(out: chess.pgn.StringExporter, comments: list[str]) -> None:
    if comments:
        out.visit_comment(comments)


def _clock(seconds: int) -> str:
    return f"[%clk {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}]"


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
