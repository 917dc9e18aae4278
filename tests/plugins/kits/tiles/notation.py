"""Tiles written for people: Y, B, K and R with a number, J for a joker and F for a false one.

The indicator is always blue 5. A prime names a face's second copy: `R7 R7'`, `J J'`.
"""

import pytest

from oyunhane.kernel import RuleViolation

INDICATOR = "t17"
SPECIAL = {"J": 18, "J'": 70, "F": 104, "F'": 105}
VIEWERS = (1, 2, 3, 4, None)


def tile(name):
    if name in SPECIAL:
        return f"t{SPECIAL[name]}"
    number, second = int(name[1:].rstrip("'")), name.endswith("'")
    return f"t{'YBKR'.index(name[0]) * 13 + number - 1 + 52 * second}"


def tiles(text):
    return [tile(name) for name in text.replace("|", " ").split()]


def melds(text):
    """`R1 R2 R3 | Y9 B9 K9`"""
    return [tiles(part) for part in text.split("|") if part.strip()]


def draw(source="pile"):
    return {"type": "draw", "from": source}


def discard(name):
    return {"type": "discard", "tile": tile(name)}


def event(key, position=None, **values):
    """An event that names tiles has the indicator too."""
    if values.keys() & {"tile", "tiles", "melds"}:
        values.setdefault("indicator", INDICATOR)
    fields = {"key": key, "position": position, "values": values}
    return {name: value for name, value in fields.items() if value is not None}


def deal_next(table):
    """Everyone says that they are ready for the next hand of a match."""
    for position in table.turn:
        table.act(position, {"type": "ready"})


def refusal(table, action, position=1):
    """The reason why an action is refused, having checked that it changed nothing."""
    before = [table.view(viewer) for viewer in VIEWERS]
    with pytest.raises(RuleViolation) as refused:
        table.act(position, action)
    assert [table.view(viewer) for viewer in VIEWERS] == before
    return refused.value.reason


def pass_turns(table, *positions):
    """Each draws from the pile and throws what they drew."""
    for position in positions:
        table.act(position, draw())
        table.act(position, {"type": "discard", "tile": table.view(position)["rack"][-1]})
