"""The time that an absent player has to come back."""

from oyunhane.kernel.tables.step import Step
from oyunhane.kernel.tables.table import Player, Table

GRACE_MS = 30_000
LONG_GRACE_MS = 300_000


def has_stand_ins(table: Table) -> bool:
    """Whether a bot plays for those who are away: in a casual game of more than two."""
    return bool(table.terms.casual) and table.status == "playing" and len(table.players) > 2


def start_grace(step: Step, player: Player, since: int) -> None:
    """No grace runs during a pause."""
    table = step.table
    step.mark(player.position, connected=False)
    if table.paused_at is None:
        is_long = table.terms.casual and not has_stand_ins(table)
        step.schedule(grace_name(player), since + (LONG_GRACE_MS if is_long else GRACE_MS))


def grace_name(player: Player) -> str:
    return f"grace {player.position}"
