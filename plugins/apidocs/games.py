"""The types of the enabled games' actions and views."""

from collections.abc import Iterable
from typing import Any, Literal, get_args, get_type_hints

from msgspec import UNSET, Struct, UnsetType, defstruct

from oyunhane.kernel import TABLE_ACTIONS, Action, Game, GameAction, GameView, WithOptions
from oyunhane.plugins.apidocs.names import pascal

Unions = dict[type, list[Any]]

_TABLE_ACTIONS = [
    defstruct(pascal(tag), [], bases=(Action,), tag=tag, module=__name__) for tag in TABLE_ACTIONS
]


class OpenView(Struct):
    """The game does not declare the other fields of its view."""


def game_unions(games: Iterable[Game[Any, Any]]) -> Unions:
    """The types that `GameAction` and `GameView` stand for."""
    actions: list[Any] = [*_TABLE_ACTIONS]
    views = []
    for game in sorted(games, key=lambda each: each.kind):
        actions += get_args(game.action_type) or [game.action_type]
        actions += game.added_actions if isinstance(game, WithOptions) else ()
        views.append(_view_type(game))
    return {GameAction: list(dict.fromkeys(actions)), GameView: views}


def _view_type(game: Game[Any, Any]) -> type:
    """Each kind has a type of its own, even if two games share one, so that `game` tells which."""
    declared = get_type_hints(game.view).get("return")
    base = declared if isinstance(declared, type) and issubclass(declared, Struct) else OpenView
    added = game.added_view_fields if isinstance(game, WithOptions) else {}
    fields: list[Any] = [(name, kind | UnsetType, UNSET) for name, kind in added.items()]
    if base.__struct_config__.tag_field != "game":
        fields.append(("game", Literal[game.kind]))
    return defstruct(
        f"{pascal(game.kind)}View",
        fields,
        bases=(base,),
        module=type(game).__module__,
        namespace={"__doc__": base.__doc__},
        tag=base.__struct_config__.tag,
        kw_only=True,
    )
