"""Games to review, and a stranger's game that says only how to value a position."""

from msgspec import Struct

from oyunhane.kernel import (
    Action,
    Game,
    Result,
    RuleViolation,
    Turn,
    TurnClock,
    ValueScale,
    WithValues,
)

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
RESIGN = {"type": "resign"}


class Finished:
    """A table's last game. `first` made its first move, and `second` is the other player."""

    def __init__(self, table, first):
        self.first = first
        [self.second] = [each for each in table.players.values() if each is not first]
        [self.position] = [at for at, each in table.players.items() if each is first]
        self.id = table.view()["game_id"]
        self.replay = f"/table-games/replays/{self.id}"
        self.path = f"{self.replay}/review"

    def ask(self):
        return self.first.post(self.path).ok()

    def read(self):
        return self.first.get(self.path).ok()

    def reviewed(self, world):
        world.advance(0.01 * self.ask()["total"] + 1)
        return self.read()


def played(table, actions):
    """The first mover resigns if the actions do not end the game."""
    first = table.mover()
    for action in actions:
        table.act(table.mover(), action).ok()
    if not table.result():
        table.act(first, RESIGN).ok()
    return Finished(table, first)


def notation(move):
    return move["event"]["values"]["notation"]


def chess_moves(written):
    return [{"type": "move", "from": uci[:2], "to": uci[2:]} for uci in written.split()]


def chess_game(room, written=FOOLS_MATE, people=None):
    return played(room.play("chess", people), chess_moves(written))


class Heap(Struct, frozen=True):
    sticks: int = 10
    mover: int = 1


class Take(Action, tag="take"):
    sticks: int


class Nim(WithValues, Game[Heap, Take]):
    """Whoever takes the last stick wins, so a player should leave a multiple of four."""

    kind = "nim"
    positions = (1, 3)
    clock = TurnClock(fast=10, normal=20, slow=40)
    resignable = True
    value_scale = ValueScale(slight=0.1, mistake=0.5, blunder=1, decisive=2)

    def start(self, rng):
        return Heap()

    def turn(self, state):
        return Turn(10 - state.sticks, (state.mover,))

    def apply(self, state, position, action, rng):
        if not 1 <= action.sticks <= min(3, state.sticks):
            raise RuleViolation("too_many")
        return Heap(state.sticks - action.sticks, 4 - position)

    def result(self, state):
        return None if state.sticks else Result.win(4 - state.mover, reason="last_stick")

    def view(self, state, viewer):
        return {"game": self.kind, "sticks": state.sticks, "mover": state.mover}

    def actions(self, view):
        return [Take(sticks) for sticks in (1, 2, 3) if sticks <= view["sticks"]]

    def redeal(self, state, position, rng):
        return state

    def state_of(self, view):
        return Heap(view["sticks"], view["mover"])

    def value(self, state, position, effort):
        return 1 if (state.sticks % 4 > 0) == (state.mover == position) else -1
