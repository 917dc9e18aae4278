"""Writing to many sockets, and to one that reads slowly."""

import json
import select
import socket
from contextlib import ExitStack

import gevent.socket
import pytest

from oyunhane.kernel.wire import writer as module
from oyunhane.kernel.wire.reader import SocketReader
from oyunhane.kernel.wire.sockets import Upgrade
from oyunhane.kernel.wire.websocket import MAX_UNREAD_BYTES, WebSocket
from oyunhane.kernel.wire.writer import SocketWriter, WriteBatch
from tests.kernel.wire.raw import Raw, frame, head


@pytest.fixture
def connect():
    """Makes the server's end of a WebSocket, and the client's plain socket."""
    batch, writers = WriteBatch(lambda: None), []

    def connect():
        ours, theirs = map(stack.enter_context, gevent.socket.socketpair())
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        reader = SocketReader(ours)
        writers.append(SocketWriter(reader, batch))
        return WebSocket(reader, writers[-1], Upgrade(None, "127.0.0.1", {}, None)), theirs

    with ExitStack() as stack:
        yield connect
        for writer in writers:
            writer.drop()
        gevent.sleep(0.001)


def test_a_move_overtakes_the_tail_of_an_event_for_a_crowd(connect, monkeypatch):
    monkeypatch.setattr(module, "MAX_WRITERS_PER_PASS", 2)
    (player, players_end), *crowd = (connect() for _ in range(11))
    heard = []

    def read(client):
        heard.append(client.recv(100)[2:])

    clients = [players_end, *(client for _, client in crowd)]
    readers = [gevent.spawn(read, client) for client in clients]
    for peer, _ in crowd:
        peer.send(b"event")
    readers[1].join()
    player.send(b"move")
    gevent.joinall(readers, timeout=10, raise_error=True)
    assert heard.count(b"event") == 10
    assert heard.index(b"move") < 8


def test_players_are_written_before_an_audience_and_each_socket_keeps_its_order(
    connect, monkeypatch
):
    monkeypatch.setattr(module, "MAX_WRITERS_PER_PASS", 2)
    *crowd, (player, players_end) = (connect() for _ in range(11))
    for peer in (*(peer for peer, _ in crowd), player):
        peer.send(b"event", behind=True)
    player.send(b"move")
    gevent.sleep(0)
    assert players_end.recv(100) == b"\x81\x05event\x81\x04move"
    crowd[-1][0].send(b"later", behind=True)
    assert crowd[-1][1].recv(100) == b"\x81\x05event\x81\x05later"


def test_one_large_message_does_not_count_as_a_backlog(connect):
    peer, _ = connect()
    peer.send(b"R" * 4 * MAX_UNREAD_BYTES)
    for _ in range(MAX_UNREAD_BYTES // 1024):
        peer.send(b"e" * 1000)
    assert not peer.closed
    for _ in range(100):
        peer.send(b"e" * 1000)
    assert peer.closed


def test_spectators_are_sent_a_move_before_its_http_response(live):
    """The spectators' ends are read only once the response has begun, and without waiting."""
    room = live.room()
    table = room.play("chess")
    with ExitStack() as stack:
        ends = []
        for _ in range(20):
            table.watch(spectator := room.enter()).ok()
            ends.append(stack.enter_context(Raw.gateway(live, spectator)))
        for _ in range(10):
            for raw in ends:
                raw.send(frame(b'{"op": 1, "d": null}'))
                while raw.message()["op"] != 11:
                    pass
            mover = table.mover()
            legal = table.legal(mover)
            body = json.dumps({"version": legal["version"], "action": legal["actions"][0]}).encode()
            headers = {"Authorization": mover.credential, "Content-Length": len(body)}
            with Raw(live, head("POST", f"/v1{table.path}/actions", headers) + body) as request:
                request.stream.peek(1)
                told = select.select([raw.socket for raw in ends], [], [], 0)[0]
                assert (request.response().status, len(told)) == (200, 20)
