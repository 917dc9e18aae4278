"""Who gets into a call, and whose signalling passes."""

import base64
import hashlib
import hmac

import pytest

from oyunhane.kernel import StartError
from tests.plugins.cluster.nodes import FakeCluster, enter

SECRET = "5b0c1f7e9a3d4c6b8e2f"
TURN = {"turn_urls": ["turn:turn.example.com:3478"], "turn_secret": SECRET}


@pytest.fixture
def config():
    ranking = {"min_account_age_days": 0}
    enabled = ["chess", "okey", "ranking", "admin"]
    return {"plugins": {"enabled": enabled, "ranking": ranking, "chat": {}, "audio": {}}}


def ask(person, room, slot=None, client_id="tab"):
    asked = {"channel_id": room.channel, "slot": slot, "client_id": client_id}
    person.socket.send({"op": 64, "d": asked})


def latest(person):
    return person.socket.events("CALL_UPDATE")[-1]


def join(person, room, **fields):
    ask(person, room, **fields)
    person.peer_id = (update := latest(person))["peer_id"]
    return update


def peers(person):
    return [peer["user"]["id"] for peer in latest(person)["peers"]]


def refusal(person):
    error = person.socket.event("OP_ERROR")
    return error.get("reason", error["code"])


def signal(sender, receiver, data="v=0", kind="offer"):
    body = {"peer_id": receiver.peer_id, "attempt": 1, "type": kind, "data": data}
    sender.socket.send({"op": 66, "d": body})
    return receiver.socket.events("CALL_SIGNAL")


@pytest.fixture
def three(room):
    people = [room.enter() for _ in range(3)]
    for person in people:
        join(person, room)
    return people


def test_nobody_hears_of_a_call_until_they_join_and_there_is_no_outside_server(room):
    ayse, can = room.enter(), room.enter()
    first = join(ayse, room)
    assert (first["peers"], first["ice_servers"], first["relay_only"]) == ([], [], False)
    assert can.socket.events("CALL_UPDATE") == []
    assert [peer["peer_id"] for peer in join(can, room)["peers"]] == [ayse.peer_id]
    assert peers(ayse) == [can.id]


def test_signalling_passes_only_between_members_of_one_call(world, room, three):
    ayse, can, deniz = three
    (passed,) = signal(ayse, can)
    assert passed == {"peer_id": ayse.peer_id, "attempt": 1, "type": "offer", "data": "v=0"}
    assert deniz.socket.events("CALL_SIGNAL") == []
    other = world.room()
    join(other.owner, other)
    for outsider in (room.owner, other.owner):
        assert (signal(outsider, can), refusal(outsider)) == ([], "UNKNOWN_CALL_PEER")


def test_signalling_is_limited_in_size_and_rate(make_world, config):
    room = make_world(config | {"limits": {"scale": 1}}).room()
    ayse, can = room.enter(), room.enter()
    for person in (ayse, can):
        join(person, room)
    assert (signal(ayse, can, "x" * 3501), refusal(ayse)) == ([], "INVALID_FORM_BODY")
    assert sum(len(signal(ayse, can, kind="candidate")) for _ in range(201)) == 200
    assert refusal(ayse) == "RATE_LIMITED"


@pytest.mark.parametrize(("kind", "data"), [("offer", "v=0"), ("candidate", "ş" * 300)])
def test_nobody_can_flood_a_peer_with_offers_or_long_signals(make_world, config, kind, data):
    room = make_world(config | {"limits": {"scale": 1}}).room()
    ayse, can, deniz = three = [room.enter() for _ in range(3)]
    for person in three:
        join(person, room)
    assert sum(len(signal(ayse, can, data, kind)) for _ in range(11)) == 10
    assert (refusal(ayse), len(signal(ayse, deniz, data, kind))) == ("RATE_LIMITED", 1)


def test_arriving_again_and_again_is_limited_and_renewing_goes_on(make_world, config):
    room = make_world(config | {"limits": {"scale": 1}}).room()
    ayse, can = room.enter(), room.enter()
    join(can, room)
    for number in range(11):
        ask(ayse, room, client_id=str(number))
    assert (len(can.socket.events("CALL_UPDATE")), refusal(ayse)) == (10, "RATE_LIMITED")
    ask(ayse, room, client_id="9")
    assert ayse.socket.events("OP_ERROR") == []


def test_a_call_has_room_for_eight(room):
    *eight, ninth = [room.enter() for _ in range(9)]
    for person in eight:
        join(person, room)
    ask(ninth, room)
    assert refusal(ninth) == "CALL_FULL"
    eight[0].socket.send({"op": 65, "d": {"client_id": "tab"}})
    assert len(join(ninth, room)["peers"]) == 7


@pytest.mark.parametrize("how", ["leave", "kick", "ban", "mute", "site mute", "suspension"])
def test_the_others_are_told_to_cut_someone_who_must_go(world, room, three, how):
    gone, can, deniz = three
    guild, account = f"/guilds/{room.guild}", f"/admin/users/{gone.id}"
    {
        "leave": gone.leave_voice,
        "kick": lambda: room.owner.delete(f"{guild}/members/{gone.id}").ok(),
        "ban": lambda: room.owner.put(f"{guild}/bans/{gone.id}").ok(),
        "mute": lambda: room.owner.put(f"{guild}/mutes/{gone.id}", {"seconds": 60}).ok(),
        "site mute": lambda: world.admin.put(f"{account}/mute", {"reason": "Noise"}).ok(),
        "suspension": lambda: world.admin.put(f"{account}/suspension", {"reason": "Abuse"}).ok(),
    }[how]()
    assert (peers(can), peers(deniz)) == ([deniz.id], [can.id])
    ask(gone, room)
    assert (signal(gone, can), can.socket.events("CALL_UPDATE")) == ([], [])


def test_a_block_parts_those_two_and_nobody_else(room, three):
    ayse, rude, deniz = three
    ayse.put(f"/users/@me/blocks/{rude.id}").ok()
    assert (peers(ayse), peers(rude)) == ([deniz.id], [deniz.id])
    assert (signal(rude, ayse), len(signal(rude, deniz))) == ([], 1)
    assert [peer["user"]["id"] for peer in join(rude, room, client_id="new")["peers"]] == [deniz.id]
    ayse.delete(f"/users/@me/blocks/{rude.id}").ok()
    assert set(peers(ayse)) == {rude.id, deniz.id}


def test_renewing_changes_nothing_and_a_member_who_stops_is_dropped(world, room, three):
    ayse, can, silent = three
    peer_id = ayse.peer_id
    for _ in range(2):
        world.advance(46)
        join(ayse, room)
        ask(can, room)
    assert (ayse.peer_id, peers(can)) == (peer_id, [ayse.id])
    assert latest(silent)["peer_id"] is None


def test_another_client_of_the_account_takes_over_as_a_new_peer(room, three):
    ayse, can, _ = three
    before = ayse.peer_id
    assert join(ayse, room, client_id="phone")["client_id"] == "phone"
    ayse.socket.send({"op": 65, "d": {"client_id": "tab"}})
    ids = [peer["peer_id"] for peer in latest(can)["peers"]]
    assert ayse.peer_id in ids and before not in ids


def test_a_tables_call_is_for_its_players_and_a_ranked_game_takes_them_from_the_rooms(
    world, room, three
):
    first, third, spectator = three
    for person in (first, third):
        world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    room.play("chess", [first, third], ranked=True)
    assert peers(spectator) == []
    ask(first, room)
    ask(spectator, room, "T01")
    assert (refusal(first), refusal(spectator)) == ("ranked", "not_a_player")
    join(first, room, slot="T01")
    assert len(join(third, room, slot="T01")["peers"]) == 1


def test_those_who_stay_are_told_whom_a_ranked_game_took_from_the_call(world, room, three):
    first, third, spectator = three
    for person in (first, third):
        world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    room.play("chess", [first, third], ranked=True)
    assert [user["id"] for user in latest(spectator)["apart"]] == [first.id, third.id]


def test_a_room_sees_who_is_in_its_call_and_only_a_table_who_is_in_the_tables(world, room):
    first, third, other = (room.enter() for _ in range(3))
    room.play("chess", [first, third])

    def told(person):
        events = person.socket.events("CALL_MEMBERS_UPDATE")
        return [(each["slot"], len(each["users"])) for each in events]

    def listed(person):
        calls = person.get(f"{room.path}/calls?slot=T01").ok()
        return [(each["slot"], [user["id"] for user in each["users"]]) for each in calls]

    join(first, room), join(first, room)
    assert (told(other), listed(other)) == ([(None, 1)], [(None, [first.id])])
    join(first, room, slot="T01")
    assert (told(other), listed(other)) == ([(None, 0)], [])
    assert (told(third)[-1], listed(third)) == (("T01", 1), [("T01", [first.id])])
    assert world.person().get(f"{room.path}/calls").status in (403, 404)


def test_a_reserved_position_admits_to_the_call_only_until_the_game_starts(room):
    host, guest, *others = [room.enter() for _ in range(4)]
    table = room.table()
    table.open(host, "okey", casual=True, reserved={"2": guest.id}).ok()
    join(host, room, slot="T01"), join(guest, room, slot="T01")
    for position, person in enumerate([guest, *others], 2):
        table.join(person, position).ok()
    assert peers(host) == [guest.id]
    table.leave(guest).ok()
    assert peers(host) == []
    ask(guest, room, "T01")
    assert refusal(guest) == "not_a_player"


def test_a_public_hall_has_no_call_of_its_own(make_world):
    world = make_world({"plugins": {"lobby": {}, "audio": {}}})
    ayse, (hall,) = world.person(), world.stranger.get("/lobby").ok()["halls"]
    ayse.put(f"/lobby/halls/{hall['channel_id']}/members/@me").ok()
    ayse.connect()
    ayse.socket.send({"op": 4, "d": {"channel_id": hall["channel_id"]}})
    ayse.socket.send({"op": 64, "d": {"channel_id": hall["channel_id"], "client_id": "tab"}})
    assert refusal(ayse) == "public_room"


def test_turn_credentials_last_an_hour_and_the_secret_stays_on_the_server(make_world):
    world = make_world({"plugins": {"enabled": ["web"], "audio": TURN | {"relay_only": True}}})
    room = world.room()
    update = join(room.owner, room)
    (server,) = update["ice_servers"]
    assert server["username"] == f"{world.clock.now() // 1000 + 3600}:{room.owner.id}"
    signature = hmac.new(SECRET.encode(), server["username"].encode(), hashlib.sha1).digest()
    assert (base64.b64decode(server["credential"]), update["relay_only"]) == (signature, True)
    assert SECRET.encode() not in b"".join(
        [*room.owner.socket.heard, world.request("GET", "/web/site").body]
    )


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"relay_only": True}, "relay_only needs turn_urls"),
        ({"turn_urls": TURN["turn_urls"]}, "needs turn_secret"),
        (TURN | {"turn_urls": ["turn.example.com"]}, "plugins.audio.turn_urls"),
        (TURN | {"turn_secret": "CHANGE-ME"}, "turn_secret"),
        (TURN | {"turn_secret": "fifteen letters"}, "turn_secret"),
    ],
)
def test_a_config_that_is_unsafe_or_could_not_work_is_refused(make_world, section, said):
    with pytest.raises(StartError, match=said):
        make_world({"plugins": {"audio": section}})


def test_a_call_spans_nodes_and_a_lost_nodes_members_are_cut(make_store, tmp_path, config, request):
    cluster = FakeCluster(make_store(), tmp_path)
    request.addfinalizer(cluster.kill)
    nodes = [cluster.add(config) for _ in range(2)]
    room = cluster.room()
    here, there = (enter(node, room) for node in nodes)
    for person in (here, there):
        join(person, room)
    assert len(signal(here, there)) == 1
    cluster.lose(nodes[1])
    cluster.advance(17)
    assert peers(here) == []
