"""Making up for downtime and for lost nodes, so that nobody is a no-show for them."""

from collections.abc import Callable

from msgspec.structs import replace

from oyunhane.kernel import Host, Table
from oyunhane.plugins.tournaments import results
from oyunhane.plugins.tournaments.rooms import Rooms
from oyunhane.plugins.tournaments.tournament import Call, Tournament

# Two readings of the clock differ a little, which is no downtime.
LEAST_DOWNTIME_MS = 1000


def downtime(host: Host) -> int:
    uptime = host.node.uptime()
    return host.clock.now() - uptime


def recover(host: Host, rooms: Rooms, seen: Tournament) -> Callable[[Tournament], None] | None:
    """Give everyone who is called the full time again, and return the change to commit, if any."""
    head, now = seen.head, host.clock.now()
    if head.status != "running":
        return None
    nodes, down = tuple(sorted(host.node.alive())), downtime(host)
    was_down, lost = down - head.downtime >= LEAST_DOWNTIME_MS, {*head.nodes} - {*nodes}
    if nodes == head.nodes and not was_down:
        return None
    tables: dict[int, Table] = {}
    for _, call in seen.called() if was_down or lost else ():
        if table := rooms.table(head.id, call):
            rooms.extend(table, now + 1000 * head.rules.call_seconds)
            tables[call.number] = table
        host.clock.pause()
    went_unnoticed = lost and len(head.nodes) > 1

    def mend(draft: Tournament) -> None:
        for pairing, call in draft.called():
            if (table := tables.get(call.number)) and table.play:
                is_recent = table.play.started_at > now - results.DOUBT_MS
                if went_unnoticed and is_recent and _lacks_someone(table, call):
                    results.recall(draft, pairing.id)
                else:
                    draft.set_pairing(pairing.id, call=replace(call, game_id=table.play.id))
        if went_unnoticed:
            results.forgive(draft, now)
        missed, next_at = down - draft.head.downtime, draft.head.next_at
        if missed >= LEAST_DOWNTIME_MS:
            draft.set(downtime=down, next_at=next_at and next_at + missed)
        draft.set(nodes=nodes)

    return mend


def _lacks_someone(table: Table, call: Call) -> bool:
    return any(table.player(user_id) is None for user_id, _ in call.seats.values())
