"""The real engines, and programs that fail in their place."""

import os

from tests.support.live import needed

UCI = """
while read line; do case $line in
    uci) echo uciok;; isready) echo readyok;; go*) %s;;
esac; done
"""
HINT = "echo '    1. Cubeless 2-ply   %s     Eq.: +0.100'; echo '   0.5 0.1 0.0 - 0.5 0.0 0.0'"
FAULTS = {
    "chess": {
        "dies at once": "exit 1",
        "never starts": "exec sleep 60",
        "dies while thinking": UCI % "kill -9 $$",
        "thinks for ever": UCI % "exec sleep 60",
        "plays an illegal move": UCI % "echo bestmove a1h8",
        "plays no move": UCI % "echo 'bestmove (none)'",
        "passes": UCI % "echo bestmove 0000",
    },
    "tavla": {
        "dies at once": "kill -9 $$",
        "thinks for ever": "exec sleep 60",
        "talks nonsense": "printf 'what? \\377\\n'",
        "plays an illegal move": HINT % "24/1(2)",
        "plays off the board": HINT % "99/x",
    },
}


def real_engine(kind):
    """Debian puts both in /usr/games, which is not on every PATH."""
    program = {"chess": "stockfish", "tavla": "gnubg"}[kind]
    return needed(program, path=f"{os.environ['PATH']}:/usr/games")


def scripted_engine(folder, script):
    """A program that notes its process ID in `engine.pid`, and then runs a shell script."""
    program = folder / "engine"
    program.write_text(f"#!/bin/sh\necho $$ >> {folder}/engine.pid\n{script}\n")
    program.chmod(0o755)
    return str(program)
