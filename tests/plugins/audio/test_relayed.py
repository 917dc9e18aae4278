"""Where sound must go through the relay, and what of a member's signalling passes there."""

import json

import pytest

from tests.plugins.audio.test_calls import TURN, ask, join, refusal, signal
from tests.plugins.lobby.club import Club, Hall

OWN, OWN_V6, RELAY = "198.51.100.2", "2001:db8::2", "203.0.113.7"
RELAYED = f"candidate:77 1 udp 41885439 {RELAY} 49200 typ relay raddr {OWN} rport 5000 generation 0"
CLEANED = f"candidate:49200 1 udp 41885439 {RELAY} 49200 typ relay raddr 0.0.0.0 rport 0"
DIRECT = [
    f"candidate:1 1 udp 2122260223 {OWN} 5000 typ host",
    f"candidate:1 1 tcp 2122260223 {OWN_V6} 9 typ host tcptype active",
    "candidate:1 1 udp 2122260223 ayses-laptop.local 5000 typ host",
    f"candidate:2 1 udp 1686052607 {OWN} 5000 typ srflx raddr 0.0.0.0 rport 0",
    f"candidate:2 1 udp 1686052607 {OWN} 5000 typ prflx note typ relay",
    f"{RELAYED}\r\na=candidate:1 1 udp 2122260223 {OWN} 5000 typ host",
]
FINGERPRINT = "a=fingerprint:sha-256 " + ":".join(["A1"] * 32)
# What is sent, and what arrives of it.
DESCRIPTION = {
    "v=0": "v=0",
    f"o=ayse 46 2 IN IP4 {OWN}": "o=- 46 2 IN IP4 0.0.0.0",
    f"s={OWN}": "s=-",
    f"u=http://{OWN}/": None,
    "m=audio 5000 UDP/TLS/RTP/SAVPF 111": "m=audio 9 UDP/TLS/RTP/SAVPF 111",
    f"c=IN IP6 {OWN_V6}": "c=IN IP4 0.0.0.0",
    f"a=rtcp:5000 IN IP4 {OWN}": None,
    f"a=remote-candidates:1 {OWN} 5000": None,
    **{f"a={candidate}": None for candidate in DIRECT[:-1]},
    f"a={RELAYED}": f"a={CLEANED}",
    f"a=ssrc:7 cname:ayse@{OWN}": "a=ssrc:7 cname:7",
    f"a=msid:{OWN} {OWN_V6}": None,
    f"a=x-unknown:{OWN}": None,
    FINGERPRINT: FINGERPRINT,
    "a=fmtp:111 minptime=10;useinbandfec=1": "a=fmtp:111 minptime=10;useinbandfec=1",
    "m=video 0 UDP/TLS/RTP/SAVPF 96": "m=video 0 UDP/TLS/RTP/SAVPF 96",
}


def at_a_halls_table(make_world, audio):
    club = Club(make_world({"plugins": {"enabled": ["okey"], "lobby": {}, "audio": audio}}))
    hall = Hall(**club.listed()[0])
    ayse, can = (hall.admit(club.visitor()) for _ in range(2))
    hall.table().open(ayse, "okey").ok()
    hall.table().join(can, 2).ok()
    return hall, ayse, can


@pytest.fixture(params=["hall", "relay_only"])
def pair(request, make_world):
    if request.param == "hall":
        room, *both = at_a_halls_table(make_world, TURN)
    else:
        room = make_world({"plugins": {"audio": TURN | {"relay_only": True}}}).room()
        both = room.enter(), room.enter()
    for person in both:
        assert join(person, room, slot="T01" if request.param == "hall" else None)["relay_only"]
    return both


def as_json(candidate, **more):
    return json.dumps({"candidate": candidate, "sdpMid": "0", "sdpMLineIndex": 0, **more})


def test_with_no_relay_a_halls_table_has_no_call(make_world):
    hall, ayse, _ = at_a_halls_table(make_world, {})
    ask(ayse, hall, "T01")
    error = ayse.socket.event("OP_ERROR")
    assert (error["code"], error["reason"]) == ("CALL_NOT_ALLOWED", "no_relay")
    assert ayse.socket.events("CALL_UPDATE") == []


def test_only_a_relays_candidate_passes_and_without_where_it_came_from(pair):
    for candidate in DIRECT:
        assert signal(*pair, as_json(candidate), "candidate") == []
    (passed,) = signal(*pair, as_json(RELAYED, relatedAddress=OWN), "candidate")
    assert json.loads(passed["data"]) == json.loads(as_json(CLEANED))


@pytest.mark.parametrize("data", [DIRECT[0], "[]", as_json(RELAYED, sdpMid=OWN)])
def test_a_candidate_that_cannot_be_read_is_refused(pair, data):
    assert (signal(*pair, data, "candidate"), refusal(pair[0])) == ([], "INVALID_FORM_BODY")


@pytest.mark.parametrize(("kind", "ending"), [("offer", "\r\n"), ("answer", "\n")])
def test_a_description_loses_every_address_but_the_relays(pair, kind, ending):
    (passed,) = signal(*pair, ending.join(DESCRIPTION), kind)
    assert passed["data"].split("\r\n") == [*filter(None, DESCRIPTION.values()), ""]


def test_friends_connect_directly_and_are_offered_the_relay_over_udp_and_tcp(make_world):
    bare, others = "turn:a.example:3478", ["turn:b.example?transport=udp", "turns:c.example:443"]
    room = make_world({"plugins": {"audio": TURN | {"turn_urls": [bare, *others]}}}).room()
    ayse, can = room.enter(), room.enter()
    _, update = join(ayse, room), join(can, room)
    assert not update["relay_only"]
    both = [f"{bare}?transport=udp", f"{bare}?transport=tcp"]
    assert update["ice_servers"][0]["urls"] == [*both, *others]
    assert signal(ayse, can, as_json(DIRECT[0]), "candidate")[0]["data"] == as_json(DIRECT[0])
