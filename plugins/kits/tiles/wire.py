"""The actions and view fields that both games have."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field

from oyunhane.kernel import Action, Viewer
from oyunhane.plugins.kits.tiles.faces import (
    HIGHEST,
    TILES,
    TOKENS,
    Faces,
    Tile,
    Tiles,
    Token,
    faces_under,
    tiles_of,
    tokens_of,
    without,
)
from oyunhane.plugins.kits.tiles.hand import Hand, before

MeldTokens = Annotated[tuple[Token, ...], Meta(min_length=2, max_length=HIGHEST)]


class Draw(Action, frozen=True, tag="draw"):
    source: Literal["pile", "discard"] = field(name="from")


class Discard(Action, frozen=True, tag="discard"):
    tile: Token


class HandView(Struct, frozen=True):
    """Each game adds `game` and `phase`. The properties are for the player on turn."""

    indicator: str
    pile_count: int
    discards: tuple[tuple[str, ...], ...]
    rack_counts: tuple[int, ...]
    turn: int | None
    deadline_at: str | None
    rack: tuple[str, ...] | None

    @classmethod
    def of(cls, hand: Hand, viewer: Viewer, **own_fields: Any) -> Self:
        return cls(
            indicator=TOKENS[hand.indicator],
            pile_count=len(hand.pile),
            discards=tuple([tokens_of(thrown) for thrown in hand.discards]),
            rack_counts=tuple(map(len, hand.racks)),
            turn=None if viewer.ended else hand.position,
            deadline_at=viewer.deadline_at,
            rack=tokens_of(hand.racks[viewer.position - 1]) if viewer.position else None,
            **own_fields,
        )

    @property
    def faces(self) -> Faces:
        return faces_under(*tiles_of([self.indicator]))

    @property
    def held(self) -> Tiles:
        return tiles_of(self.rack or ())

    @property
    def offered(self) -> Tile:
        """The discard that may be taken in place of a draw."""
        assert self.turn
        return tiles_of(self.discards[before(self.turn) - 1])[-1]

    @property
    def face_up(self) -> Tiles:
        return tiles_of([self.indicator, *(token for thrown in self.discards for token in thrown)])

    @property
    def unseen(self) -> Tiles:
        return without(tuple(TILES), self.held + self.face_up)
