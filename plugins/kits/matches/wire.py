"""The action and the view field that a match adds to those of its hands."""

from functools import cache
from typing import Annotated, Any

from msgspec import Raw, Struct, defstruct
from msgspec.structs import asdict

from oyunhane.kernel import Action, Result, documented_as


class Ready(Action, frozen=True, tag="ready"):
    """Between hands: deal the next one."""


class SheetRow(Struct, frozen=True):
    points: dict[int, int]
    result: Result


class MatchView(Struct, frozen=True, omit_defaults=True):
    """`sheet` is an array with the `points` and the `result` of each finished hand.

    `waiting` is there between hands, with the positions that have yet to send `ready`.
    """

    hand: int
    between: bool
    totals: dict[int, int]
    sheet: Annotated[Raw, documented_as(list[SheetRow])]
    waiting: tuple[int, ...] = ()


def with_match(view: Any, match: MatchView) -> Any:
    """A hand's view with one more field. It is still of its own type, for the game's bot."""
    if isinstance(view, dict):
        return {**view, "match": match}
    kind: type = type(view)
    return _extended(kind)(**asdict(view), match=match)


def match_of(view: Any) -> MatchView:
    match: MatchView = view["match"] if isinstance(view, dict) else view.match
    return match


@cache
def _extended(view_type: type) -> type:
    def reduce(view: Any) -> tuple[Any, ...]:
        """`pickle` cannot find this class by its name, so the pool gets the view's two parts."""
        fields = asdict(view)
        match = fields.pop("match")
        return with_match, (view_type(**fields), match)

    return defstruct(
        view_type.__name__,
        [("match", MatchView)],
        bases=(view_type,),
        namespace={"__reduce__": reduce},
        kw_only=True,
    )
