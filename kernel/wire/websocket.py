"""gevent-websocket's frame reader, mended so that no client can stall or swamp the server."""

from collections.abc import Mapping
from struct import Struct
from time import monotonic
from types import SimpleNamespace
from typing import Any

from geventwebsocket.exceptions import ProtocolError
from geventwebsocket.websocket import Header
from geventwebsocket.websocket import WebSocket as StockWebSocket

from oyunhane.kernel.wire.reader import LINGER_SECONDS, SocketReader
from oyunhane.kernel.wire.sockets import Upgrade
from oyunhane.kernel.wire.writer import SocketWriter

MAX_MESSAGE_BYTES = 65_536
MAX_FRAGMENTS = 64
MAX_UNREAD_BYTES = 256 * 1024
MAX_CONTROL_FRAMES_PER_CHECK = 200
CHECK_SECONDS = 20
SILENT_CHECKS_TO_DROP = 3

_TEXT_HEADER = Struct("!HH").pack


class _Refused(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason


class WebSocket(StockWebSocket):  # type: ignore[misc]
    """The stock class joins fragments and parses headers. Limits, masks and sending are ours."""

    # Stands in for the stock validator, which is 50 times slower than decoding.
    utf8validator = SimpleNamespace(reset=lambda: None)

    def __init__(self, reader: SocketReader, writer: SocketWriter, upgrade: Upgrade) -> None:
        self.address = upgrade.address
        self.query: Mapping[str, Any] = upgrade.query
        self.client_code: int | None = None
        self.closed = False
        self.stream = reader
        self._writer = writer
        self._upgrade = upgrade
        self._check_at = monotonic() + CHECK_SECONDS
        self._is_first = True
        self._fragments = self._bytes = self._controls = self._silent_checks = self._largest = 0

    def __del__(self) -> None:
        """The stock finalizer would write to a socket that is long gone."""

    @property
    def unread(self) -> int:
        return len(self._writer.unsent)

    def serve(self) -> None:
        """Pass messages on until either side closes."""
        opened = None
        try:
            opened = self._upgrade.connect(self)
            while opened and (message := self.receive()) is not None:
                opened.received(bytes(message), text=isinstance(message, bytes))
        finally:
            self.close(1011)
            if opened:
                opened.closed(self.client_code)

    def receive(self) -> bytes | bytearray | None:
        """Valid UTF-8 as bytes, a binary message as a bytearray, or None once closed."""
        self._fragments = self._bytes = 0
        try:
            message = None if self.closed else self._read_message()
        except _Refused as refused:
            self.close(refused.code, refused.reason)
        except UnicodeDecodeError:
            self.close(1007, "Text must be UTF-8")
        except ProtocolError:
            self.close(1002, "Not a valid frame")
        except OSError:
            self._drop()
        return None if self.closed else message

    def send(self, message: bytes, behind: bool = False) -> None:
        size = len(message)
        # This runs for every spectator, so the usual frame to a client that keeps up is inline.
        if 126 <= size <= 0xFFFF and len(self._writer.unsent) <= 0xFFFF and not self.closed:
            self._writer.write(_TEXT_HEADER(0x817E, size) + message, behind)
        else:
            self.send_frame(message, self.OPCODE_TEXT, behind)

    def close(self, code: int = 1000, reason: str = "") -> None:
        if not self.closed:
            self._writer.end(_frame(code.to_bytes(2) + reason.encode(), self.OPCODE_CLOSE))
            self.closed = True
            self._check_at = monotonic() + LINGER_SECONDS

    def check(self, now: float) -> None:
        """Ping a quiet client, and drop one that never answers or never finishes closing."""
        if now < self._check_at:
            return
        self._check_at = now + CHECK_SECONDS
        self._controls = 0
        self._silent_checks += 1
        if self.closed or self._silent_checks > SILENT_CHECKS_TO_DROP:
            self._drop()
        elif self._silent_checks > 1:
            self.send_frame(b"", self.OPCODE_PING)

    def read_frame(self) -> tuple[Any, bytes]:
        if self.stream.unread and not self._is_first:
            self._upgrade.pause()  # Only the first of a burst of frames goes ahead of other work.
        self._is_first = False
        header = Header.decode_header(self.stream)
        if header.flags or len(header.mask) != 4:
            raise ProtocolError
        self._silent_checks, size = 0, header.length
        if header.opcode >= self.OPCODE_CLOSE:
            self._controls += 1
            if self._controls > MAX_CONTROL_FRAMES_PER_CHECK:
                raise _Refused(1008, "Too many control frames")
        else:
            self._fragments += 1
            self._bytes += size
            if self._bytes > MAX_MESSAGE_BYTES or self._fragments > MAX_FRAGMENTS:
                raise _Refused(1009, "The message is too large")
        return header, _unmask(self.stream.read(size), header.mask)

    def send_frame(self, message: bytes, opcode: int, behind: bool = False) -> None:
        writer = self._writer
        # One large message, such as READY in a crowded guild, takes any client a while to read.
        allowed = MAX_UNREAD_BYTES + self._largest
        if len(writer.unsent) > allowed:
            writer.flush()  # It may all be from this pass, and not the client's fault.
            if len(writer.unsent) > allowed:
                self._drop()
        if not self.closed:
            self._largest = max(len(message), self._largest if writer.unsent else 0)
            writer.write(_frame(message, opcode), behind)

    def handle_close(self, header: Any, payload: bytes) -> None:
        code = int.from_bytes(payload[:2]) if payload else None
        payload[2:].decode()
        if code is not None and not (
            1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code < 5000
        ):
            raise ProtocolError
        if not self.closed:
            self.client_code = code
        self.close(code or 1000)

    def validate_utf8(self, payload: bytes) -> None:
        """Left to `_decode_bytes`, which sees the whole message."""

    def _read_message(self) -> bytes | bytearray | None:
        self._is_first = not self.stream.unread
        if self._is_first and (payload := self._read_lone_text()):
            self._silent_checks = 0
            payload.decode()
            return payload
        message: bytes | bytearray | None = self.read_message()
        return message

    def _read_lone_text(self) -> bytes | None:
        """Nearly every chunk is one whole text frame, which needs none of the general parsing.

        Anything else is left unread.
        """
        chunk = self.stream.recv()
        if len(chunk) > 8 and chunk[0] == 0x81 and 0x80 < chunk[1] <= 0xFE:
            at, size = (8, chunk[2] << 8 | chunk[3]) if chunk[1] == 0xFE else (6, chunk[1] & 0x7F)
            if len(chunk) == at + size:
                return _unmask(chunk[at:], chunk[at - 4 : at])
        self.stream.unread = chunk
        return None

    def _decode_bytes(self, message: bytearray) -> bytes:
        message.decode()
        return bytes(message)

    def _drop(self) -> None:
        self.closed = True
        self._writer.drop()


def _unmask(data: bytes, mask: bytes) -> bytes:
    size = len(data)
    return (int.from_bytes(data) ^ int.from_bytes((mask * (size // 4 + 1))[:size])).to_bytes(size)


def _frame(message: bytes, opcode: int) -> bytes:
    return b"%b%b" % (Header.encode_header(True, opcode, b"", len(message), 0), message)
