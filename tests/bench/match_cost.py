"""Whether a move costs more in the last hand of a long match than in the first.

    .venv/bin/python -m tests.bench.match_cost [--matches 9]

Pairs of partnered 101 matches of 11 hands stand on one real server, on SQLite. One of a pair is in
its first hand and the other in its last. They play a round of the table in turn, so that whatever
else the machine does falls on both alike. Everyone draws and throws the drawn tile. The cost is the
worker's CPU time: the request, the step, the commit and the dispatches to four sockets. The run
fails if the last hand's median is more than 1.3 times the first's.
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.live import LiveServer

HANDS = 11
OPTIONS = {"hands": HANDS, "partners": True, "folding": True, "swap_joker": True}
# The pile of 20 lasts for five rounds of four draws and four discards.
ROUNDS, MOVES_IN_A_ROUND = 5, 8
MAX_RATIO = 1.3


class Match:
    def __init__(self, server):
        self.table = server.room().play("okey101", speed="slow", options=OPTIONS)
        self.view = self.table.view()

    def act(self, action, position=None):
        person = self.table.players[position or self.view["game_view"]["turn"]]
        self.view = self.table.act(person, action, self.view["summary"]["version"]).ok()

    def throw_newest(self):
        self.act({"type": "discard", "tile": self.view["game_view"]["rack"][-1]})

    def begin_hand(self):
        self.view = self.table.view(self.table.players[self.view["game_view"]["turn"]])
        self.throw_newest()

    def play_round(self):
        for _ in self.table.players:
            self.act({"type": "draw", "from": "pile"})
            self.throw_newest()

    def play_hand(self):
        self.begin_hand()
        for _ in range(ROUNDS):
            self.play_round()
        for position in self.table.players:
            self.act({"type": "ready"}, position)


def cost_of_a_move(server, match):
    """The mean over one round, in milliseconds."""
    counter = Path(f"/proc/{server.workers[0]}/schedstat")
    began = int(counter.read_text().split()[0])
    match.play_round()
    return (int(counter.read_text().split()[0]) - began) / MOVES_IN_A_ROUND / 1e6


def measure(server, pairs):
    firsts, lasts = [], []
    for _ in range(pairs):
        last = Match(server)
        for _ in range(HANDS - 1):
            last.play_hand()
        first = Match(server)
        first.begin_hand()
        last.begin_hand()
        for _ in range(ROUNDS):
            firsts.append(cost_of_a_move(server, first))
            lasts.append(cost_of_a_move(server, last))
    return median(firsts), median(lasts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=9)
    pairs = parser.parse_args().matches
    with TemporaryDirectory() as folder:
        server = LiveServer(Path(folder) / "server", {"plugins": {"enabled": ["okey101"]}})
        try:
            first, last = measure(server, pairs)
        finally:
            server.kill()
    print(f"A move takes {first:.2f} ms in hand 1 and {last:.2f} ms in hand {HANDS}:")
    print(f"{last / first:.2f} times as much.")
    raise SystemExit(last / first > MAX_RATIO)


if __name__ == "__main__":
    main()
