"""What sides, and players who are out, mean for a result."""

from collections.abc import Sequence

from msgspec.structs import replace

from oyunhane.kernel.contract.results import Result
from oyunhane.kernel.tables.table import Player

Sides = Sequence[tuple[int, ...]]


def side_of(position: int, sides: Sides) -> tuple[int, ...]:
    return next((side for side in sides if position in side), (position,))


def opponents(position: int, players: Sequence[Player], sides: Sides) -> list[int]:
    """Who wins if this position gives up: every other side that still has a player in the game."""
    standing = {each for p in players if not p.out for each in side_of(p.position, sides)}
    return sorted(standing.difference(side_of(position, sides)))


def completed(result: Result, players: Sequence[Player], sides: Sides) -> Result:
    """With the losing side of a forfeit, and with places for those who went out earlier."""
    if sides and result.loser is not None:
        losers = {
            each for loser in result.losers or [result.loser] for each in side_of(loser, sides)
        }
        result = replace(result, losers=tuple(sorted(losers)))
    if result.places or result.kind == "canceled" or not any(player.out for player in players):
        return result
    went_out = {player.position: player.out for player in players}

    def standing(position: int) -> tuple[int, int]:
        """Lower is better. A side is out when its last player is, and the later the better."""
        orders = [went_out[each] for each in side_of(position, sides)]
        if all(orders) and position not in (result.winners or ()):
            return 3, -max(orders)
        return result.place_of(position) or 1, 0

    ranked = sorted(map(standing, went_out))
    return replace(result, places={p: ranked.index(standing(p)) + 1 for p in went_out})
