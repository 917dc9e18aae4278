"""Moves that are ready together share a transaction."""

from functools import partial

import peewee
import pytest

from tests.kernel.tables.readings import CONFLICT, E4, sides, updates

pytestmark = pytest.mark.embedded
seeded = pytest.mark.parametrize("seed", range(6))


@pytest.fixture
def tables(room):
    return [room.play("chess", slot=slot) for slot in ("T01", "T02", "T03")]


def opening(table):
    white, _ = sides(table)
    return partial(table.act, white, E4, table.summary()["version"])


def last_move(table):
    return table.view()["game_view"]["last_move"]


def test_moves_that_are_ready_together_take_one_commit(world, tables, monkeypatch):
    first, *others = map(opening, tables)
    replies, statements = [], []
    # Each move that waits lets the next one arrive.
    monkeypatch.setattr(
        world.clock.loop, "wait_for_pass", lambda: others and replies.append(others.pop()())
    )
    world.storage.database.connection().set_trace_callback(statements.append)
    replies.append(first())
    assert statements.count("COMMIT") == 1
    assert [reply.status for reply in replies] == [200] * 3
    world.restart()
    for table in tables:
        table.players[1].come_back(table.room)
        assert table.view(table.players[1])["game_view"]["last_move"] == "e2e4"


def test_nobody_sees_a_move_while_it_waits(world, tables, monkeypatch):
    table, seen = tables[0], []
    _, black = sides(table)
    updates(black)
    monkeypatch.setattr(
        world.clock.loop, "wait_for_pass", lambda: seen.append((last_move(table), updates(black)))
    )
    opening(table)().ok()
    assert seen == [(None, [])]
    assert len(updates(black)) == 1


@seeded
def test_one_tables_failure_fails_no_other(world, tables, monkeypatch, seed):
    database, broken = world.storage.database, tables[1].view()["game_id"]
    execute = database.execute_sql

    def refuse(sql, values=()):
        if sql.startswith("INSERT INTO history") and values[0] == broken:
            raise peewee.OperationalError("disk I/O error")
        return execute(sql, values)

    moves = list(map(opening, tables))
    with monkeypatch.context() as patch:
        patch.setattr(database, "execute_sql", refuse)
        replies = world.clock.interleave(*moves, seed=seed)
    assert [reply.status for reply in replies] == [200, 503, 200]
    assert list(map(last_move, tables)) == ["e2e4", None, "e2e4"]
    moves[1]().ok()


@seeded
def test_of_two_moves_on_one_version_one_applies(world, tables, seed):
    table = tables[0]
    _, black = sides(table)
    move = opening(table)
    updates(black)
    replies = world.clock.interleave(move, move, opening(tables[1]), seed=seed)
    assert sorted(reply.status for reply in replies) == [200, 200, CONFLICT[0]]
    assert len(updates(black)) == 1


def test_a_waiting_move_goes_before_a_later_change_of_its_table(world, tables, monkeypatch):
    table = tables[0]
    _, black = sides(table)
    version = table.summary()["version"]
    updates(black)
    monkeypatch.setattr(world.clock.loop, "wait_for_pass", lambda: table.leave(black).ok())
    opening(table)().ok()
    heard = [(view["summary"]["version"], view["summary"]["status"]) for view in updates(black)]
    assert heard[:2] == [(version + 1, "playing"), (version + 2, "ended")]
