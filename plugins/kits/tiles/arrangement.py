"""A hand from a written position."""

from collections import Counter
from itertools import chain, islice
from random import Random
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from oyunhane.plugins.kits.tiles.faces import NUMBERED, TILES, TOKENS, Token, tiles_of
from oyunhane.plugins.kits.tiles.hand import Hand

HandT = TypeVar("HandT", bound=Hand)

Tokens = tuple[Token, ...]
ONE_FOR_EACH_POSITION = Meta(min_length=4, max_length=4)


class Arrangement(Struct, frozen=True, forbid_unknown_fields=True):
    """Position 1 is on turn and holds `rack`. `others` are the racks of positions 2 to 4.

    Tiles that are not named fill the racks left null, then the pile. If the pile is written too,
    those left over are out of play.

    If `drawn` is false, position 1 has yet to draw, and position 4 needs a discard. `pile` is top
    first.
    """

    indicator: Token
    rack: Tokens
    drawn: bool = True
    others: tuple[Tokens | None, Tokens | None, Tokens | None] = (None, None, None)
    pile: Tokens | None = None
    discards: Annotated[tuple[Tokens, ...], ONE_FOR_EACH_POSITION] = ((), (), (), ())

    def named(self) -> list[str]:
        holders = (self.rack, *self.others, self.pile, *self.discards)
        return [self.indicator, *chain.from_iterable(tokens or () for tokens in holders)]

    def deal(self, kind: type[HandT], sizes: range, rng: Random) -> HandT:
        """`sizes` is what a rack may hold between turns. Raises ValueError for a bad position."""
        (indicator,) = tiles_of([self.indicator])
        if indicator not in NUMBERED:
            raise ValueError("the indicator cannot be a false joker")
        named = Counter(self.named())
        if repeated := [token for token, times in named.items() if times > 1]:
            raise ValueError(f"{repeated[0]} is in two places")
        if not self.drawn and not self.discards[-1]:
            raise ValueError("position 1 has yet to draw, so position 4 must have a discard")
        unnamed = [tile for tile in TILES if TOKENS[tile] not in named]
        rng.shuffle(unnamed)
        stock = iter(unnamed)
        racks = tuple(
            tuple(islice(stock, sizes[-1])) if rack is None else tiles_of(rack)
            for rack in (self.rack, *self.others)
        )
        for position, rack in enumerate(racks, 1):
            extra = self.drawn and position == 1
            # Laying melds can leave a player on turn with only the tile to discard.
            least, most = sizes[0] + (extra and len(sizes) == 1), sizes[-1] + extra
            if not least <= len(rack) <= most:
                wanted = most if least == most else f"{least} to {most}"
                raise ValueError(f"position {position} holds {len(rack)} tiles, not {wanted}")
        pile = tuple(stock) if self.pile is None else tiles_of(self.pile)
        return kind(indicator, pile, racks, tuple(map(tiles_of, self.discards)), 1, self.drawn)
