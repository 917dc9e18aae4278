"""Blocks and mutes."""

from tests.plugins.chat.talking import FORBIDDEN, MANAGE_MESSAGES, heard, history, say


def test_whoever_blocks_someone_gets_nothing_of_theirs_until_they_unblock(room):
    ayse, rude = room.enter(), room.enter("rude")
    say(rude, room, "before").ok()
    heard(ayse)
    ayse.put(f"/users/@me/blocks/{rude.id}").ok(204)
    blocks = ayse.socket.event("CHAT_BLOCKS_UPDATE")
    assert blocks == ayse.get("/users/@me/blocks").ok()
    assert [user["username"] for user in blocks["blocked"]] == ["rude"]
    say(rude, room, "after").ok()
    say(ayse, room, "hers").ok()
    assert heard(ayse) == history(ayse, room) == ["hers"]
    assert heard(rude) == ["before", "after", "hers"]
    assert rude.socket.events("CHAT_BLOCKS_UPDATE") == []
    ayse.delete(f"/users/@me/blocks/{rude.id}").ok(204)
    assert history(ayse, room) == ["hers", "after", "before"]


def test_only_another_account_that_exists_can_be_blocked(world):
    ayse, gone = world.person(), world.person()
    ayse.put(f"/users/@me/blocks/{gone.id}").ok()
    gone.post("/users/@me/delete").ok()
    assert ayse.get("/users/@me/export").ok()["plugins"]["chat"]["blocked"] == []
    assert ayse.put(f"/users/@me/blocks/{gone.id}").refusal == (404, "UNKNOWN_USER")
    assert ayse.put(f"/users/@me/blocks/{ayse.id}").fault == "user_id"


def test_a_mute_lasts_its_time_through_a_restart_and_only_in_its_guild(world, room):
    loud, other = room.enter(), world.room()
    loud.post(f"/invites/{other.invite}").ok()
    mute = room.owner.put(f"/guilds/{room.guild}/mutes/{loud.id}", {"seconds": 60}).ok()
    assert mute["until"] == "2026-10-03T07:13:00.000Z"
    assert [loud.socket.event("CHAT_MUTE_UPDATE")] == [mute]
    assert room.owner.get(f"/guilds/{room.guild}/mutes").ok() == [mute]
    world.restart(59)
    refused = say(loud, room)
    assert (refused.refusal, refused.json["until"]) == ((403, "CHAT_MUTED"), mute["until"])
    say(loud, other).ok()
    world.advance(1)
    say(loud, room).ok()


def test_muting_needs_manage_messages_and_a_higher_role(room):
    moderator, peer, loud = room.member(), room.member(), room.member()

    def path(person):
        return f"/guilds/{room.guild}/mutes/{person.id}"

    assert moderator.put(path(loud), {"seconds": 9}).refusal == FORBIDDEN
    assert moderator.get(f"/guilds/{room.guild}/mutes").refusal == FORBIDDEN
    role = room.give_role(moderator, MANAGE_MESSAGES)
    room.owner.put(f"/guilds/{room.guild}/members/{peer.id}/roles/{role}").ok()
    for person in (peer, room.owner, moderator):
        assert moderator.put(path(person), {"seconds": 9}).refusal == FORBIDDEN
    moderator.put(path(loud), {"seconds": 9}).ok()
    assert loud.delete(path(loud)).refusal == FORBIDDEN
    moderator.delete(path(loud)).ok(204)
    say(loud, room).ok()


def test_a_muted_member_who_is_handed_the_room_can_talk(world, room):
    loud = room.member()
    room.owner.put(f"/guilds/{room.guild}/mutes/{loud.id}", {"seconds": 28 * 86_400}).ok()
    room.owner.patch(f"/guilds/{room.guild}", {"owner_id": loud.id}).ok()
    say(loud, room).ok()
    assert loud.get(f"/guilds/{room.guild}/mutes").ok() == []
