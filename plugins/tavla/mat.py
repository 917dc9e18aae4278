"""A finished game or match in Jellyfish's `.mat` format, as GNU Backgammon imports it.

Backgammon counts 3 where tavla counts 2, so such a game's last move is written as a comment, and
readers take its points as resigned. Games stored by 0.1.0 lack the rolls that passed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from oyunhane.kernel import Result, Transcript
from oyunhane.plugins.tavla.board import BAR, CHECKERS, HOME, OFF, THEIR_BAR, Board, Dice
from oyunhane.plugins.tavla.state import other, seen_by
from oyunhane.plugins.tavla.wire import PlayedStep, Side, TavlaAction, TavlaView, white_board

SIDES: tuple[Side, Side] = ("white", "black")
COLUMN = 36
MAX_NAME_BYTES = 28


@dataclass
class Hand:
    """One game. White's turns go in the left column."""

    scores: dict[Side, int]
    turns: list[tuple[Side, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    won: tuple[Side, int] | None = None


def write(transcript: Transcript[TavlaAction], length: int) -> str:
    """A `length` of 0 is a single game. Notes come first: gnubg allows none within a game."""
    white = transcript.first_view["white"]
    sides = {white: SIDES[0], 4 - white: SIDES[1]}
    names = {side: _name(transcript.names[position]) for position, side in sides.items()}
    if names["white"] == names["black"]:
        names["black"] = "2 " + names["black"]
    hands = _hands(transcript, sides)
    _conclude(hands[-1], transcript.result, sides, length)
    tags = {
        "Site": "Oyunhane",
        "EventDate": f"{transcript.started_at:%Y.%m.%d}",
        "Variation": "Backgammon",
        "Crawford": "Off",
        "CubeLimit": "1",
    }
    lines = [f'; [{tag} "{value}"]' for tag, value in tags.items()]
    lines += [f"; In game {n}, {note}." for n, hand in enumerate(hands, 1) for note in hand.notes]
    lines += ["", f" {length or 1} point match"]
    for number, hand in enumerate(hands, 1):
        left, right = (f"{names[side]} : {hand.scores[side]}" for side in SIDES)
        lines += ["", f" Game {number}", f" {left:<{COLUMN + 2}}  {right}", *_rows(hand)]
    return "".join(line.rstrip() + "\n" for line in lines)


def _hands(transcript: Transcript[TavlaAction], sides: dict[int, Side]) -> list[Hand]:
    """Moves are read from the views, which games stored by 0.1.0 have too."""
    hands: list[Hand] = []
    before: Any = None
    for entry in transcript.entries:
        view = msgspec.convert(entry.view, TavlaView)
        match = entry.view.get("match", {"hand": 1, "totals": {}})
        if match["hand"] > len(hands):
            totals = match["totals"]
            hands.append(Hand({side: totals.get(str(at), 0) for at, side in sides.items()}))
        elif _board(view) != _board(before):
            _add_move(hands[-1], sides[before.turn], before.dice, view)
        for event in entry.events:
            if event.key == "no_play" and event.position:
                hands[-1].turns.append((sides[event.position], _roll(event.values["dice"])))
            elif event.key == "resigned_game" and event.position:
                hands[-1].won = other(sides[event.position]), event.values["points"]
                if not hands[-1].turns:
                    # A reader drops a game with no turn, so it gets the roll that was not played.
                    hands[-1].turns.append((sides[before.turn], f"{_roll(before.dice)} ???"))
        before = view
    return hands


def _add_move(hand: Hand, side: Side, dice: Dice, after: TavlaView) -> None:
    text = " ".join([_roll(dice), *(_step(side, step) for step in after.last_moves)])
    board = seen_by(side, _board(after))
    if board[OFF] == CHECKERS:
        mars = not min(after.off.white, after.off.black)
        hand.won = side, 1 + mars
        if mars and (board[THEIR_BAR] or min(board[1 : HOME + 1]) < 0):
            # A reader would play this move and count a triple win, which tavla does not have.
            # Without the move, it takes the two points as resigned.
            hand.notes.append(f"the last move was {text}, for a mars: tavla has no triple win")
            return
    hand.turns.append((side, text))


def _conclude(hand: Hand, result: Result, sides: dict[int, Side], length: int) -> None:
    """Note an ending that the board does not show. In a match, it adds no points."""
    if result.reason in ("bear_off", "match"):
        return
    winner = next((side for at, side in sides.items() if result.place_of(at) == 1), None)
    outcome = f"{winner} won the match" if winner else "the match was canceled"
    hand.notes.append(f"{outcome} ({result.reason})")
    if winner and not length:
        hand.won = winner, 1


def _rows(hand: Hand) -> Iterator[str]:
    rows: list[dict[Side, str]] = []
    for side, text in hand.turns:
        if side == "white" or not rows or side in rows[-1]:
            rows.append({})
        rows[-1][side] = text
    for number, row in enumerate(rows, 1):
        yield f"{number:3}) {row.get('white', ''):<{COLUMN}}{row.get('black', '')}"
    if hand.won:
        side, points = hand.won
        yield f"{'':<{6 + COLUMN * SIDES.index(side)}}Wins {points} point{'s' * (points > 1)}"


def _board(view: TavlaView) -> Board:
    return white_board(view.points, view.bar, view.off)


def _roll(dice: Dice) -> str:
    return f"{max(dice)}{min(dice)}:"


def _step(side: Side, step: PlayedStep) -> str:
    """Each side counts the points from its own home."""

    def own(point: int | str) -> int:
        if isinstance(point, str):
            return BAR if point == "bar" else OFF
        return point if side == "white" else BAR - point

    return f"{own(step.origin)}/{own(step.to)}{'*' * step.hit}"


def _name(name: str) -> str:
    """The format has no escapes: a colon ends a name, and `;` or `#` begins a comment."""
    kept = "".join(each if each.isprintable() and each not in ":;#" else " " for each in name)
    return " ".join(kept.split()).encode()[:MAX_NAME_BYTES].decode(errors="ignore").strip() or "?"
