"""Standard Algebraic Notation, read off the states on either side of a move.

`Board.san` would set up the position and play the move a second time.
"""

from oyunhane.plugins.chess.state import State

_CASTLES = {"e1g1": "O-O", "e8g8": "O-O", "e1c1": "O-O-O", "e8c8": "O-O-O"}
_INDEX = {
    f"{file}{rank}": 9 * (8 - rank) + column
    for column, file in enumerate("abcdefgh")
    for rank in range(1, 9)
}


def san(before: State, uci: str, after: State) -> str:
    squares, origin, target = before.squares, uci[:2], uci[2:4]
    piece = squares[_INDEX[origin]]
    mark = "#" if after.ending == "checkmate" else "+" if after.in_check else ""
    if piece in "Pp":
        capture = f"{origin[0]}x" if origin[0] != target[0] else ""
        promotion = f"={uci[4].upper()}" if uci[4:] else ""
        return f"{capture}{target}{promotion}{mark}"
    if piece in "Kk" and uci in _CASTLES:
        return _CASTLES[uci] + mark
    capture = "" if squares[_INDEX[target]] == "1" else "x"
    return f"{piece.upper()}{_distinction(before, piece, origin, target)}{capture}{target}{mark}"


def _distinction(state: State, piece: str, origin: str, target: str) -> str:
    """As much of the origin as tells this piece from others of its kind that reach the target."""
    # No move begins on the target, so each mention of it follows an origin.
    parts = state.legal.split(target)
    if len(parts) == 2:
        return ""
    origins = [part[-2:] for part in parts[:-1]]
    rivals = [
        other for other in origins if other != origin and state.squares[_INDEX[other]] == piece
    ]
    if not rivals:
        return ""
    for part in (0, 1):
        if all(other[part] != origin[part] for other in rivals):
            return origin[part]
    return origin
