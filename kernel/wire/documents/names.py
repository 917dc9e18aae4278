"""The names of schemas and operations. They become identifiers in generated clients."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any, get_args, get_origin

_KERNEL_PACKAGE = "oyunhane.kernel."
_OWNER = re.compile(r"(?:oyunhane\.plugins\.(?:kits\.)?|oyunhane_)?(\w+)")


def pascal(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", text))


def numbered(names: Iterable[str]) -> list[str]:
    """The same names, with a number from 2 after each one that an earlier one has taken."""
    taken: dict[str, None] = {}
    for name in names:
        candidates = (name if number == 1 else f"{name}{number}" for number in count(1))
        taken[next(each for each in candidates if each not in taken)] = None
    return list(taken)


def schema_names(classes: Iterable[Any]) -> dict[Any, str]:
    """The kernel's types keep their names. Any other begins with that of its plugin or kit."""
    ordered = sorted(classes, key=lambda kind: (bool(_owner(kind)), kind.__module__, repr(kind)))
    return dict(zip(ordered, numbered(map(_name, ordered)), strict=True))


def _owner(kind: Any) -> str:
    found = _OWNER.match(kind.__module__)
    return pascal(found[1]) if found and not kind.__module__.startswith(_KERNEL_PACKAGE) else ""


def _name(kind: Any) -> str:
    owner = _owner(kind)
    arguments = "".join(pascal(getattr(each, "__name__", "")) for each in get_args(kind))
    name: str = (get_origin(kind) or kind).__name__ + arguments
    if not owner:
        return name
    name = pascal(name)
    return name if name.lower().startswith(owner.lower()) else owner + name
