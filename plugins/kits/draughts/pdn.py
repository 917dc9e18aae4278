"""A finished game in Portable Draughts Notation."""

import textwrap
from collections.abc import Iterator

from oyunhane.kernel import Result, Transcript
from oyunhane.plugins.kits.draughts.board import NAMES, Position, mask_of, path_of
from oyunhane.plugins.kits.draughts.moves import captured_squares
from oyunhane.plugins.kits.draughts.state import opponent
from oyunhane.plugins.kits.draughts.variant import Variant
from oyunhane.plugins.kits.draughts.wire import DamaMove


def write(variant: Variant, transcript: Transcript[DamaMove]) -> str:
    first = transcript.first_view
    white = first["white"]
    position = Position.read(first["board"], first["turn"] == white)
    score = _score(transcript.result, white)
    tags = {
        "Event": "Oyunhane",
        "Date": transcript.started_at.strftime("%Y.%m.%d"),
        "White": transcript.names[white],
        "Black": transcript.names[opponent(white)],
        "Result": score,
        "GameType": str(variant.pdn_game_type),
    }
    if transcript.bank_seconds is not None:
        increment = f"+{transcript.increment_seconds}" if transcript.increment_seconds else ""
        tags["TimeControl"] = f"{transcript.bank_seconds:.0f}{increment}"
    if position != Position.read(variant.setup, white_moves=True):
        tags["FEN"] = _fen(position)
    head = "".join(f'[{tag} "{_escaped(value)}"]\n' for tag, value in tags.items())
    agreed = ["{Draw agreed.}"] if transcript.result.reason == "agreement" else []
    moves = " ".join([*_movetext(variant, position, transcript.actions), *agreed, score])
    return f"{head}\n{textwrap.fill(moves, 79, break_on_hyphens=False)}\n\n"


def notation(path: tuple[str, ...], captures: bool) -> str:
    return ("x" if captures else "-").join(path)


def _movetext(variant: Variant, position: Position, moves: tuple[DamaMove, ...]) -> Iterator[str]:
    if moves and not position.white_moves:
        yield "1..."
    for ply, move in enumerate(moves, 0 if position.white_moves else 1):
        if position.white_moves:
            yield f"{ply // 2 + 1}."
        path = path_of(move.path)
        taken = mask_of(captured_squares(variant, position, path))
        yield notation(move.path, bool(taken))
        position = position.after(path, taken)


def _score(result: Result, white: int) -> str:
    if result.kind == "canceled":
        return "*"
    if result.kind == "draw":
        return "1/2-1/2"
    return "1-0" if result.place_of(white) == 1 else "0-1"


def _fen(position: Position) -> str:
    pieces = list(zip(NAMES, position.board(), strict=True))
    white, black = (
        ",".join("K" * letter.isupper() + name for name, letter in pieces if letter in side)
        for side in ("wW", "bB")
    )
    return f"{'W' if position.white_moves else 'B'}:W{white}:B{black}"


def _escaped(text: str) -> str:
    """A tag is one line, and a quote would end its value."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line.replace("\\", "\\\\").replace('"', '\\"')
