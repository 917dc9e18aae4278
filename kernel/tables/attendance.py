"""What being away means at a table, as one pure policy. Each kind of table has its own values."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table
from oyunhane.kernel.tables.timing import resumed
from oyunhane.kernel.tables.venue import TIMEOUTS_TO_FORFEIT

GRACE = "grace "
PAUSE = "pause"
TOGETHER_MS = 5_000


class Attendance(Struct, frozen=True, kw_only=True):
    """A venue calls these methods from its own `on_` methods.

    Whoever is absent has `grace_ms` to come back. Then, if they have no position in a game, they
    are put out with `vacate`. Otherwise a bot stands in for them, with `stand_ins`, or they lose.

    A second timeout in a row has the same effect, unless `timeouts` is `free`. If it is `lenient`,
    those of the absent do not count. With `pause_ms`, a game that nobody attends stops for up to
    that long.
    """

    vacate: Callable[[Step, str], object]
    grace_ms: int
    stand_ins: bool = False
    timeouts: Literal["strict", "lenient", "free"] = "strict"
    pause_ms: int | None = None

    @staticmethod
    def is_connected(table: Table, member_id: str) -> bool:
        player = table.player(member_id)
        return player.connected if player else GRACE + member_id not in table.deadlines

    def review(self, step: Step) -> None:
        """Mark who has come back, and start a grace for whoever is absent."""
        members, ends_at = step.venue.members(step.table), step.now + self.grace_ms
        present = step.present() if members else ()
        for id_ in members:
            if not self.is_connected(step.table, id_):
                if id_ in present:
                    self._welcome(step, id_)
                elif step.table.deadlines.get(GRACE + id_, 0) > ends_at:
                    step.schedule(GRACE + id_, ends_at)  # A lobby's longer grace ended with it.
            elif id_ not in present:
                self._start_grace(step, id_, step.now)
        self.review_pause(step)

    def after_outage(self, step: Step, ended_at: int) -> None:
        """The absent all have a full grace again."""
        present = step.present()
        for id_ in step.venue.members(step.table):
            if id_ not in present:
                self._start_grace(step, id_, ended_at)
        self.review(step)

    def on_deadline(self, step: Step, name: str, due_at: int) -> None:
        """Settle the end of a grace or of a pause. Other names are passed over."""
        if name == PAUSE:
            self.review(step)
            if step.table.paused_at is not None:
                step.end(Result.canceled("abandoned"))
        elif (id_ := name.removeprefix(GRACE)) in step.venue.members(step.table):
            if self.pause_ms:
                self.review(step)
            if id_ in step.present():
                self._welcome(step, id_)
            elif step.table.paused_at is None:
                self._end_grace(step, id_, due_at)

    def on_timeout(self, step: Step, player: Player) -> None:
        if self.timeouts == "lenient" and not player.connected:
            step.update_player(player.position, timeouts=player.timeouts - 1)
        elif self.timeouts != "free" and player.timeouts >= TIMEOUTS_TO_FORFEIT:
            self._give_up_on(step, player, "timeouts")

    def take_back(self, step: Step, player: Player) -> None:
        """End a stand-in. Someone who does so while they are not connected has a fresh grace."""
        if player.automatic and step.table.status == "playing":
            step.update_player(player.position, automatic=False, timeouts=0)
            step.tell(Event("returned", player.position))
            if not player.connected:
                self._start_grace(step, player.id, step.now)

    def review_pause(self, step: Step) -> None:
        """Pause a game whose people are all absent, and go on once that is no longer so."""
        table = step.table
        if not self.pause_ms or table.status != "playing":
            return
        deserted = table.humans and not any(player.connected for player in table.humans)
        if deserted and table.paused_at is None:
            step.table = replace(
                table, paused_at=step.now, deadlines={PAUSE: step.now + self.pause_ms}
            )
            step.tell(Event("paused"))
        elif not deserted and table.paused_at is not None:
            step.table = resumed(
                replace(table, paused_at=None, deadlines={}), step.now - table.paused_at
            )
            step.tell(Event("resumed"))
            for player in table.humans:
                if not (player.connected or player.automatic):
                    self._start_grace(step, player.id, step.now)

    @staticmethod
    def end_wait(step: Step, member_id: str) -> None:
        """Drop the grace of someone who is no longer waited for."""
        step.unschedule(GRACE + member_id)

    def _welcome(self, step: Step, id_: str) -> None:
        self.end_wait(step, id_)
        if player := step.table.player(id_):
            self.take_back(step, replace(player, connected=True))
            step.update_player(player.position, connected=True, automatic=False, removed=False)

    def _start_grace(self, step: Step, id_: str, since: int) -> None:
        """No grace runs during a pause."""
        if player := step.table.player(id_):
            step.mark(player.position, connected=False)
        if step.table.paused_at is None:
            step.schedule(GRACE + id_, since + self.grace_ms)

    def _end_grace(self, step: Step, id_: str, due_at: int) -> None:
        table, player = step.table, step.table.player(id_)
        if player is None or table.status == "lobby":
            self.vacate(step, id_)
        elif not (self.stand_ins or self.pause_ms) and self._all_left_together(step, due_at):
            step.end(Result.canceled("abandoned"))
        else:
            self._give_up_on(step, player, "disconnect")

    def _all_left_together(self, step: Step, due_at: int) -> bool:
        """Graces are equally long, so the first to end belongs to the player who left first."""
        table, present = step.table, step.present()
        return not any(player.id in present for player in table.players) and all(
            not player.connected
            and table.deadlines.get(GRACE + player.id, due_at) <= due_at + TOGETHER_MS
            for player in table.humans
        )

    def _give_up_on(self, step: Step, player: Player, reason: str) -> None:
        if not self.stand_ins:
            step.forfeit(player.position, reason)
        elif not player.automatic:
            step.mark(player.position, automatic=True)
            step.tell(Event("stand_in", player.position))
