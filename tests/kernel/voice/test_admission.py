"""A player's admission is worked out once, and again when anything that it rests on changes."""

import pytest

from tests.kernel.tables.readings import switch

VIEW_CHANNEL = str(1 << 10)


def hide_the_channel(room, player):
    room.owner.put(f"{room.path}/permissions/{player.id}", {"type": 1, "deny": VIEW_CHANNEL})


def take_the_role(room, player):
    room.owner.delete(f"/guilds/{room.guild}/members/{player.id}/roles/{player.role}").ok()


def kick(room, player):
    room.owner.delete(f"/guilds/{room.guild}/members/{player.id}")


def switch_games_off(room, player):
    switch(room.server, games_enabled=False).ok()


@pytest.mark.parametrize("change", [hide_the_channel, take_the_role, kick, switch_games_off])
def test_a_player_who_has_moved_is_refused_as_a_reader_would_be(room, change):
    players = [room.enter(), room.enter()]
    for player in players:
        player.role = room.give_role(player, int(VIEW_CHANNEL))
    room.owner.patch(f"/guilds/{room.guild}/roles/{room.guild}", {"permissions": str(1 << 20)}).ok()
    table = room.play("chess", players)
    table.move()
    table.move()
    mover = table.mover()
    action, version = table.legal(mover)["actions"][0], table.summary(mover)["version"]

    change(room, mover)

    refused = mover.get(table.path)
    assert refused.status in (403, 404)
    assert table.act(mover, action, version).refusal == refused.refusal
