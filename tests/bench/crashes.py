"""kill -9 under load, again and again, and whether every acknowledged move is still there.

    .venv/bin/python -m tests.bench.crashes [--rounds 100] [--cluster]

Eight chess tables play flat out, half over HTTP and half over the socket. With --cluster there are
two nodes: the one that takes the moves is killed, and the other is asked for the positions.
"""

import argparse
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import chess

from oyunhane.kernel.testing.clients import Caller
from tests.support.cluster import Backends, PostgresServer, RedisServer, running
from tests.support.live import LiveServer

TABLES = 8


class Match:
    """`board` follows the acknowledged moves. `unanswered` was sent when the server died."""

    def __init__(self, server, rng, over_socket):
        self.table = server.room().play("chess", speed="slow")
        self.board, self.unanswered = chess.Board(), None
        self._rng = rng
        self._send = self._over_socket if over_socket else self._over_http

    def play(self, view):
        white, version = view["game_view"]["white"], view["summary"]["version"]
        while not view["summary"]["result"]:
            mover = self.table.players[white if self.board.turn else 4 - white]
            uci = self.unanswered = self._rng.choice(list(self.board.legal_moves)).uci()
            promotion = {"promotion": uci[4]} if uci[4:] else {}
            view = self._send(
                mover, version, {"type": "move", "from": uci[:2], "to": uci[2:4], **promotion}
            )
            if view is None:
                return
            version, self.unanswered = view["summary"]["version"], None
            self.board.push_uci(uci)

    def is_whole_on(self, server):
        found = Caller(server, self.table.players[1].credential).get(self.table.path).ok()
        board = self.board.copy()
        if self.unanswered:
            board.push_uci(self.unanswered)
        return found["game_view"]["fen"] in (self.board.fen(), board.fen())

    def _over_http(self, mover, version, action):
        with suppress(OSError, HTTPException):
            return self.table.act(mover, action, version).ok()

    def _over_socket(self, mover, version, action):
        place = {"channel_id": self.table.room.channel, "slot": self.table.slot}
        mover.socket.send(
            {"op": 40, "d": {**place, "version": version, "action": action, "nonce": version}}
        )
        with suppress(AssertionError):  # The socket closed.
            while (update := mover.socket.event("TABLE_GAME_UPDATE")).get("nonce") != version:
                pass
            return update["view"]


def crash(server, witness, rng):
    """One round. Returns the moves acknowledged, and the tables that lost any."""
    matches = [Match(server, Random(rng.random()), number % 2) for number in range(TABLES)]
    views = [match.table.view() for match in matches]
    with ThreadPoolExecutor(TABLES) as threads:
        playing = threads.map(Match.play, matches, views)
        time.sleep(rng.uniform(0.1, 0.5))
        server.kill()
        list(playing)
    server.start()
    lost = sum(not match.is_whole_on(witness) for match in matches)
    return sum(match.board.ply() for match in matches), lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, config = Path(stack.enter_context(TemporaryDirectory())), {}
        if options.cluster:
            servers = [stack.enter_context(running(kind)) for kind in (PostgresServer, RedisServer)]
            config = stack.enter_context(Backends(*servers).store()).config
        nodes = [LiveServer(folder / str(number), config) for number in range(1 + options.cluster)]
        for node in nodes:
            stack.callback(node.kill)
        rounds = [crash(nodes[0], nodes[-1], Random(seed)) for seed in range(options.rounds)]
        moves, lost = map(sum, zip(*rounds, strict=True))
        print(f"{options.rounds} kills, {moves} acknowledged moves, {lost} tables lost a move")
        if not options.cluster:
            with closing(sqlite3.connect(nodes[0].folder / "data" / "oyunhane.sqlite3")) as store:
                print("integrity:", *store.execute("PRAGMA integrity_check").fetchone())
    raise SystemExit(lost > 0)


if __name__ == "__main__":
    main()
