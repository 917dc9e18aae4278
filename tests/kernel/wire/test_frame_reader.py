"""The frame reader on generated input, with the `websockets` library as its oracle."""

from types import SimpleNamespace

from gevent import socket
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.protocol import OPEN, SERVER, Protocol

from oyunhane.kernel.wire.reader import SocketReader
from oyunhane.kernel.wire.sockets import Upgrade
from oyunhane.kernel.wire.websocket import WebSocket
from oyunhane.kernel.wire.writer import SocketWriter, WriteBatch
from tests.kernel.wire.raw import BINARY, CLOSE, CONTINUATION, PING, PONG, TEXT, frame, read_frames

quick = settings(max_examples=80, derandomize=True, database=None, deadline=None)
masks = st.binary(min_size=4, max_size=4)
closes = st.tuples(
    st.sampled_from([0, 999, 1000, 1001, 1004, 1005, 1006, 1011, 1015, 2999, 3000, 4999, 5000]),
    st.sampled_from([b"", b"bye", b"\xff"]),
).map(lambda parts: parts[0].to_bytes(2) + parts[1])
any_frames = st.builds(
    frame,
    st.one_of(st.text(max_size=5).map(str.encode), st.binary(max_size=3), st.just(b"x" * 126)),
    st.sampled_from([TEXT, TEXT, TEXT, BINARY, CONTINUATION, CONTINUATION, PING, PONG, 3, 11]),
    fin=st.sampled_from([True, True, False]),
    mask=st.sampled_from([b"mask"] * 15 + [b""]),
    reserved=st.sampled_from([0] * 30 + [1, 2, 4]),
) | st.builds(frame, st.sampled_from([b"", b"\x03"]) | closes, st.just(CLOSE))


def serve(data):
    """The messages that these bytes amount to, and the frames that are sent back."""
    messages, ends = [], []
    link = SimpleNamespace(
        received=lambda message, text: messages.append(message.decode() if text else message),
        closed=ends.append,
    )
    ours, theirs = socket.socketpair()
    with ours, theirs, theirs.makefile("rb") as stream:
        theirs.sendall(data)
        theirs.shutdown(socket.SHUT_WR)
        inlet = SocketReader(ours)
        outlet = SocketWriter(inlet, WriteBatch(lambda: None))
        WebSocket(inlet, outlet, Upgrade(lambda peer: link, "127.0.0.1", {}, lambda: None)).serve()
        outlet.wait()
        inlet.finish()
        assert len(ends) == 1
        return messages, list(read_frames(stream))


def oracle(data):
    """The messages, and whether the client's close or its fault (or neither) ends them."""
    protocol, messages, parts = Protocol(SERVER, state=OPEN), [], []
    protocol.receive_data(data)
    for part in protocol.events_received():
        if part.opcode < CLOSE:
            parts.append(part)
            if part.fin:
                whole = b"".join(each.data for each in parts)
                try:
                    messages.append(whole.decode() if parts[0].opcode == TEXT else whole)
                except UnicodeDecodeError:
                    return messages, "fault"
                parts.clear()
    return messages, "close" if protocol.close_rcvd else "fault" if protocol.parser_exc else None


@quick
@given(
    st.lists(st.text() | st.binary() | st.integers(120, 3000).map("ş".__mul__), max_size=4),
    st.data(),
)
def test_messages_arrive_whole_however_they_are_masked_and_cut(messages, data):
    sent, pings = b"", []
    for message in messages:
        opcode, payload = (
            (TEXT, message.encode()) if isinstance(message, str) else (BINARY, message)
        )
        cuts = sorted(data.draw(st.lists(st.integers(0, len(payload)), max_size=4)))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            sent += frame(payload[start:end], opcode, fin=end is None, mask=data.draw(masks))
            opcode = CONTINUATION
            for ping in data.draw(st.lists(st.binary(max_size=125), max_size=1)):
                sent += frame(ping, PING)
                pings.append((PONG, ping))

    assert serve(sent) == (messages, pings)


@quick
@given(st.text() | st.integers(120, 130).map("x".__mul__), masks)
def test_a_frame_that_comes_alone_arrives_whole(message, mask):
    assert serve(frame(message.encode(), TEXT, mask=mask)) == ([message], [])


@settings(quick, max_examples=400)
@given(st.lists(any_frames, max_size=6).map(b"".join))
def test_any_frames_mean_what_they_mean_to_another_implementation(data):
    messages, answers = serve(data)
    codes = [int.from_bytes(payload[:2]) for opcode, payload in answers if opcode == CLOSE]
    ending = {(): None, (1002,): "fault", (1007,): "fault"}.get(tuple(codes), "close")

    assert (messages, ending) == oracle(data)


@quick
@given(st.lists(any_frames | st.binary(max_size=14), max_size=4).map(b"".join), st.integers(0, 40))
def test_noise_and_cut_frames_raise_nothing_and_nothing_follows_a_close(data, length):
    messages, answers = serve(data[:length])

    assert messages == oracle(data[:length])[0]
    assert CLOSE not in [opcode for opcode, _ in answers[:-1]]
