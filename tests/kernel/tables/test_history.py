"""History rows, the records of finished games, and their pruning."""

import json

import pytest

from oyunhane.kernel import Export
from oyunhane.kernel.store.models import RecordPlayerRow
from tests.kernel.tables.readings import E4, position_of, sides
from tests.kernel.tables.toys import Add, Count

A_MINUTE_AND_A_HALF = 90 / 86_400


@pytest.fixture
def records():
    return []


@pytest.fixture
def world(world_with, records):
    return world_with(
        Count,
        {"tables": {"history_days": A_MINUTE_AND_A_HALF}},
        game_finished=lambda record: records.append(record),
        check_ranked_seat=lambda: True,
    )


def test_a_finished_game_is_recorded_with_places_turns_and_who_ended_it(world, room, records):
    table, began = room.play("chess", slot="T02"), world.clock.now()
    white, black = sides(table)
    table.act(white, E4).ok()
    world.advance(3)
    table.act(white, {"type": "resign"}).ok()
    world.restart()
    (record,) = records
    assert world.host.archive.get(record.id) == record
    assert (record.started_at, record.ended_at) == (began, began + 3000)
    assert record.ended_by == position_of(table, white)
    assert record.labels == {"guild_id": room.guild, "channel_id": room.channel, "slot": "T02"}
    standings = {player.id: (player.place, player.turns) for player in record.players}
    assert standings == {white.id: (2, 1), black.id: (1, 0)}


def test_history_has_the_public_view_after_the_deal_each_move_and_the_end(world, room, records):
    table = room.play("count", speed="fast")
    table.move()
    world.advance(5)
    table.players[3].leave_voice()
    table.leave(table.players[1]).ok()
    frames = world.host.archive.frames(records[0].id, 0, 100)
    seen = [(frame.position, json.loads(bytes(frame.view))["total"]) for frame in frames]
    assert seen == [(None, 0), (1, 1), (3, 2), (None, 2)]


def test_a_lobby_that_never_started_leaves_no_record(room, records):
    table = room.table()
    table.open(room.owner).ok()
    table.leave(room.owner).ok()
    assert records == []


def test_old_games_are_pruned_but_not_running_ones_or_a_ranked_record(world, room, records):
    archive, running = world.host.archive, room.play("chess", slot="T03")
    for ranked in (False, True):
        table = room.play("chess", ranked=ranked)
        table.leave(table.players[1]).ok()
    casual, rated = records
    world.advance(60)
    assert archive.get(casual.id) == casual
    world.advance(60)
    for record in (casual, rated):
        assert (archive.get(record.id), archive.frames(record.id, 0, 9)) == (None, [])
        assert archive.of_player(record.players[0].id, None, 9) == []
    assert archive.ended_after(0, "", 9) == [rated]
    running.leave(running.players[1]).ok()
    assert len(archive.frames(records[2].id, 0, 9)) == 2


class Exporting(Count):
    def export(self, transcript):
        return Export("txt", "text/plain", f"{len(transcript.actions)} of {self.settings.goal}")


class TriesBeforeItPlays(Exporting):
    def expire(self, state, rng):
        position = self.turn(state).positions[0]
        self.apply(state, position, Add(), rng)
        return self.apply(state, position, Add(), rng)


@pytest.mark.parametrize("game", [Exporting, TriesBeforeItPlays])
def test_an_export_has_the_moves_played_on_a_timeout_and_the_tables_settings(world_with, game):
    world = world_with(game, {"plugins": {"count": {"goal": 3}}})
    table = world.room().play("count", speed="fast")
    table.move()
    world.advance(5)
    table.move()
    world.restart(config={"plugins": {"count": {"goal": 50}}})
    (record,) = world.host.archive.of_player(table.players[1].id, None, 9)
    assert world.host.archive.export(record, {}).text == "3 of 3"


def test_a_deleted_accounts_games_are_unlisted_a_slice_at_a_time(world):
    person, database, left = world.person(), world.host.database, []
    rows = [{"player_id": person.id, "game_id": str(number)} for number in range(250)]
    RecordPlayerRow.insert_many(rows).execute(database)
    world.clock.interleave(
        lambda: world.host.delete_account(person.id),
        check=lambda: left.append(RecordPlayerRow.select().count(database)),
    )
    assert {150, 50, 0} <= set(left)


def test_a_game_is_not_listed_under_an_account_that_was_deleted_while_it_ran(world, room):
    table = room.play("chess")
    gone, stays = table.players.values()
    gone.post("/users/@me/delete").ok()
    world.restart()
    table.leave(stays).ok()
    assert world.host.archive.of_player(gone.id, None, 9) == []
    assert len(world.host.archive.of_player(stays.id, None, 9)) == 1
