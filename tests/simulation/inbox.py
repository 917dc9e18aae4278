"""What the server has sent, decoded no further than the referee needs."""

from collections import deque

import msgspec
from msgspec import Raw, Struct


class Summary(Struct):
    version: int


class View(Struct):
    summary: Summary
    game_view: Raw
    events: Raw


class Reply(Struct):
    """Some routes answer with a view, and some with an object that has one."""

    view: View | None = None


class Update(Struct):
    guild_id: str
    channel_id: str
    slot: str
    view: View


class Frame(Struct):
    t: str | None = None
    d: Raw = Raw(b"null")


read_frame = msgspec.json.Decoder(Frame).decode
read_update = msgspec.json.Decoder(Update).decode


def read_view(body):
    return msgspec.json.decode(body, type=Reply).view or msgspec.json.decode(body, type=View)


class Inbox(deque):
    """The frames of all sockets as (listener, bytes), so that a quiet socket costs nothing."""

    def tap(self, listener, socket):
        socket._hear = lambda data: self.append((listener, data))
        return socket
