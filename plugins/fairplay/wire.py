"""What clients get."""

from msgspec import Struct

from oyunhane.kernel import PartialUser


class Tally(Struct, frozen=True):
    """Fair dice give `times` from `low` to `high` in at least 99 samples of 100."""

    times: int
    expected: float
    low: int
    high: int


class Rolls(Struct, frozen=True):
    """One game's rolls of so many `dice`. `faces` begins at 1, and a single die has no `alike`."""

    game: str
    dice: int
    sides: int
    rolls: int
    faces: list[Tally]
    alike: Tally | None


class SiteRolls(Struct, frozen=True):
    """`site` has every roll, and `bots` those of the bots alone."""

    site: list[Rolls]
    bots: list[Rolls]


class OwnRolls(Struct, frozen=True):
    rolls: list[Rolls]


class Endings(Struct, frozen=True):
    """Against an opponent, a win is the better place. Canceled games are in `games` and `ranked`.

    To give up is to resign, forfeit or lose on time. `cut_short` counts the games that one of the
    two gave up before they had completed three turns.
    """

    games: int = 0
    ranked: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    gave_up: int = 0
    other_gave_up: int = 0
    cut_short: int = 0


class Companion(Struct, frozen=True):
    """Someone who was both a partner and an opponent is listed once as each."""

    user: PartialUser
    partners: bool
    endings: Endings


class Agreement(Struct, frozen=True):
    """Of an account's `moves` in reviewed games, how many were the best. The loss is for a move."""

    game: str
    games: int
    moves: int
    best_moves: int
    mean_loss: float


class Signs(Struct, frozen=True):
    """`overall` has all of its games with other accounts, and `companions` the most frequent."""

    overall: Endings
    companions: list[Companion]
    agreement: list[Agreement]
