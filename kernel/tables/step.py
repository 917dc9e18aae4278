"""One change to one table, worked out with no I/O."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.contract.clocks import Turn
from oyunhane.kernel.contract.game import Action
from oyunhane.kernel.contract.results import Result, RuleViolation
from oyunhane.kernel.errors import TABLE_CONFLICT
from oyunhane.kernel.tables import timing as clocks
from oyunhane.kernel.tables.expiry import play_out
from oyunhane.kernel.tables.rules import Rules
from oyunhane.kernel.tables.table import Play, Player, Table
from oyunhane.kernel.tables.venue import Venue

NOBODY = Turn(-1, ())

Played = Action | tuple[Action, ...] | None


class HistoryEntry(Struct, frozen=True):
    """A point in a game's history: the table after a deal, a move or the end.

    `position` played `action`, or its time ran out and the server played that tuple of actions.
    `ended_by` resigned, forfeited or lost on time.
    """

    table: Table
    position: int | None = None
    action: Played = None
    ended_by: int | None = None


class Step:
    """A draft of the table's next version. `table` always shows the changes so far."""

    __slots__ = ("_new_id", "closed", "history", "now", "rng", "rules", "table", "venue")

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
        self.closed = False
        self._new_id = new_id

    def present(self) -> Collection[str]:
        """Who is connected, as the venue's `present` says."""
        return self.venue.present(self.table)

    def seat(self, position: int, player_id: str) -> None:
        """Raises `TABLE_GAME_CONFLICT` if the position is not free or the player is seated."""
        if self.table.player(player_id):
            raise TABLE_CONFLICT("You already play at this table.")
        self._add(Player(position, player_id))

    def seat_bot(self, position: int) -> None:
        self._add(Player(position, self._new_id(), bot=True, automatic=True))

    def unseat(self, position: int) -> None:
        """Free a position. A running game needs all of its own, so seat a bot in the same step."""
        others = tuple(player for player in self.table.players if player.position != position)
        self.table = replace(self.table, players=others)

    def mark(
        self, position: int, *, connected: bool | None = None, automatic: bool | None = None
    ) -> None:
        """Note that a player came or went, or hand their moves to the bot and back."""
        if connected is not None:
            self._update_player(position, connected=connected)
        if automatic is not None:
            self._update_player(position, automatic=automatic)

    def set_venue_data(self, venue_data: Any) -> None:
        self.table = replace(self.table, venue_data=venue_data)

    def schedule(self, name: str, at: int) -> None:
        """Have the venue's `on_deadline` called at a time, in place of any earlier setting."""
        self.table = replace(self.table, deadlines={**self.table.deadlines, name: at})

    def unschedule(self, *names: str) -> None:
        kept = {name: at for name, at in self.table.deadlines.items() if name not in names}
        self.table = replace(self.table, deadlines=kept)

    def close(self) -> None:
        """Remove the table. An open one ends first, as abandoned."""
        self.end(Result.canceled("abandoned"))
        self.closed = True

    def free_positions(self) -> list[int]:
        return [position for position in self._rules.game.positions if not self.table.at(position)]

    def start(self, state: Any = None) -> None:
        """Deal a game to a full table, or begin from `state`. An ended table can start again."""
        if self.table.status == "playing" or self.free_positions():
            raise TABLE_CONFLICT("A game starts only at a full table with no game running.")
        self.table = replace(
            self.table,
            status="playing",
            players=tuple(replace(player, timeouts=0, turns=0) for player in self.table.players),
            play=Play(self._new_id(), self.now),
            state_format=self._rules.game.state_format,
            timing=None,
            result=None,
        )
        self._advance(self._rules.game.start(self.rng) if state is None else state, None, None)

    def reopen(self) -> None:
        """Make an ended table a lobby again, with the same players."""
        if self.table.status == "playing":
            raise TABLE_CONFLICT("The game is still running.")
        self.table = replace(
            self.table, status="lobby", play=None, state=None, timing=None, result=None
        )

    def act(self, position: int, action: Action) -> None:
        """Play an action for a position, or raise `RuleViolation`."""
        table = self.table
        if table.status == "ended":
            raise RuleViolation("game_over")
        if table.timing is None or position not in table.timing.turn.positions:
            raise RuleViolation("not_your_turn")
        state = self._rules.game.apply(table.state, position, action, self.rng)
        player = table.at(position)
        if player and player.timeouts and table.timing.turn.counts:
            self._update_player(position, timeouts=0)
        self._advance(state, position, action)

    def end(self, result: Result, by: int | None = None) -> None:
        """End the game or lobby, unless it has ended.

        `by` is the position that gave up, which for a forfeit is its loser. Nobody loses a game
        that is held: it ends as abandoned instead.
        """
        if self.table.held and result.kind != "canceled":
            result, by = Result.canceled("abandoned"), None
        if self.table.status != "ended":
            self._finish(result, None, None, by or result.loser)

    def expire(self) -> None:
        """The clock ran out: a bank loses the game, and a single turn is played for its owner."""
        timing, game = self.table.timing, self._rules.game
        assert timing
        turn = timing.turn
        if timing.banks:
            self.concede(min(turn.positions, key=timing.banks.__getitem__), "timeout")
            return
        for player in self.table.players if turn.counts else ():
            if player.position in turn.positions and not player.automatic:
                self._update_player(player.position, timeouts=player.timeouts + 1)
                self.venue.on_timeout(self, replace(player, timeouts=player.timeouts + 1))
                if self.table.status == "ended":
                    return
        try:
            state, played = play_out(game, self.table.state, self.rng)
        except RuleViolation as error:
            raise RuntimeError("expire() broke the game's own rules") from error
        self._advance(state, turn.positions[0], played)
        if (
            self.table.on_turn
            and self.table.timing
            and self.table.timing.turn.number == turn.number
        ):
            raise RuntimeError("expire() did not move on to a new turn")

    def concede(self, position: int, reason: str) -> None:
        """End the game with everyone else as its winners."""
        others = [player.position for player in self.table.players if player.position != position]
        self.end(Result.win(*others, reason=reason), by=position)

    @property
    def _rules(self) -> Rules:
        if self.rules is None:
            raise TABLE_CONFLICT("This table's game is not enabled, or cannot be read.")
        return self.rules

    def _add(self, player: Player) -> None:
        if player.position not in self.free_positions():
            raise TABLE_CONFLICT("That position is taken, or this game does not use it.")
        players = sorted((*self.table.players, player), key=lambda seated: seated.position)
        self.table = replace(self.table, players=tuple(players))

    def _update_player(self, position: int, **changes: Any) -> None:
        players = tuple(
            replace(player, **changes) if player.position == position else player
            for player in self.table.players
        )
        self.table = replace(self.table, players=players)

    def _advance(self, state: Any, position: int | None, action: Played) -> None:
        """Take a new state from the game, and let the clocks and turn counts follow it."""
        table, rules = self.table, self._rules
        result = rules.game.result(state)
        turn = NOBODY if result else rules.game.turn(state)
        timing, players = table.timing, table.players
        allowed, version = rules.milliseconds[table.speed], table.version + 1
        if timing is None:
            banks = dict.fromkeys(rules.game.positions, allowed) if rules.banked else {}
            timing = clocks.begin(turn, allowed, banks, self.now, version)
        elif turn != timing.turn:
            was, same = timing.turn, turn.number == timing.turn.number
            if was.counts:
                done = [p for p in was.positions if not (same and p in turn.positions)]
                players = tuple(
                    [replace(p, turns=p.turns + 1) if p.position in done else p for p in players]
                )
            begun = clocks.begin(turn, allowed, clocks.charge(timing, self.now), self.now, version)
            if not same:
                timing = begun
            elif timing.banks:  # Whoever has acted in a shared turn stops paying for it.
                timing = replace(begun, shared_since=timing.shared_since)
            else:
                timing = replace(timing, turn=turn)
        self.table = replace(table, state=state, timing=timing, players=players, bot_at=None)
        if result:
            self._finish(result, position, action, None)
        else:
            self._add_history(position, action, None)

    def _finish(self, result: Result, position: int | None, action: Played, by: int | None) -> None:
        timing = self.table.timing
        if timing:
            timing = replace(timing, banks=clocks.charge(timing, self.table.held_at or self.now))
        self.table = replace(
            self.table, status="ended", result=result, timing=timing, bot_at=None, held_at=None
        )
        self._add_history(position, action, by)
        self.venue.on_end(self)

    def _add_history(self, position: int | None, action: Played, by: int | None) -> None:
        if play := self.table.play:
            self.table = replace(self.table, play=Play(play.id, play.started_at, play.entries + 1))
            self.history.append(HistoryEntry(self.table, position, action, by))
