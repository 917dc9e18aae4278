"""GNU Backgammon's evaluation of boards, through its external interface on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

from oyunhane.plugins.tavla.board import BAR, THEIR_BAR, flip

PROGRAM = shutil.which("gnubg") or "/usr/games/gnubg"
# A board as the FIBS server writes it: a money game in which the positive side is to roll.
QUESTION = (
    "evaluation fibsboard board:a:b:0:0:0:{}:1:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0"
    " plies {} cubeless prune\n"
)


@contextmanager
def evaluator(*, backgammons):
    """A function from a board to its equity for the side that has just moved on it.

    GNU Backgammon counts three points for a backgammon, which tavla does not have.
    """

    def equity(board, plies=0):
        theirs = flip(board)
        counts = ":".join(map(str, (-theirs[THEIR_BAR], *theirs[1 : BAR + 1])))
        connection.sendall(QUESTION.format(counts, plies).encode())
        _, _, wins_three, _, loses_three, total = map(float, answers.readline().split())
        return -total if backgammons else wins_three - loses_three - total

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        command = [PROGRAM, "--tty", "--quiet", "--no-rc", "--prefsdir", folder]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        try:
            process.stdin.write(f"set jacoby off\nexternal 127.0.0.1:{port}\n".encode())
            process.stdin.flush()
            with _connect(port, process) as connection, connection.makefile() as answers:
                yield equity
        finally:
            process.kill()
            process.communicate()


def _connect(port, process):
    while process.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port))
        time.sleep(0.1)
    raise RuntimeError("GNU Backgammon ended before it listened")
