"""What the API documents say of a field whose annotation cannot say it."""

from typing import Any

from msgspec import Meta, Struct

DOCUMENTED_AS = "documented_as"


class GameAction(Struct):
    """An action of any enabled game, or of the table itself. `type` decides the other fields."""


class GameView(Struct):
    """What a viewer may see of any enabled game. `game` decides the other fields."""


def documented_as(kind: Any) -> Meta:
    """The type to publish for a struct's field, as in `Annotated[Raw, documented_as(GameView)]`."""
    return Meta(extra={DOCUMENTED_AS: kind})
