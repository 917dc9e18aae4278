"""Imports a `.mat` file into the real GNU Backgammon."""

import os
import re
import subprocess
from typing import NamedTuple

from tests.support.live import needed


class Imported(NamedTuple):
    """`scores` is by name, white first. `turns` counts the rolls of each game."""

    scores: dict[str, int]
    length: int
    turns: list[int]


def imported(text, folder):
    (folder / "match.mat").write_text(text, "utf-8")
    gnubg = needed("gnubg", path=f"{os.environ['PATH']}:/usr/games")
    run = subprocess.run(
        [gnubg, "--tty", "--quiet", "--no-rc", "--lang=C"],
        input="import mat match.mat\nshow score\nsave match match.sgf\n",
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env={"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        timeout=60,
        check=True,
    )
    said = run.stdout + run.stderr
    assert not re.search("(?i)warning|invalid|illegal|unrecogni[sz]ed|error", said), said
    [(white, first, black, second)] = re.findall(
        r"The score .* is: (.*) (\d+), (.*) (\d+) \(", said
    )
    games = (folder / "match.sgf").read_text("utf-8").split("(;FF[4]")[1:]
    length = re.search(r"\[length:(\d+)\]", games[0])
    turns = [len(re.findall(r";[WB]\[\d\d", game)) for game in games]
    return Imported({white: int(first), black: int(second)}, int(length[1]), turns)
