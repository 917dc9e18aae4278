"""What lets someone into an account."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

# A password as someone has typed it. Decomposed, one of its characters can become four.
PasswordAttempt = Annotated[str, Meta(max_length=4 * 256)]


class WayIn(Struct, frozen=True):
    """A lasting proof with which someone signs in, such as a passkey.

    `id` is unique among the account's ways of this `kind`, and `name` tells them apart for a
    person. `remove` deletes it, and runs inside a transaction. One that no longer `works`, as after
    a change of the config, is listed but cannot be the last way in.
    """

    kind: str
    id: str
    name: str
    created_at: int | None
    remove: Callable[[], object]
    works: bool = True


class Token(Struct, frozen=True):
    """What is known of a live token. `id` is as `token_id` gives it."""

    id: str
    created_at: int
    user_agent: str | None
