"""One change to one table, worked out with no I/O."""

from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from oyunhane.kernel.contract.bots import Level
from oyunhane.kernel.contract.clocks import Turn
from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.game import Action, OffTurnAction
from oyunhane.kernel.contract.options import NO_TERMS
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.errors import TABLE_CONFLICT, invalid
from oyunhane.kernel.tables import standings
from oyunhane.kernel.tables import timing as clocks
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.table import PastTurn, Play, Player, Table
from oyunhane.kernel.tables.venue import Venue

NOBODY = Turn(-1, ())
# Each of two players can take one turn back, and must then play on before asking again.
TURNS_KEPT = 4

Played = Action | tuple[Action, ...] | None


class HistoryEntry(Struct, frozen=True):
    """A point in a game's history: the table after a deal, a move, an event or the end.

    `position` played `action`, or its time ran out and the server played that tuple of actions.
    `ended_by` resigned, forfeited or lost on time.
    """

    table: Table
    position: int | None = None
    action: Played = None
    ended_by: int | None = None
    events: tuple[Event, ...] = ()


class Step:
    """A draft of the table's next version. `table` always shows the changes so far.

    Take the time from `now`, and randomness from `rng`.
    """

    __slots__ = (
        "_recorded",
        "closed",
        "history",
        "keeps_version",
        "new_id",
        "now",
        "rng",
        "rules",
        "table",
        "told",
        "venue",
    )

    def __init__(
        self,
        table: Table,
        rules: Rules | None,
        venue: Venue,
        now: int,
        rng: Random,
        new_id: Callable[[], str],
    ) -> None:
        self.table = table
        self.rules = rules
        self.venue = venue
        self.now = now
        self.rng = rng
        self.history: list[HistoryEntry] = []
        self.told: list[Event] = []
        # With `keeps_version`, an action made against the version before is still accepted.
        self.closed = self.keeps_version = False
        self._recorded = 0
        self.new_id = new_id

    def present(self) -> Collection[str]:
        """Who is connected, as the venue's `present` says."""
        return self.venue.present(self.table)

    def seat(self, position: int, player_id: str) -> None:
        """Raises `TABLE_GAME_CONFLICT` if the position is not free or the player is seated."""
        if self.table.player(player_id):
            raise TABLE_CONFLICT("You already play at this table.")
        self._add(Player(position, player_id))
        if player_id in (awaited := self.table.awaited):
            self.table = replace(
                self.table, awaited=tuple(each for each in awaited if each != player_id)
            )

    def seat_bot(self, position: int, level: Level = "normal") -> None:
        """Give a free position to a bot."""
        self._add(Player(position, self.new_id(), bot=True, automatic=True, level=level))

    def unseat(self, position: int) -> None:
        """Free a position. A running game needs all of its own, so seat a bot in the same step."""
        others = tuple(player for player in self.table.players if player.position != position)
        self.table = replace(self.table, players=others)

    def mark(
        self, position: int, *, connected: bool | None = None, automatic: bool | None = None
    ) -> None:
        """Note that a player came or went, or hand their moves to the bot and back."""
        if connected is not None:
            self.update_player(position, connected=connected)
        if automatic is not None:
            self.update_player(position, automatic=automatic)

    def update_player(self, position: int, **changes: Any) -> None:
        players = tuple(
            replace(player, **changes) if player.position == position else player
            for player in self.table.players
        )
        self.table = replace(self.table, players=players)

    def tell(self, event: Event) -> None:
        """Add a public event to this change, and to the log of a running game."""
        self.told.append(event)

    def set_venue_data(self, venue_data: Any) -> None:
        """Replace the venue's own struct."""
        self.table = replace(self.table, venue_data=venue_data)

    def schedule(self, name: str, at: int) -> None:
        """Have the venue's `on_deadline` called at a time, in place of any earlier setting."""
        self.table = replace(self.table, deadlines={**self.table.deadlines, name: at})

    def unschedule(self, *names: str) -> None:
        """Drop these deadlines, if they are set."""
        kept = {name: at for name, at in self.table.deadlines.items() if name not in names}
        self.table = replace(self.table, deadlines=kept)

    def close(self) -> None:
        """Remove the table. An open one ends first, as abandoned."""
        self.end(Result.canceled("abandoned"))
        self.closed = True

    def free_positions(self) -> list[int]:
        """Those of the game's positions that nobody holds."""
        return [position for position in self._rules.game.positions if not self.table.at(position)]

    def start(self, state: Any = None) -> None:
        """Deal a game to a full table, or begin from `state`. An ended table can start again."""
        if self.table.status == "playing" or self.free_positions():
            raise TABLE_CONFLICT("A game starts only at a full table with no game running.")
        self.table = replace(
            self.table,
            status="playing",
            players=tuple(
                replace(player, timeouts=0, turns=0, out=0, may_offer_at=0, may_ask_at=0)
                for player in self.table.players
            ),
            play=Play(self.new_id(), self.now),
            state_format=self._rules.game.state_format,
            timing=None,
            result=None,
        )
        if state is None:
            state = self._rules.deal(self.rng, self.table.terms.first)
        if narrator := self._rules.narrator:
            self.told += narrator.deal_events(state)
        self._advance(state, None, None)

    def reopen(self) -> None:
        """Make an ended table a lobby again, with the same players."""
        if self.table.status == "playing":
            raise TABLE_CONFLICT("The game is still running.")
        players = tuple(replace(player, out=0) for player in self.table.players)
        self.table = replace(
            self.table,
            players=players,
            status="lobby",
            play=None,
            state=None,
            timing=None,
            result=None,
        )

    def act(self, position: int, action: Action | Mapping[str, Any]) -> None:
        """Play one of the game's actions for a position, or raise `RuleViolation`.

        JSON data is decoded as a client's would be, so a malformed one raises a 400 `ApiError`. The
        table's own actions, such as `resign`, are not the game's.
        """
        table = self.table
        if not isinstance(action, Action):
            action = self._decoded(action)
        if table.status == "ended":
            raise RuleViolation("game_over")
        player = table.at(position)
        may_interrupt = isinstance(action, OffTurnAction) and player and not player.out
        if table.timing is None or not (position in table.timing.turn.positions or may_interrupt):
            raise RuleViolation("not_your_turn")
        rules, turn = self._rules, table.timing.turn
        state = rules.game.apply(table.state, position, action, self.rng)
        if player and player.timeouts and (turn.counts or turn.intermission):
            self.update_player(position, timeouts=0)
        if rules.narrator:
            self.told += rules.narrator.action_events(table.state, position, action, state)
        self._advance(state, position, action)

    def end(self, result: Result, by: int | None = None) -> None:
        """End the game or lobby, unless it has ended.

        `by` is the position that gave up, which for a forfeit is its loser. Nobody loses a game
        that is held: it ends as abandoned instead.
        """
        if self.table.held and result.kind != "canceled":
            result, by = Result.canceled("abandoned"), None
        if self.table.terms == NO_TERMS:
            result = replace(result, cause=None)
        if self.table.status != "ended":
            self._finish(result, None, None, by or result.loser)

    def forfeit(self, position: int, reason: str) -> None:
        """A player is gone. The game carries on without them if it can, and else they forfeit."""
        if not self._carry_on_without(position, reason):
            removed = (player := self.table.at(position)) and player.removed
            self.end(Result.forfeit(position, reason, "removed" if removed else None))

    def concede(self, position: int, reason: str) -> None:
        """A player gives up. The game goes on without them if it can, or the other sides win."""
        if not self._carry_on_without(position, reason):
            winners = standings.opponents(position, self.table.players, self._rules.sides)
            self.end(Result.win(*winners, reason=reason), by=position)

    def play_out(self) -> None:
        """Have the game play the rest of a turn that ran out."""
        before, on_turn, narrator = self.table.state, self.table.on_turn, self._rules.narrator
        try:
            state, moves = self._rules.play_out(before, self.rng)
        except RuleViolation as error:
            raise RuntimeError("expire() broke the game's own rules") from error
        if narrator:
            if (reached := moves[0].before if moves else state) is not before:
                self.told += narrator.change_events(before, reached)
            for move in moves:
                self.told += narrator.action_events(*move)
        self._advance(state, on_turn[0] if on_turn else None, tuple(m.action for m in moves))

    def freeze(self) -> Table:
        """The draft as the next version. Bots wait unless a person is connected or is out."""
        if len(self.told) > self._recorded and self.table.status == "playing":
            # Events that came with no move get an entry of their own.
            self._add_history(None, None, None)
        table, bot_at = self.table, None
        if table.bot_on_turn and table.paused_at is None:
            is_watched = any(not p.bot and (p.connected or p.out) for p in table.players)
            bot_at = (table.bot_at or self.now + self.venue.bot_delay_ms) if is_watched else None
        return replace(
            table,
            version=table.version + 1,
            changed_at=self.now,
            bot_at=bot_at,
            events=tuple(self.told),
            unmoved_since=(table.unmoved_since or table.version) if self.keeps_version else None,
        )

    @property
    def _rules(self) -> Rules:
        if self.rules is None:
            raise TABLE_CONFLICT("This table's game is not enabled, or cannot be read.")
        return self.rules

    def _decoded(self, data: Mapping[str, Any]) -> Action:
        if not isinstance(data.get("type"), str):
            raise invalid("action.type", "Expected a string")
        action = self._rules.decode_action(data)
        if action is None:
            raise RuleViolation("unsupported_action")
        return action

    def _add(self, player: Player) -> None:
        if player.position not in self.free_positions():
            raise TABLE_CONFLICT("That position is taken, or this game does not use it.")
        players = sorted((*self.table.players, player), key=lambda seated: seated.position)
        self.table = replace(self.table, players=tuple(players))

    def _carry_on_without(self, position: int, reason: str) -> bool:
        rules, before = self.rules, self.table.state
        if not (rules and rules.elimination and self.table.status == "playing"):
            return False
        state = rules.elimination.remove(before, position, self.rng)
        if state is None:
            return False
        self._put_out([position], {"reason": reason})
        if rules.narrator:
            self.told += rules.narrator.change_events(before, state)
        self._advance(state, None, None, by=position)
        return True

    def _put_out(self, positions: Collection[int], values: dict[str, str]) -> None:
        order = 1 + max(player.out for player in self.table.players)
        for player in self.table.players:
            if player.position in positions and not player.out:
                self.update_player(player.position, out=order, automatic=player.bot)
                self.tell(Event("out", player.position, values))

    def _advance(
        self, state: Any, position: int | None, action: Played, by: int | None = None
    ) -> None:
        """Take a new state from the game, and let the clocks and turn counts follow it."""
        table, rules = self.table, self._rules
        result = rules.game.result(state)
        turn = NOBODY if result else rules.game.turn(state)
        timing, players = clocks.follow(table, turn, rules, table.stopped_at or self.now)
        self.table = replace(table, state=state, timing=timing, players=players, bot_at=None)
        if table.terms.draw_offers or table.terms.takebacks:
            self.table = _with_offers_after(table, self.table, position)
        if rules.elimination:
            self._put_out(rules.elimination.out(state), {})
        if result:
            self._finish(result, position, action, by)
        else:
            self._add_history(position, action, None)

    def _finish(self, result: Result, position: int | None, action: Played, by: int | None) -> None:
        table, timing = self.table, self.table.timing
        if timing:
            stopped_at = table.stopped_at or self.now
            timing = replace(timing, banks=clocks.charge(timing, stopped_at))
        self.table = replace(
            table,
            status="ended",
            result=standings.completed(
                result, table.players, self.rules.sides if self.rules else ()
            ),
            timing=timing,
            bot_at=None,
            held_at=None,
            paused_at=None,
            draw_offer=None,
            takeback_offer=None,
            past_turns=(),
        )
        self._add_history(position, action, by)
        self.venue.on_end(self)

    def _add_history(self, position: int | None, action: Played, by: int | None) -> None:
        if play := self.table.play:
            self.table = replace(self.table, play=Play(play.id, play.started_at, play.entries + 1))
            events, self._recorded = tuple(self.told[self._recorded :]), len(self.told)
            self.history.append(HistoryEntry(self.table, position, action, by, events))


def _with_offers_after(before: Table, after: Table, mover: int | None) -> Table:
    """A move ends the other side's offers, and the start of its turn is kept for a takeback."""
    past = before.past_turns
    if before.terms.takebacks and mover and before.timing and before.play:
        number = before.timing.turn.number
        if not past or (past[-1].position, past[-1].number) != (mover, number):
            state = encode(before.state).decode()
            past = (*past, PastTurn(mover, number, state, before.play.entries))[-TURNS_KEPT:]
    return replace(
        after,
        draw_offer=mover if before.draw_offer == mover else None,
        takeback_offer=mover if before.takeback_offer == mover else None,
        past_turns=past,
    )
