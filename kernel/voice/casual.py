"""Stand-ins and pauses, which keep a casual game going while people are away. All of it is pure."""

from msgspec.structs import replace

from oyunhane.kernel.contract.events import Event
from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player
from oyunhane.kernel.tables.timing import shifted
from oyunhane.kernel.tables.venue import TIMEOUTS_TO_FORFEIT
from oyunhane.kernel.voice.graces import grace_name, has_stand_ins, start_grace
from oyunhane.kernel.voice.table_data import data_of

PAUSE_DEADLINE = "pause"


def stand_in(step: Step, player: Player) -> None:
    if not player.automatic:
        step.mark(player.position, automatic=True)
        step.tell(Event("stand_in", player.position))


def take_back(step: Step, player: Player) -> None:
    """End a stand-in. Someone who does so from outside voice has a fresh grace."""
    if player.automatic and step.table.status == "playing":
        step.update_player(player.position, automatic=False, timeouts=0)
        step.tell(Event("returned", player.position))
        if not player.connected:
            start_grace(step, player, step.now)


def forgive_timeout(step: Step, player: Player) -> bool:
    """Deal with a turn that ran out, unless it counts as it would at any table."""
    if has_stand_ins(step.table):
        if player.timeouts >= TIMEOUTS_TO_FORFEIT:
            stand_in(step, player)
        return True
    if not player.connected:
        step.update_player(player.position, timeouts=player.timeouts - 1)
    return not player.connected


def leave_to_bot(step: Step, player: Player) -> None:
    """Give a person's position to a bot for good, or end the game if they were the last."""
    if all(other.bot or other.left or other.id == player.id for other in step.table.players):
        step.end(Result.canceled("abandoned"))
        return
    step.unschedule(grace_name(player))
    bot = {"id": step.new_id(), "bot": True, "automatic": True, "connected": True}
    step.update_player(player.position, **bot, timeouts=0, replaces=player.id)
    step.tell(Event("left", player.position))


def review_pause(step: Step) -> None:
    """Pause a casual game whose people are all absent, and go on once that is no longer so."""
    table = step.table
    if not table.terms.casual or table.status != "playing":
        return
    deserted = table.humans and not any(player.connected for player in table.humans)
    if deserted and table.paused_at is None:
        _pause(step)
    elif not deserted and table.paused_at is not None:
        _resume(step, table.paused_at)


def _pause(step: Step) -> None:
    """`paused_at` stops the game's clock and its bots."""
    step.table = replace(step.table, paused_at=step.now, deadlines={})
    step.schedule(PAUSE_DEADLINE, step.now + data_of(step.table).pause_ms)
    step.tell(Event("paused"))


def _resume(step: Step, paused_at: int) -> None:
    assert step.table.timing
    timing = shifted(step.table.timing, step.now - paused_at)
    step.table = replace(step.table, timing=timing, paused_at=None)
    step.unschedule(PAUSE_DEADLINE)
    step.tell(Event("resumed"))
    for player in step.table.humans:
        if not (player.connected or player.automatic):
            start_grace(step, player, step.now)
