"""Sitting down and getting up, with other work going on between the node's round trips."""

from functools import partial

import pytest

from oyunhane.kernel.testing.clock import FakeClock
from tests.simulation.stores import SharedStore

ORDERS = range(100)


@pytest.fixture
def room(backends, tmp_path):
    with SharedStore.started(backends, tmp_path, clock=FakeClock()) as store:
        yield store.world.room()


@pytest.mark.parametrize("watches_already", [False, True])
def test_a_player_is_never_a_spectator_too(room, watches_already):
    """The sitting races a request to watch, or else another change of the table."""
    owner, guest, table = room.owner, room.enter(), room.table()
    watch, seat_bot = partial(table.watch, guest), partial(owner.put, f"{table.path}/bots/3")
    for seed in ORDERS:
        table.open(owner, "okey").ok()
        if watches_already:
            watch().ok()
        rival = seat_bot if watches_already else watch
        sat, _ = owner.server.clock.interleave(partial(table.join, guest, 2), rival, seed=seed)
        sat.ok()
        views = [update["view"] for update in guest.socket.events("TABLE_GAME_UPDATE")]
        for view in (*views, table.view(guest)):
            summary = view["summary"]
            if guest.id in [player["user_id"] for player in summary["players"]]:
                seen = view["viewer_position"], view["spectating"], summary["spectator_count"]
                assert seen == (2, False, 0), seed
        table.leave(guest).ok()
        table.leave(owner).ok()


def test_only_a_tables_players_keep_its_chairs(room):
    """One person sits down as another gets up."""
    owner, coming, going, table = room.owner, room.enter(), room.enter(), room.table()
    seats = {}
    for seed in ORDERS:
        table.open(owner, "okey").ok()
        table.join(going, 2).ok()
        rivals = partial(table.join, coming, 3), partial(table.leave, going)
        for response in owner.server.clock.interleave(*rivals, seed=seed):
            response.ok()
        seats |= {v["user_id"]: v["seat"] for v in owner.socket.events("VOICE_STATE_UPDATE")}
        at_table = {user_id for user_id, seat in seats.items() if "T01" in seat}
        assert at_table == {owner.id, coming.id}, seed
        table.leave(coming).ok()
        table.leave(owner).ok()
