"""A venue decides who may sit at its tables, what absence means, and who hears of changes."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.tables.table import Player, Table

if TYPE_CHECKING:
    from oyunhane.kernel.tables.step import Step

TIMEOUTS_TO_FORFEIT = 2


class Update(Struct, frozen=True):
    """A committed change, as one node passes it to its own sockets.

    `departed` holds those who stopped being members or players with it. A `closed` table no longer
    exists.
    """

    snapshot: Snapshot
    departed: tuple[str, ...] = ()
    closed: bool = False
    echo: Any = None
    """Whatever the mover gave to `act`, on the node that committed it."""
    previous: Table | None = None
    """The last table at this location that this node delivered, if it knows of one."""


class Venue:
    """Extend this to seat players somewhere new. The kernel stores, times and recovers its tables.

    A method that takes a `Step` is pure: it changes the table through the step and nothing else,
    and may run again if its commit loses a race. Joining and leaving are such functions too, which
    the venue passes to `host.tables.change`. `venue_data_type` is the venue's own frozen struct,
    stored with each table; give any field that you add later a default. Without `keeps_history`,
    finished games are passed to `game_finished` and nothing of them is stored.
    """

    name: ClassVar[str]
    venue_data_type: ClassVar[Any] = None
    keeps_history: ClassVar[bool] = True
    bot_delay_ms: int = 0

    def members(self, table: Table) -> Collection[str]:
        """The IDs of the people at this table. The store allows each one table of the venue.

        By default they are its humans, until it ends.
        """
        players = () if table.status == "ended" else table.players
        return [player.id for player in players if not (player.bot or player.out)]

    def labels(self, table: Table) -> dict[str, str]:
        """Facts to keep in the record of a finished game."""
        return {}

    def on_deadline(self, step: Step, name: str, due_at: int) -> None:
        """A deadline set with `step.schedule` has come, and is no longer set."""

    def on_timeout(self, step: Step, player: Player) -> None:
        """A player's turn ran out. Unless this ends the game, the turn is then played for them.

        By default the second in a row forfeits.
        """
        if player.timeouts >= TIMEOUTS_TO_FORFEIT:
            step.forfeit(player.position, "timeouts")

    def on_return(self, step: Step, player: Player) -> None:
        """A player for whom the bot moves has sent an action, which is about to be judged."""

    def on_move(self, step: Step) -> None:
        """A player, a bot or the clock moved, and the game goes on."""

    def on_end(self, step: Step) -> None:
        """The game, or the lobby, has just ended."""

    def on_presence(self, step: Step) -> None:
        """Match the table to `step.present()`. Also runs each minute, and when a node is lost."""

    def on_outage(self, step: Step, ended_at: int) -> None:
        """The clocks were just corrected for downtime. Give the absent a full grace."""

    def present(self, table: Table) -> Collection[str]:
        """Who is connected to this table's location now, on any node."""
        return self.members(table)

    def cancellation(self, table: Table) -> str | None:
        """A reason why an open table cannot go on. Asked before each move, tick and deadline."""
        return None

    def committed(self, before: Table | None, after: Table) -> None:
        """Have side effects here, but do not change the table. Runs once, where it committed."""

    def area(self, location: str) -> str | None:
        """The start of a location, which the tables that are followed together share.

        Then `deliver` need only run on the nodes that call `host.tables.follow` for that area. With
        None, every node decodes every change.
        """
        return None

    def deliver(self, update: Update) -> Any:
        """Tell this node's sockets, in version order. What this returns is the mover's reply."""


class FollowedVenue(Venue):
    """A venue in which each location is an area of its own."""

    def area(self, location: str) -> str:
        return location
