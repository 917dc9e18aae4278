"""How strong the levels of chess, the damas and tavla are. Needs Stockfish and GNU Backgammon.

    .venv/bin/python -m tests.bench.bots.strength stockfish --level hard --count 40
    .venv/bin/python -m tests.bench.bots.strength gnubg --level hard --count 500
    .venv/bin/python -m tests.bench.bots.strength dama --level hard --count 100

`stockfish` plays games against Stockfish held to 1350. `gnubg` has GNU Backgammon judge unforced
decisions. The kind of any game for two plays games against its normal bot, or with `--random`
against random actions. Times are CPU time, an engine's included.
"""

import argparse
import os
import shutil
from collections import Counter
from random import Random
from statistics import mean, stdev
from time import process_time

import chess
import chess.engine

import oyunhane.plugins.tavla.gnubg
from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.tavla.board import after
from oyunhane.plugins.tavla.state import seen_by
from oyunhane.plugins.tavla.wire import NOTATION, Counts, white_board
from tests.bench.bots import gnubg

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
ENGINES = {"chess": STOCKFISH, "tavla": gnubg.PROGRAM}


class Bot:
    def __init__(self, kind, level):
        self.kind, self.level, self.seconds = kind, level, []

    def move(self, table, position):
        began = _cpu_seconds()
        action = table.play_bot(position, level=self.level, engine=ENGINES.get(self.kind, ""))
        self.seconds.append(_cpu_seconds() - began)
        return action

    def __str__(self):
        average, longest = mean(self.seconds) * 1e3, max(self.seconds) * 1e3
        return f"{self.kind} {self.level} ({average:.0f} ms a move, at most {longest:.0f} ms)"


def _cpu_seconds():
    times = os.times()
    return process_time() + times.children_user + times.children_system


def play_games(bot, games, opponent):
    """The bot has each position in turn, and in a game with colours each colour in turn."""
    outcomes = Counter()
    for seed in range(games):
        table = Sandbox(bot.kind, seed)
        positions = find_game(bot.kind).positions[:2]
        first = positions.index(table.view(None).get("white", positions[0]))
        own = positions[(first + seed) % len(positions)]
        while table.result is None:
            position = table.turn[0]
            if not table.actions(position):
                table.advance(600)
            elif position == own:
                bot.move(table, position)
            else:
                opponent(table, position, seed)
        winners = table.result.get("winners")
        outcomes["drawn" if not winners else "won" if own in winners else "lost"] += 1
        print(f"game {seed + 1}: {dict(outcomes)}", flush=True)
    print(f"{bot}: scored {(outcomes['won'] + outcomes['drawn'] / 2) / games:.1%}")


def against_stockfish(bot, games):
    def opponent(table, position, seed):
        board = chess.Board(table.view(position)["fen"])
        uci = engine.play(board, chess.engine.Limit(nodes=20_000), game=seed).move.uci()
        promotion = {"promotion": uci[4:]} if uci[4:] else {}
        table.act(position, {"type": "move", "from": uci[:2], "to": uci[2:4], **promotion})

    with chess.engine.SimpleEngine.popen_uci(STOCKFISH, timeout=None) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 1350})
        play_games(bot, games, opponent)


def judged_by_gnubg(bot, decisions):
    """The bot plays both sides. A decision loses what the best play is worth above its own."""
    losses, seed = [], 0
    table = Sandbox("tavla", seed)
    with gnubg.evaluator(backgammons=True) as equity:
        while len(losses) < decisions:
            if table.result:
                table = Sandbox("tavla", seed := seed + 1)
            [position] = table.turn
            view, actions = table.view(position), table.actions(position)
            side = "white" if position == view["white"] else "black"
            board = white_board(view["points"], Counts(**view["bar"]), Counts(**view["off"]))
            plays = map(NOTATION[side].read, view["legal_moves"])
            worth = [equity(after(seen_by(side, board), play)) for play in plays]
            chosen = actions.index(bot.move(table, position))
            if len(actions) > 1:
                losses.append(max(worth) - worth[chosen])
    error = stdev(losses) / len(losses) ** 0.5
    print(f"{bot}: lost {mean(losses):.4f} ± {error:.4f} a decision, in {seed + 1} games")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure")
    parser.add_argument("--level", default="hard")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--random", action="store_true")
    options, rng = parser.parse_args(), Random(0)
    oyunhane.plugins.tavla.gnubg.ANSWER_SECONDS = 600  # Strength must not depend on the load.

    def opponent(table, position, seed):
        if options.random:
            table.act(position, rng.choice(table.actions(position)))
        else:
            table.play_bot(position)

    if options.measure == "stockfish":
        against_stockfish(Bot("chess", options.level), options.count)
    elif options.measure == "gnubg":
        judged_by_gnubg(Bot("tavla", options.level), options.count)
    else:
        play_games(Bot(options.measure, options.level), options.count, opponent)


if __name__ == "__main__":
    main()
