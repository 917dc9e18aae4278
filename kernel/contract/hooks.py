"""Every hook. docs/plugins.md has the long form."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from oyunhane.kernel.contract.game import Game

hookspec = pluggy.HookspecMarker("oyunhane")
hookimpl = pluggy.HookimplMarker("oyunhane")


@hookspec
def games() -> Iterable[type[Game[Any, Any]]]:
    """The Game classes that this plugin provides."""
    return ()
