"""How well a review with no engine finds mistakes. Needs Stockfish and GNU Backgammon.

    .venv/bin/python -m tests.bench.review chess --games 13
    .venv/bin/python -m tests.bench.review tavla --games 20 --seed 100

The easy bot plays both sides, for at most 80 moves. The reference's findings are kept in
build/review, and computed only once. Times are CPU time.

In chess Stockfish has 25,000 nodes. A bad move loses 300 or more from a position within 500, and a
harmless one under 50. In tavla those are 0.16 and 0.02, at 2 ply against the best two plays at 0
ply. No scale was set on the games that measure it.
"""

import argparse
import json
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import process_time

import chess
import chess.engine
import msgspec

from oyunhane.kernel import Effort, Event
from oyunhane.kernel.plugins import find_game
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.review.moves import Played, review_move, with_states
from oyunhane.plugins.tavla.board import CHECKERS, OFF, THEIR_OFF, after, plays
from oyunhane.plugins.tavla.state import accept, seen_by
from tests.bench.bots import gnubg
from tests.bench.bots.strength import STOCKFISH

KEPT = Path("build/review")
MOVES = 80
STOCKFISH_NODES = 25_000
MATE = 10_000
DEEPER_PLAYS = 2
# A move that loses the first is to be marked, if it began within the last. One that loses less than
# the second is not.
TARGETS = {"chess": (300, 50, 500), "tavla": (0.16, 0.02, 3)}


def easy_game(game, seed):
    table, moves = Sandbox(game.kind, seed), []
    while table.result is None and len(moves) < MOVES:
        [position], view = table.turn, table.view(None)
        events = msgspec.convert(table.events, tuple[Event, ...])
        action = msgspec.convert(table.play_bot(position, level="easy"), game.action_type)
        moves.append(Played(len(moves) + 2, position, action, view, events))
    return list(with_states(game, moves))


@contextmanager
def stockfish():
    """A function from a move to the mover's lead before it and after it."""

    @cache
    def lead(fen):
        board = chess.Board(fen)
        if board.is_game_over():
            return -MATE if board.is_checkmate() else 0
        found = engine.analyse(board, chess.engine.Limit(nodes=STOCKFISH_NODES))
        return found["score"].relative.score(mate_score=MATE)

    def leads(move, state):
        board = chess.Board(state.fen)
        board.push_uci(move.action.uci())
        return lead(state.fen), -lead(board.fen())

    with chess.engine.SimpleEngine.popen_uci(STOCKFISH, timeout=None) as engine:
        yield leads


@contextmanager
def gnu_backgammon():
    """The same. The played move, and the best few at 0 ply, are valued at 2 ply."""

    def leads(move, state):
        board = seen_by(state.side, state.board)
        played = after(board, accept(state, move.action))
        if played[OFF] == CHECKERS:
            return (1, 1) if played[THEIR_OFF] else (2, 2)
        likeliest = sorted(plays(board, state.dice), key=equity, reverse=True)[:DEEPER_PLAYS]
        worth = {left: equity(left, plies=2) for left in {played, *likeliest}}
        return max(worth.values()), worth[played]

    with gnubg.evaluator(backgammons=False) as equity:
        yield leads


def reference(kind, seed, moves):
    file, played = KEPT / f"{kind}-{seed}.json", [repr(move.action) for move, _ in moves]
    if not file.exists() or json.loads(file.read_text())["played"] != played:
        with {"chess": stockfish, "tavla": gnu_backgammon}[kind]() as leads:
            found = [leads(*move) for move in moves]
        KEPT.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"played": played, "leads": found}))
    return json.loads(file.read_text())["leads"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=TARGETS)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument(
        "--seed", type=int, default=200, help="the scales were set on seeds below 200"
    )
    options = parser.parse_args()
    game, (bad, harmless, within) = find_game(options.kind)(), TARGETS[options.kind]
    scale, effort = game.value_scale, Effort(game.value_budget)
    found, needless, seconds, count = [], [], [], 0
    for seed in range(options.seed, options.seed + options.games):
        moves, began = easy_game(game, seed), process_time()
        reviewed = [review_move(game, *move, scale, effort) for move in moves]
        seconds.append(process_time() - began)
        count += len(moves)
        for move, (before, left) in zip(reviewed, reference(game.kind, seed, moves), strict=True):
            if before - left >= bad and abs(before) <= within:
                found.append(bool(move.mark))
            if move.mark:
                needless.append(before - left < harmless)
        print(
            f"{len(seconds)} games, {count} moves: marked {sum(found)} of {len(found)} bad moves; "
            f"{sum(needless)} of {len(needless)} marks are needless; "
            f"{sum(seconds) / count * MOVES:.1f} s for {MOVES} moves, at most {max(seconds):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
