"""Tables that a plugin opens, and the hooks that tell it of sockets, voice and tables."""

import pytest

from oyunhane.kernel import ApiError, TableRequest, Theme
from tests.support.plugins import install_plugin  # noqa: F401

CHESS = TableRequest("chess", "normal")


@pytest.fixture
def heard():
    return []


@pytest.fixture
def config(install_plugin, heard):  # noqa: F811
    install_plugin(
        "listener",
        room_themes=lambda: {"wide": Theme(slots=12), "mine": Theme(slots=9)},
        started=lambda: heard.append("started"),
        socket_changed=lambda user_id: heard.append(("socket", user_id)),
        voice_changed=lambda user_id, connected: heard.append(("voice", user_id, connected)),
        table_changed=lambda slot, table: heard.append((slot, table.status, len(table.players))),
    )
    return {"plugins": {"enabled": ["chess", "listener"]}, "themes": {"mine": {"slots": 2}}}


def test_a_plugin_adds_themes_and_the_config_outranks_it(world, heard):
    themes = world.person().get("/room-themes").ok()["themes"]
    assert (len(themes["wide"]["slots"]), len(themes["mine"]["slots"])) == (12, 2)
    assert heard == ["started"]


def test_only_the_first_socket_and_the_last_are_reported(world, heard):
    ayse = world.person()
    ayse.connect()
    ayse.connect()
    ayse.sockets[0].close()
    assert (heard[1:], world.host.has_socket(ayse.id)) == ([("socket", ayse.id)], True)
    ayse.socket.drop()
    assert (heard[2:], world.host.has_socket(ayse.id)) == ([("socket", ayse.id)], False)


def test_joining_and_leaving_voice_are_reported(room, heard):
    ayse = room.enter()
    ayse.leave_voice()
    assert heard[-2:] == [("voice", ayse.id, True), ("voice", ayse.id, False)]


def test_a_tables_changes_are_reported_but_not_its_moves(room, heard):
    table = room.play("chess")
    table.move()
    table.move()
    table.leave(table.players[1]).ok()
    changes = [each[1:] for each in heard if each[0] == "T01"]
    assert changes == [("lobby", 1), ("playing", 2), ("ended", 2)]


def test_a_plugins_lobby_has_no_host_and_stands_empty_until_its_time_is_up(world, room):
    ayse, ali, table, voice = room.enter(), room.enter(), room.table("T02"), world.host.voice
    voice.open_table(room.channel, "T02", CHESS, {1: ayse.id, 3: ali.id}, 20_000)
    assert table.join(room.owner, 1).status == 409
    assert "host" not in table.join(ayse, 1).ok()["summary"]
    assert ayse.delete(f"{table.path}/reservations/3").status == 403
    table.leave(ayse).ok()
    world.advance(19)
    assert voice.slots(room.channel) == {"T01": "empty", "T02": "open", "T03": "empty"}
    world.advance(1)
    assert voice.summary(room.channel, "T02").result.reason == "abandoned"
    assert voice.slots(room.channel)["T02"] == "ended"


def test_a_plugins_lobby_with_bots_starts_when_its_person_sits(world, room):
    world.host.voice.open_table(room.channel, "T01", CHESS, {3: room.owner.id}, 20_000, bots=[1])
    assert room.table().join(room.owner, 3).ok()["summary"]["status"] == "playing"


def test_no_player_changes_the_line_up_of_a_plugins_table(make_world):
    world = make_world()
    room = world.room()
    ayse, ali, table = room.enter(), room.enter(), room.table()
    okey = TableRequest("okey", "normal")
    world.host.voice.open_table(room.channel, "T01", okey, {1: ayse.id, 2: ali.id}, 20_000, [3])
    assert table.join(ayse, 4).refusal == (409, "TABLE_GAME_CONFLICT", "reserved")
    table.join(ayse, 1).ok()

    assert ayse.delete(f"{table.path}/bots/3").status == 409
    assert ayse.put(f"{table.path}/bots/4").status == 409
    assert [table.join(room.owner, position).status for position in (2, 3)] == [409, 409]


def test_a_plugins_table_is_refused_as_a_players_would_be(world, room):
    def refusal(slot="T01", request=CHESS, reserved=None):
        with pytest.raises(ApiError) as raised:
            reserved = reserved or {1: room.owner.id}
            world.host.voice.open_table(room.channel, slot, request, reserved, 20_000)
        return raised.value.code

    assert refusal(slot="T04") == "UNKNOWN_TABLE_GAME"
    assert refusal(request=TableRequest("go", "fast")) == "INVALID_FORM_BODY"
    assert refusal(reserved={2: room.owner.id}) == "INVALID_FORM_BODY"
    assert refusal(reserved={1: world.person().id}) == "MISSING_PERMISSIONS"
    ranked = TableRequest("chess", "fast", ranked=True)
    assert refusal(request=ranked) == "FEATURE_TEMPORARILY_DISABLED"
    room.table().open(room.owner).ok()
    assert refusal() == "TABLE_GAME_CONFLICT"
