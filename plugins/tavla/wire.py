"""What clients send and receive. Points are numbered as white sees them, for both sides."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from oyunhane.kernel import Action, OffTurnAction
from oyunhane.plugins.tavla.board import BAR, OFF, Board, Dice, Play, Step

Side = Literal["white", "black"]
Point = Annotated[int, Meta(ge=1, le=24)]
Origin = Point | Literal["bar"]
Target = Point | Literal["off"]


class TavlaStep(Struct, frozen=True):
    origin: Origin = field(name="from")
    to: Target


class PlayedStep(TavlaStep, frozen=True):
    hit: bool


class TavlaMove(Action, frozen=True, tag="tavla_move"):
    moves: Annotated[tuple[TavlaStep, ...], Meta(min_length=1, max_length=4)]


class ResignGame(OffTurnAction, frozen=True, tag="resign_game"):
    """Give up one game of a match."""


TavlaAction = TavlaMove | ResignGame


class Counts(Struct, frozen=True):
    white: Annotated[int, Meta(ge=0)]
    black: Annotated[int, Meta(ge=0)]


class TavlaView(Struct, frozen=True, tag_field="game", tag="tavla"):
    """`points` has 24 counts from point 1, with black's negative. `white` is a position.

    `opening` has white's and black's opening dice during the first turn. `legal_moves` is for the
    player on turn, with one string such as `bar/22 13/7` for each board that the turn can leave.
    """

    white: int
    points: tuple[int, ...]
    bar: Counts
    off: Counts
    turn: int | None
    dice: Dice | None
    opening: Dice | None
    deadline_at: str | None
    last_moves: tuple[PlayedStep, ...]
    legal_moves: list[str] | None


def white_board(points: Sequence[int], bar: Counts, off: Counts) -> Board:
    return (off.white, *points, bar.white, bar.black, off.black)


class Notation:
    """Translates one side's steps, which run from 24 down, to and from the wire."""

    def __init__(self, side: Side) -> None:
        def point(own: int) -> int:
            return own if side == "white" else 25 - own

        self._sent = {
            (origin, to): TavlaStep(
                "bar" if origin == BAR else point(origin), "off" if to == OFF else point(to)
            )
            for origin in range(1, BAR + 1)
            for to in range(max(OFF, origin - 6), origin)
        }
        self._texts = {step: f"{sent.origin}/{sent.to}" for step, sent in self._sent.items()}
        self._by_sent = {sent: step for step, sent in self._sent.items()}
        self._by_text = {text: step for step, text in self._texts.items()}

    def write(self, play: Play) -> str:
        return " ".join([self._texts[step] for step in play])

    def read(self, text: str) -> Play:
        return tuple([self._by_text[step] for step in text.split()])

    def action(self, text: str) -> TavlaMove:
        return TavlaMove(tuple([self._sent[step] for step in self.read(text)]))

    def steps(self, action: TavlaMove) -> Play | None:
        """None if a step is one that no die allows: backward, or longer than six."""
        if all(sent in self._by_sent for sent in action.moves):
            return tuple([self._by_sent[sent] for sent in action.moves])
        return None

    def played(self, step: Step, hit: bool) -> PlayedStep:
        return PlayedStep(self._sent[step].origin, self._sent[step].to, hit)


NOTATION: dict[Side, Notation] = {"white": Notation("white"), "black": Notation("black")}
