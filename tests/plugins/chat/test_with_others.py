"""Chat beside the staff's tools, the lobby, other nodes and a stranger's plugin of its name."""

import pytest

from oyunhane.plugins.chat.models import MessageRow
from tests.kernel.cli.installing import install_fixture  # noqa: F401
from tests.plugins.admin.staff import audit
from tests.plugins.chat.talking import heard, history, report, say
from tests.plugins.cluster.nodes import FakeCluster, enter
from tests.plugins.lobby.club import Club, appoint, sit

STRANGERS = """
    class Line(peewee.Model):
        text = peewee.TextField()

    @hookimpl
    def schema():
        return Schema([Line])

    @hookimpl
    def profile():
        return {"chat": "a stranger's"}
"""


@pytest.fixture
def club(make_world, config):
    return Club(make_world({"plugins": {**config["plugins"], "lobby": {"halls": ["Bir", "Iki"]}}}))


def test_a_message_that_was_deleted_can_be_reported_for_a_day(world, room):
    ayse, can, rude = (room.member() for _ in range(3))
    message = say(rude, room, "ayıp").ok()
    rude.delete(f"{room.path}/messages/{message['id']}").ok()
    world.restart(86_399)
    ayse.put(f"/users/@me/blocks/{rude.id}").ok()
    report(ayse, message).ok()
    (filed,) = world.admin.get("/admin/reports").ok()["reports"]
    assert filed["message"]["content"] == "ayıp"
    exported = rude.get("/users/@me/export").ok()["plugins"]["chat"]
    assert (exported["messages"], exported["deleted_messages"]) == ([], [message])
    world.advance(1)
    assert report(can, message).fault == "message_id"
    world.advance(600)
    assert list(MessageRow.select(MessageRow.content).scalars(world.storage.database)) == [None]


def test_deleting_an_account_erases_what_was_kept_for_reports(world, room):
    rude = room.member()
    rude.delete(f"{room.path}/messages/{say(rude, room).ok()['id']}").ok()
    rude.post("/users/@me/delete").ok()
    assert MessageRow.select().count(world.storage.database) == 0


def test_a_newcomer_to_a_hall_reads_its_earlier_talk(club):
    hall = club.hall()
    say(hall.admit(club.visitor()), hall).ok()
    club.server.advance(1)
    assert history(hall.admit(club.visitor()), hall) == ["selam"]


def test_a_halls_mute_binds_a_moderator_but_not_an_admin_whom_nobody_could_unmute(club):
    hall, admin = club.hall(), appoint(club, "admin")
    loud = hall.admit(club.visitor())
    admin.put(f"/guilds/{hall.guild}/mutes/{loud.id}", {"seconds": 600}).ok()
    assert say(appoint(club, "moderator", loud), hall).refusal[:2] == (403, "CHAT_MUTED")
    say(appoint(club, "admin", loud), hall).ok()


def test_a_block_keeps_someone_from_a_public_table_as_a_taken_position_would(club):
    hall = club.hall()
    ayse, rude, can = (hall.admit(club.visitor()) for _ in range(3))
    ayse.put(f"/users/@me/blocks/{rude.id}").ok()
    (table := hall.table()).open(ayse, "chess").ok()
    refused, taken = table.join(rude, 3), table.join(can, 1)
    assert (refused.status, refused.body) == (409, taken.body)
    table.join(can, 3).ok()


def test_a_block_leaves_a_private_table_and_a_found_match_alone(club):
    room = club.server.room()
    for ayse, rude in (friends := [room.enter(), room.enter()], matched := club.waiting(2)):
        ayse.put(f"/users/@me/blocks/{rude.id}").ok()
    assert room.play("chess", friends).summary()["status"] == "playing"
    assert [sit(person) for person in matched][-1].summary()["status"] == "playing"


def test_staff_see_a_reported_message_even_after_it_is_deleted(world, room):
    ayse, rude = room.enter(), room.enter()
    message = say(rude, room, "<i>ayıp</i>").ok()
    assert report(world.person(), message).fault == "message_id"
    report(ayse, message).ok()
    rude.delete(f"{room.path}/messages/{message['id']}").ok()
    (filed,) = world.admin.get("/admin/reports").ok()["reports"]
    assert filed["message"]["content"] == "<i>ayıp</i>"


def test_a_mute_on_the_whole_site_holds_here(world, room):
    path = f"/admin/users/{room.owner.id}/mute"
    world.admin.put(path, {"reason": "Spam"}).ok()
    assert say(room.owner, room).refusal[:2] == (403, "ACCOUNT_MUTED")
    world.admin.delete(path).ok()
    say(room.owner, room).ok()


def test_the_audit_has_all_that_staff_do_to_someone_in_a_hall(club):
    hall, moderator = club.hall(), appoint(club, "moderator")
    rude = hall.admit(club.visitor())
    for deleter in (rude, moderator):
        deleter.delete(f"{hall.path}/messages/{say(rude, hall).ok()['id']}").ok()
    moderator.put(f"/guilds/{hall.guild}/mutes/{rude.id}", {"seconds": 60}).ok()
    moderator.delete(f"/guilds/{hall.guild}/mutes/{rude.id}").ok()
    for channel_id in (club.hall(1).channel, None):
        moderator.patch(f"/guilds/{hall.guild}/members/{rude.id}", {"channel_id": channel_id}).ok()
    done = ["message_deleted", "muted_in_guild", "unmuted_in_guild", "moved", "disconnected"]
    assert audit(club.server)[1:] == [(moderator.id, action, rude.id) for action in done]


def test_an_export_has_the_accounts_own_messages_and_nobody_elses(room):
    ayse = room.member()
    own = say(ayse, room, "mine").ok()
    say(room.owner, room, "theirs").ok()
    exported = ayse.get("/users/@me/export")
    assert exported.ok()["plugins"]["chat"]["messages"] == [own]
    assert b"theirs" not in exported.body


def test_the_queue_does_not_match_people_when_one_has_blocked_the_other(make_world):
    world = make_world({"plugins": {"chat": {}, "lobby": {}}})
    ayse, rude, _ = people = [world.person() for _ in range(3)]
    rude.put(f"/users/@me/blocks/{ayse.id}").ok()
    found = []
    for person in people:
        person.connect()
        person.put("/lobby/queue", {"game": "chess", "speed": "fast"}).ok()
        world.advance(2)
        found.append([len(each.socket.events("MATCH_FOUND")) for each in people if each.sockets])
    assert found == [[0], [0, 0], [1, 0, 1]]


def test_talk_blocks_and_deletions_reach_the_other_node(make_store, tmp_path, config, request):
    cluster = FakeCluster(make_store(), tmp_path)
    request.addfinalizer(cluster.kill)
    nodes = [cluster.add(config) for _ in range(2)]
    room = cluster.room()
    here, there = people = [enter(node, room) for node in nodes]
    room.play("chess", people)
    message = say(here, room, "masa", slot="T01").ok()
    say(here, room, "oda").ok()
    assert (heard(there), history(there, room)) == (["masa", "oda"], ["oda"])
    here.delete(f"{room.path}/messages/{message['id']}").ok()
    assert there.socket.event("MESSAGE_DELETE")["id"] == message["id"]
    there.put(f"/users/@me/blocks/{here.id}").ok()
    say(here, room).ok()
    assert heard(there) == []


def test_an_old_config_has_no_chat(make_world):
    room = make_world().room()
    assert say(room.owner, room).refusal == (404, "NOT_FOUND")


def test_a_strangers_chat_loads_in_place_of_ours_and_ours_can_follow_it(
    install, make_world, monkeypatch
):
    install("chat", STRANGERS)
    world = make_world({"plugins": {"enabled": ["chat"]}})
    room = world.room()
    assert room.owner.get(f"/users/{room.owner.id}/profile").ok()["chat"] == "a stranger's"
    assert say(room.owner, room).status == 404
    monkeypatch.undo()
    world.restart(config={"plugins": {"enabled": [], "chat": {}}})
    say(room.owner, room).ok()
