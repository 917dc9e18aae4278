"""What in-process nodes send to PostgreSQL and Redis, and what they receive from each other."""

from contextlib import contextmanager
from unittest.mock import patch

import psycopg
from redis.connection import AbstractConnection

from tests.plugins.cluster.nodes import UPDATE


@contextmanager
def round_trips(cluster):
    """Lists the server of each one. The nodes' timers and listeners wait until the block ends."""
    trips = []

    def counted(server, method):
        def call(*arguments, **keywords):
            trips.append(server)
            return method(*arguments, **keywords)

        return call

    send, wait = AbstractConnection.send_packed_command, psycopg.Connection.wait
    with (
        cluster.paused(),
        patch.object(AbstractConnection, "send_packed_command", counted("Redis", send)),
        patch.object(psycopg.Connection, "wait", counted("PostgreSQL", wait)),
    ):
        yield trips


@contextmanager
def topics_heard(node):
    """Lists the topic of each message that Redis sends to a node."""
    topics, fanout = [], node.storage.fanout
    deliver = fanout._deliver

    def noted(data):
        topics.append(data.split(b"\n")[1].decode())
        deliver(data)

    with patch.object(fanout, "_deliver", noted):
        yield topics


def trips_of_a_move(cluster, table, via):
    """The round trips of the next move, which is made over "http" or the "socket"."""
    mover = table.mover()
    legal = table.legal(mover)
    move = {"version": legal["version"], "action": legal["actions"][0]}
    with round_trips(cluster) as trips:
        if via == "http":
            mover.post(f"{table.path}/actions", move).ok()
        else:
            place = {"channel_id": table.room.channel, "slot": table.slot}
            mover.socket.send({"op": 40, "d": {**place, **move}})
    assert mover.socket.events(UPDATE)[-1]["view"]["summary"]["version"] == move["version"] + 1
    return trips
