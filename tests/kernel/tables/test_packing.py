"""Packing history: nothing that is read changes, whatever happens meanwhile."""

import multiprocessing
import os
import signal
from random import Random

import pytest

from tests.kernel.tables.toys import Count
from tests.support.games import move, play_out, used_bytes

LONG = {"plugins": {"count": {"goal": 270}}}


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "okey101", "replays"]}}


def loose_rows(world):
    return world.host.database.execute_sql("SELECT COUNT(*) FROM history").fetchone()[0]


def frames(world, game_id, offset=0, limit=10_000):
    return world.host.archive.frames(game_id, offset, limit)


def finished_chess(world, room, moves=6):
    table = room.play("chess")
    play_out(world, [table], Random(0), moves)
    return table.view()["game_id"]


def test_a_replay_a_log_and_an_export_are_the_same_once_packed(world, room):
    table = room.play("chess", takebacks=True)
    mover = table.mover()
    table.move()
    table.act(mover, {"type": "offer_takeback"}).ok()
    table.act(table.mover(), {"type": "accept_takeback"}).ok()
    for _ in range(4):
        table.move(lambda actions: actions[-1])
    replay = f"/table-games/replays/{table.act(mover, {'type': 'resign'}).ok()['game_id']}"
    paths = replay, f"{replay}?offset=2&limit=3", f"{replay}/export", f"{table.path}/log"
    before = [mover.get(path) for path in paths]
    assert [each.status for each in before] == [200] * 4
    assert loose_rows(world) == 9
    world.advance(20)
    assert loose_rows(world) == 0
    assert [mover.get(path).body for path in paths] == [each.body for each in before]
    world.restart(config={"plugins": {"enabled": ["okey101", "replays"]}})
    assert mover.get(replay).ok()["frames"] == before[0].json["frames"]


def test_a_hand_is_packed_when_it_ends_and_the_log_reads_across_the_seam(world, room):
    table, rng = room.play("okey101", speed="slow", options={"hands": 3}), Random(0)
    game_id = table.view()["game_id"]
    move(world, table, rng)
    world.advance(20)
    assert loose_rows(world) == 2
    while b'"hand_ended"' not in bytes(frames(world, game_id)[-1].events):
        move(world, table, rng)
    for _ in range(6):
        move(world, table, rng)
    before = frames(world, game_id)
    world.advance(20)
    assert loose_rows(world) == 6
    for offset in range(len(before) + 1):
        assert frames(world, game_id, offset, 9) == before[offset : offset + 9]


def test_a_long_game_with_no_hands_is_packed_as_it_runs(world_with):
    world = world_with(Count, LONG)
    table, rng = world.room().play("count", speed="slow"), Random(0)
    game_id = table.view()["game_id"]
    for _ in range(260):
        move(world, table, rng)
    before = frames(world, game_id)
    world.advance(20)
    assert (loose_rows(world), frames(world, game_id)) == (0, before)
    play_out(world, [table], rng)
    world.advance(20)
    transcript = world.host.archive.transcript(world.host.archive.get(game_id), {})
    assert [entry.view["total"] for entry in transcript.entries] == list(range(271))


def test_games_are_kept_for_good_by_default(world, room):
    game_id = finished_chess(world, room)
    world.restart(down=50 * 365 * 86_400)
    world.advance(61)
    assert len(frames(world, game_id)) == 8


@pytest.mark.embedded
def test_the_space_of_packed_rows_is_free_for_reuse(world_with):
    world = world_with(Count, LONG)
    table, rng = world.room().play("count", speed="slow"), Random(0)
    empty = used_bytes(world)
    while move(world, table, rng):
        pass
    assert used_bytes(world) - empty > 270 * 100
    world.advance(20)
    assert used_bytes(world) - empty < 270 * 50


@pytest.mark.parametrize("rival", ["packs", "prunes"])
def test_rows_that_another_node_takes_first_are_left_to_it(world, room, monkeypatch, rival):
    game_id, archive = finished_chess(world, room, 2), world.app.archive
    before, database = frames(world, game_id), world.host.database

    def after_the_rival():
        monkeypatch.undo()
        archive.history.pack() if rival == "packs" else archive.prune(0)
        return database.atomic()

    monkeypatch.setattr(database, "atomic", after_the_rival)
    archive.history.pack()
    assert frames(world, game_id) == (before if rival == "packs" else [])


def die_before(world, statement):
    """Serve for a minute in another process, which gets SIGKILL as it comes to this statement."""

    def serve():
        world.start()
        execute = world.host.database.execute_sql

        def execute_or_die(sql, *values):
            if sql.startswith(statement):
                os.kill(os.getpid(), signal.SIGKILL)
            return execute(sql, *values)

        world.host.database.execute_sql = execute_or_die
        world.advance(61)

    world.kill()
    process = multiprocessing.get_context("fork").Process(target=serve)
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    world.start()


@pytest.mark.embedded
def test_a_kill_in_the_middle_of_packing_or_pruning_loses_nothing_and_leaves_nothing(world, room):
    game_id = finished_chess(world, room, 2)
    before = frames(world, game_id)
    die_before(world, "INSERT INTO history_packs")
    assert (loose_rows(world), frames(world, game_id)) == (4, before)

    world.config["tables"] = {"history_days": 0}
    die_before(world, 'DELETE FROM "finished_games"')
    assert (loose_rows(world), frames(world, game_id)) == (0, before)
    assert world.host.archive.get(game_id)

    world.advance(120)
    assert (world.host.archive.get(game_id), frames(world, game_id)) == (None, [])
