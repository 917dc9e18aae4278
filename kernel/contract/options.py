"""What the opener of a table may choose."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, cast

import msgspec
from msgspec import Struct

from oyunhane.kernel.contract.game import Action, Game


class Terms(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The optional fields that a table was opened with. Those that were not given are None."""

    options: dict[str, Any] | None = None
    player_count: int | None = None
    casual: bool | None = None
    minutes: int | None = None
    increment: int | None = None
    draw_offers: bool | None = None
    reserved: dict[int, str] | None = None
    takebacks: bool | None = None
    first: int | None = None
    grace_seconds: int | None = None


NO_TERMS = Terms()


class TableOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A game's own rules for one table. Extend it, with a default for every field."""


class WithOptions:
    """A game whose tables have `options_type`. Each table's game reads them in `self.options`.

    At a ranked table, only the `ranked_options` may differ from their defaults. For the API
    documents, `added_actions` and `added_view_fields` are what `for_table` can add to the game's.

    `self.options` is set after `__init__`. A table stores all of its options, so a changed default
    leaves running games alone.
    """

    options_type: ClassVar[type[TableOptions]]
    ranked_options: ClassVar[Collection[str]] = ()
    added_actions: ClassVar[Collection[type[Action]]] = ()
    added_view_fields: ClassVar[Mapping[str, Any]] = {}

    @cached_property
    def options(self) -> Any:
        return msgspec.convert(self.default_options(self.options_type()), self.options_type)

    def default_options(self, chosen: Any) -> Mapping[str, Any]:
        """The defaults that depend on `self.settings`, or on the options that were `chosen`."""
        return {}

    def check_options(self) -> None:
        """Raise `invalid("options.NAME", message)` if `self.options` do not go together."""

    def for_table(self) -> Game[Any, Any]:
        """The game that runs a table with these options. It may have other states and actions."""
        return cast(Game[Any, Any], self)


class WithPlayerCounts:
    """A game for several numbers of players. A table of `n` uses the first `n` of `positions`.

    Each table's game finds its own, in rising order, in `self.positions`. The least count is the
    default, and may always be ranked.
    """

    player_counts: ClassVar[Collection[int]]
    ranked_counts: ClassVar[Collection[int]] = ()


class WithDrawOffers:
    """A game whose tables of two may be opened with `draw_offers`. The engine does the rest."""


class WithTakebacks:
    """A game whose tables of two may be opened with `takebacks`. No turn may be shared."""


class WithFirst:
    """A game whose `start` draws who is first, so that a table may choose that with `first`.

    The engine then deals again until that position is drawn.
    """

    def first_of(self, state: Any) -> int:
        """Who is first, or has the first colour, in a new deal. By default whoever is on turn."""
        return cast(Game[Any, Any], self).turn(state).positions[0]
