from random import Random

import msgspec
import pytest

from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.kits.draughts import moves
from oyunhane.plugins.kits.draughts.wire import DamaView
from tests.plugins.kits.draughts.boards import GAMES, board

# Most of black's moves leave white's king thousands of routes.
CROWDED = """
    . B . . B . . B
    B . . B . . B .
    . . B . . B . .
    . . . . B . . .
    B . . B . . . B
    . . B . . . . .
    . B . . . B . .
    . . B . . . W W
"""


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("bot", [1, 3])
def test_it_beats_random_play(kind, bot):
    table, rng = Sandbox(kind, seed=1), Random(1)
    while not table.result:
        [position] = table.turn
        if position == bot:
            table.play_bot(position)
        else:
            table.act(position, rng.choice(table.actions(position)))
    assert table.result["winners"] == [bot]


@pytest.mark.parametrize("seed", range(5))
def test_it_does_not_step_into_a_capture(seed):
    table = Sandbox(GAMES["dama_normal"], seed, {"board": board("c3", "e5 h8"), "turn": "white"})
    assert table.play_bot(1)["path"] == ["c3", "b4"]


@pytest.mark.parametrize("seed", range(5))
def test_it_gives_two_men_to_take_the_last_two(seed):
    position = {"board": board("c3 f4 h4", "c5 g7"), "turn": "white"}
    table = Sandbox(GAMES["dama_normal"], seed, position)
    played = ["-".join(table.play_bot(side)["path"]) for side in (1, 3, 1)]
    assert played == ["c3-d4", "c5-e3-g5", "h4-f6-h8"]
    assert table.result["winners"] == [1]


@pytest.mark.parametrize("kind", GAMES)
def test_a_seed_replays_its_choices(kind):
    def choices():
        table = Sandbox(GAMES[kind], seed=3)
        return [table.play_bot(table.turn[0], 200) for _ in range(8)]

    assert choices() == choices()


@pytest.mark.parametrize("budget", [0, 1, 300, 1000])
def test_work_inside_a_capture_search_counts_against_the_budget(budget, monkeypatch):
    table = Sandbox(GAMES["dama"], arrange={"board": CROWDED, "turn": "black"})
    view, examined, extend = msgspec.convert(table.view(3), DamaView), [], moves._extend

    def counted(chains, *rest):
        longer = extend(chains, *rest)
        examined.append(sum(map(len, chains.values())))
        return longer

    monkeypatch.setattr(moves, "_extend", counted)
    action = GAMES["dama"]().bot(view, Random(0), budget)
    assert "-".join(action.path) in view.legal_moves
    assert budget // 4 <= sum(examined) <= budget
