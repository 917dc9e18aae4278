"""The table that an author is looking at, kept in step with their files."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

import msgspec
from msgspec import Struct

from oyunhane.kernel import ApiError, Game, RuleViolation, StartError
from oyunhane.kernel.testing import CallTimeout, Sandbox, limit_calls
from oyunhane.plugins.authoring.dev.site import Site
from oyunhane.plugins.authoring.dev.source import Source
from oyunhane.plugins.authoring.dev.table import Act, Bot, Move, after, bot_move

OWN_PACKAGE = "oyunhane.plugins.authoring"
NOT_THE_GAMES = (OWN_PACKAGE, "oyunhane.kernel", "importlib", "contextlib")


class Deal(Struct, frozen=True, forbid_unknown_fields=True):
    seed: int = 0
    options: dict[str, Any] = {}
    players: int | None = None


class Failure(Exception):
    """The game refused or raised. The message is for its author."""


class Session:
    """After a save, the same moves are played on the new code, as far as it accepts them.

    `picture` is all that the page shows. Its `revision` changes whenever it does, and its
    `board` whenever the board must be loaded afresh. `site` serves that.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._game: type[Game[Any, Any]] | None = None
        self._declared: dict[str, Any] = {"options": {"properties": {}}, "players": []}
        self._deal = Deal()
        self._moves: list[Move] = []
        # The table after the deal, and after each of the moves that could be played.
        self._tables: list[Sandbox] = []
        self._error: str | None = None
        self._board = ""
        self.site: Site | None = None
        self.picture: dict[str, Any] = {}

    def refresh(self) -> None:
        """If the new code cannot be loaded, the table stays on show with the error."""
        if not self._source.has_changed():
            return
        try:
            self._game = None
            with _reporting():
                game = self._source.load()
                site = Site(game)
            self.close()
            self._game, self.site, self._board = game, site, token_hex(8)
            listed = site.server.host.describe_game(game.kind)
            self._declared = {"options": listed.options, "players": listed.players}
            self._replay()
        except Failure as failure:
            self._error = str(failure)
        self._draw()

    def close(self) -> None:
        if self.site:
            self.site.close()

    def deal(self, deal: Deal) -> None:
        self._tables = [self._open(deal)]
        self._deal, self._moves, self._error = deal, [], None
        self._board = token_hex(8)
        self._draw()

    def play(self, step: Move | Bot) -> None:
        table = self._current()
        if getattr(step, "position", table.positions[0]) not in table.positions:
            raise Failure(f"The positions at this table are {table.positions}.")
        if isinstance(step, Bot) and step.position not in table.turn:
            raise Failure("Refused: not_your_turn")
        if isinstance(step, Act) and not isinstance(step.action.get("type"), str):
            raise Failure('An action needs a "type".')
        with _reporting():
            move = bot_move(table, step.position) if isinstance(step, Bot) else step
            self._tables.append(after(table, move))
        self._moves[len(self._tables) - 2 :] = [move]
        self._error = None
        self._draw()

    def undo(self) -> None:
        self._current()
        del self._tables[max(1, len(self._tables) - 1) :]
        del self._moves[len(self._tables) - 1 :]
        self._error = None
        self._draw()

    def _current(self) -> Sandbox:
        if self._game is None or not self._tables:
            raise Failure("Mend the error first, or deal again.")
        return self._tables[-1]

    def _open(self, deal: Deal) -> Sandbox:
        if self._game is None:
            raise Failure("Mend the error first.")
        with _reporting():
            return Sandbox(self._game, deal.seed, options=deal.options, players=deal.players)

    def _replay(self) -> None:
        """Moves that cannot be played are kept, in case the next save accepts them again."""
        self._tables, self._error = [], None
        self._tables.append(self._open(self._deal))
        for number, move in enumerate(self._moves, 1):
            try:
                with _reporting():
                    self._tables.append(after(self._tables[-1], move))
            except Failure as failure:
                stopped = f"The replay stopped before move {number} of {len(self._moves)}."
                raise Failure(f"{stopped}\n{failure}") from None

    def _draw(self) -> None:
        self.picture = {
            "revision": token_hex(8),
            "kind": self._source.kind,
            "declared": self._declared,
            "deal": self._deal,
            "error": self._error or "\n".join(self.site.faults if self.site else ()) or None,
            "board": self._board,
            "loaded": self._game is not None,
            "table": self._table_picture() if self._game else self.picture.get("table"),
        }

    def _table_picture(self) -> dict[str, Any] | None:
        if not self._tables:
            return None
        table = self._tables[-1]
        return {
            "result": table.result,
            "seats": [_seat(table, position) for position in (*table.positions, None)],
            "state": _reading(lambda: msgspec.Raw(msgspec.json.encode(table.state))),
            "now": table.now,
            "log": [
                {"move": move, "events": _reading(getattr, reached, "events")}
                for move, reached in zip((None, *self._moves), self._tables, strict=False)
            ],
        }


def _seat(table: Sandbox, position: int | None) -> dict[str, Any]:
    return {
        "position": position,
        "on_turn": position in table.turn,
        "out": position in table.out,
        "view": _reading(table.view, position),
        "actions": _reading(lambda: table.actions(position or 0)),
    }


def _reading(read: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
    """One part that fails is shown as its error, beside the parts that work."""
    try:
        with _reporting():
            return {"value": read(*arguments)}
    except Failure as failure:
        return {"error": str(failure)}


@contextmanager
def _reporting() -> Iterator[None]:
    """Turns all that a game can do wrong into a `Failure`, an endless loop included."""
    try:
        with limit_calls(OWN_PACKAGE):
            yield
    except RuleViolation as refusal:
        raise Failure(f"Refused: {refusal.reason}") from None
    except (ApiError, StartError, CallTimeout) as error:
        raise Failure(str(error)) from None
    except (Exception, SystemExit) as error:
        raise Failure(_traceback(error)) from None


def _traceback(error: BaseException) -> str:
    """Without the frames of the engine and of the import system."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(NOT_THE_GAMES)
    ]
    stack = traceback.StackSummary.extract(iter(frames)).format()
    cause = f"\nCaused by:\n{_traceback(error.__cause__)}" if error.__cause__ else ""
    return "".join([*stack, *traceback.format_exception_only(error)]).rstrip() + cause
