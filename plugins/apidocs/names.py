"""The names of schemas and operations. They become identifiers in generated clients."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any, get_args, get_origin

_OWNER = re.compile(r"(?:oyunhane\.plugins\.(?:kits\.)?|oyunhane[._])?(\w+)")


def pascal(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", text))


def numbered(names: Iterable[str]) -> list[str]:
    """The same names, with a number from 2 after each one that an earlier one has taken."""
    taken: dict[str, None] = {}
    for name in names:
        candidates = (name if number == 1 else f"{name}{number}" for number in count(1))
        taken[next(each for each in candidates if each not in taken)] = None
    return list(taken)


def schema_names(classes: Iterable[Any], core: Collection[str]) -> dict[Any, str]:
    """The core's types keep their names. Any other begins with that of its plugin or kit."""
    owners = {kind: _owner(kind, core) for kind in classes}
    ordered = sorted(owners, key=lambda kind: (bool(owners[kind]), kind.__module__, repr(kind)))
    return dict(zip(ordered, numbered(_name(kind, owners[kind]) for kind in ordered), strict=True))


def _owner(kind: Any, core: Collection[str]) -> str:
    found = _OWNER.match(kind.__module__)
    return pascal(found[1]) if found and found[1] not in core else ""


def _name(kind: Any, owner: str) -> str:
    arguments = "".join(pascal(getattr(each, "__name__", "")) for each in get_args(kind))
    name: str = (get_origin(kind) or kind).__name__ + arguments
    if not owner:
        return name
    name = pascal(name)
    return name if name.lower().startswith(owner.lower()) else owner + name
