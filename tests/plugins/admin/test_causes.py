"""A result says when staff or a ban ended a game, except at a table with no terms."""

import pytest

pytestmark = pytest.mark.parametrize("terms", [{}, {"casual": False}], ids=["plain", "with terms"])


def test_a_table_that_staff_end(world, room, terms):
    table = room.play("chess", **terms)
    world.admin.delete(f"/admin/tables/{room.channel}/T01").ok()
    cause = {"cause": "staff"} if terms else {}
    assert table.result() == {"kind": "canceled", "reason": "abandoned", **cause}


def test_a_player_who_is_banned(world, room, terms):
    table = room.play("chess", **terms)
    stays, pest = table.players.values()
    room.owner.put(f"/guilds/{room.guild}/bans/{pest.id}").ok()
    players = stays.get(table.path).ok()["summary"]["players"]
    assert [player.get("removed") for player in players] == [None, True if terms else None]
    world.advance(31)
    result = stays.get(table.path).ok()["summary"]["result"]
    assert (result["reason"], result.get("cause")) == ("disconnect", "removed" if terms else None)


def test_a_player_who_is_kicked_and_comes_back(world, room, terms):
    table = room.play("chess", **terms)
    stays, kicked = table.players.values()
    room.owner.delete(f"/guilds/{room.guild}/members/{kicked.id}").ok()
    kicked.post(f"/invites/{room.invite}").ok()
    kicked.join_voice(room)
    players = stays.get(table.path).ok()["summary"]["players"]
    assert [(each["connected"], "removed" in each) for each in players] == [(True, False)] * 2
