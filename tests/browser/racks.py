"""Writing a hand of either okey, and finding its tiles on the page."""

from playwright.sync_api import expect

COLOURS = "YBKR"
# Blue 5 is turned up in every arranged hand, so the blue 6s are the jokers.
INDICATOR = "B5"


def token(name):
    """`R7` is a red 7, `R7'` its twin, and `F` a false joker."""
    if name == "F":
        return "t104"
    number, twin, _ = name[1:].partition("'")
    return f"t{COLOURS.index(name[0]) * 13 + int(number) - 1 + 52 * len(twin)}"


def tokens(names):
    return [token(name) for name in names.split()]


def dealt(rack, offered=None, **rest):
    """A hand for the `arrange` fixture. With a tile `offered`, the player has yet to draw."""
    hand = {"indicator": token(INDICATOR), "rack": tokens(rack), **rest}
    return hand | {"drawn": False, "discards": [[], [], [], tokens(offered)]} if offered else hand


def laid(*melds):
    return [{"owner": 2 + at % 3, "tiles": tokens(meld)} for at, meld in enumerate(melds)]


def slot(player, name):
    """A slot of the rack, by its number or by the tile in it."""
    if isinstance(name, int):
        return player.board.locator(f'[data-slot="{name}"]')
    return player.board.locator(f'.slot:has([data-tile="{token(name)}"])')


def arrangement(player):
    read = "slots => slots.map(slot => slot.firstChild?.dataset.tile ?? null)"
    expect(player.board.locator(".slot .tile").first).to_be_visible()
    return player.board.locator(".slot").evaluate_all(read)


def move(player, control):
    with player.moving():
        control.click()
