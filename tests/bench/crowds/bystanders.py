"""A chess game in a guild of its own, played from another process, that measures stalls."""

import asyncio
import multiprocessing
from contextlib import contextmanager
from functools import cache
from random import Random
from time import perf_counter

import chess

from tests.bench.crowds.clients import Client

PLIES = 3_000
REST_SECONDS = 0.02


@cache
def long_game():
    """Legal moves that give no check and repeat nothing, with a pawn's often enough to go on."""
    board, rng, seen = chess.Board(), Random(1), set()
    while len(board.move_stack) < PLIES:
        moves = list(board.legal_moves)
        rng.shuffle(moves)
        wants_zeroing = board.halfmove_clock > 70
        moves.sort(
            key=lambda move: (board.is_zeroing(move) != wants_zeroing, board.is_capture(move))
        )
        for move in moves:
            board.push(move)
            if not board.is_check() and (position := board.epd()) not in seen:
                seen.add(position)
                break
            board.pop()
    return [move.uci() for move in board.move_stack]


def seating(table):
    """What `play` needs to know of a new chess table."""
    view = table.view()
    white = view["game_view"]["white"]
    tokens = [table.players[position].credential for position in (white, 4 - white)]
    return table.room.server.port, tokens, table.room.channel, view["summary"]["version"]


async def play(port, tokens, channel, version, moves, rest=0):
    """Yields the seconds that each move took."""
    players = [Client(port, token) for token in tokens]
    for player in players:
        await player.connect()
    for ply, uci in enumerate(moves):
        action = {"type": "move", "from": uci[:2], "to": uci[2:4]}
        action |= {"promotion": uci[4]} if uci[4:] else {}
        move = {"channel_id": channel, "slot": "T01", "version": version + ply, "action": action}
        began = perf_counter()
        heard = await players[ply % 2].socket.ask(40, {**move, "nonce": "n"}, b'"nonce":"n"')
        assert b"TABLE_GAME_ERROR" not in heard, heard
        yield perf_counter() - began
        await asyncio.sleep(rest)


@contextmanager
def playing(server):
    """Plays while the block runs. Afterwards the list holds the longest wait, in milliseconds."""
    table, context = server.room().play("chess", speed="slow"), multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    process = context.Process(target=_measure, args=(theirs, seating(table), long_game()))
    process.start()
    theirs.close()
    try:
        pipe.recv()
        yield (longest := [])
        pipe.send("stop")
        longest.append(pipe.recv() * 1000)
    finally:
        process.kill()
        process.join()
    for person in (table.room.owner, *table.players.values()):
        person.socket.close()


def _measure(pipe, seats, moves):
    async def longest():
        waits = []
        async for seconds in play(*seats, moves, REST_SECONDS):
            waits.append(seconds)
            if len(waits) == 1:
                pipe.send("playing")
            elif pipe.poll():
                return max(waits[1:])
        raise TimeoutError("the load outlasted the game")

    pipe.send(asyncio.run(longest()))
