"""Events, the log, and the summaries that a channel is sent."""

from oyunhane.kernel.store.schema import KERNEL_SCHEMA
from tests.kernel.tables.readings import NO_TABLE, NOT_IN_VOICE, log, replay_of, told, updates

SUMMARY = "TABLE_GAME_SUMMARY"


def test_a_view_has_the_events_of_the_latest_change(room):
    table, watcher = room.play("relay"), room.enter()
    table.watch(watcher).ok()
    assert table.view()["events"] == [{"key": "starts", "position": 1, "values": {}}]
    added = [{"key": "added", "position": 1, "values": {"total": 1}}]
    assert table.move()["events"] == updates(watcher)[-1]["events"] == added
    table.players[4].leave_voice()
    assert table.view()["events"] == []


def test_a_timeout_is_told_with_what_was_played_for_it(world, room):
    table = room.play("relay")
    world.advance(20)
    assert told(table) == [("starts", 1), ("timeout", 1), ("added", 1)]


def test_the_log_is_the_replay_so_far_and_is_paged_like_one(room):
    table = room.play("relay", options={"goal": 4})
    for _ in range(3):
        game_id = table.move()["game_id"]

    def page(query):
        found = log(table, query=query)
        return [frame["number"] for frame in found["frames"]], found["next_offset"]

    assert page("") == ([1, 2, 3, 4], None)
    assert page("after=1&limit=2") == ([2, 3], 3)
    assert page("after=4") == ([], None)
    table.move()
    whole, replay = log(table), replay_of(table.players[1])
    assert (whole["game_id"], whole["frames"]) == (game_id, replay["frames"])
    assert replay["replay"]["id"] == game_id
    assert whole["frames"][-1]["events"] == [
        {"key": "added", "position": 4, "values": {"total": 4}}
    ]


def test_the_log_can_leave_out_its_views_and_says_which_version_it_reaches(room):
    table = room.play("relay", options={"goal": 4})
    version = table.move()["summary"]["version"]
    whole, light = log(table), log(table, query="views=false")
    assert light["frames"] == [{**frame, "game_view": None} for frame in whole["frames"]]
    assert (light["version"], len(light["frames"])) == (version, 2)


def test_the_log_needs_the_access_of_reading_the_table(room):
    table, stranger = room.table(), room.enter()
    path = f"{table.path}/log"
    assert stranger.get(f"{path}?connection_id={stranger.connection}").refusal == NO_TABLE
    table.open(room.owner, "count").ok()
    assert stranger.get(path).refusal == NOT_IN_VOICE
    empty = {"game_id": None, "frames": [], "next_offset": None, "version": 0}
    assert log(table, stranger) == empty
    assert room.owner.get(f"{path}?after=-1").fault == "after"


def test_a_history_from_before_events_reads_on_after_the_migration(world, room):
    table, database = room.play("duel"), world.storage.database
    table.move()
    database.execute_sql("ALTER TABLE history DROP COLUMN events")
    KERNEL_SCHEMA.migrations[0](database)
    table.move()
    assert [len(frame["events"]) for frame in log(table)["frames"]] == [0, 0, 1]


def test_the_channel_hears_when_a_table_opens_fills_ends_and_goes(world, room):
    bystander, elsewhere = room.enter(), world.room(beside=room).enter()
    table = room.play("duel")
    opened, started = bystander.socket.events(SUMMARY)
    where = {"guild_id": room.guild, "channel_id": room.channel, "slot": "T01"}
    assert opened["summary"]["status"] == "lobby"
    assert started == {**where, "summary": table.summary()}
    table.move()
    assert bystander.socket.events(SUMMARY) == []
    table.players[3].leave_voice()
    assert not bystander.socket.event(SUMMARY)["summary"]["players"][1]["connected"]
    world.advance(30 + 300)
    ended, gone = bystander.socket.events(SUMMARY)
    assert (ended["summary"]["status"], gone) == ("ended", {**where, "summary": None})
    assert elsewhere.socket.events(SUMMARY) == []
