"""Whole games, played through the API with the moves that each game's cheap bot would make."""

import msgspec

from oyunhane.kernel.tables.bots import decision_for


def snapshot_of(world, table):
    location = world.host.tables.location_of("voice", next(iter(table.players.values())).id)
    return world.app.tables.rows.read(("voice", location))


def move(world, table, rng):
    """Returns whether the game goes on."""
    snapshot = snapshot_of(world, table)
    if not snapshot.table.on_turn:
        return not snapshot.table.result
    position = snapshot.table.on_turn[0]
    action = msgspec.to_builtins(decision_for(snapshot, position, None, rng, ()).make())
    view = table.act(table.players[position], action, snapshot.table.version).ok()
    return not view["summary"]["result"]


def play_out(world, tables, rng, resign_after=None):
    """Play the tables side by side to their ends, and return the number of moves."""
    moves = rounds = 0
    while tables and rounds != resign_after:
        world.advance(rng.uniform(0.2, 4))
        moves, rounds = moves + len(tables), rounds + 1
        tables = [table for table in tables if move(world, table, rng)]
    for table in tables:
        table.act(table.players[1], {"type": "resign"}).ok()
    return moves


def used_bytes(world):
    """The pages of the embedded store that are not free for reuse."""
    pragma = world.host.database.pragma
    return (pragma("page_count") - pragma("freelist_count")) * pragma("page_size")
