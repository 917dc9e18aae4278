"""Fingers, mice and keys on the boards of chess, the damas and tavla."""

from tests.browser.visitors import middle


def pieces(**letters):
    """`pieces(w="a2 b2", B="h8")` as the 64 letters of a dama board."""
    standing = {square: letter for letter, squares in letters.items() for square in squares.split()}
    return "".join(standing.get(file + rank, ".") for rank in "87654321" for file in "abcdefgh")


def cell(visitor, name):
    return visitor.page.locator(f'[data-cell="{name}"]')


def tap(visitor, names):
    for name in names.split():
        cell(visitor, name).tap()


def click(visitor, names):
    for name in names.split():
        cell(visitor, name).click()


def drag(visitor, origin, target):
    mouse = visitor.page.mouse
    mouse.move(*middle(cell(visitor, origin)))
    mouse.down()
    mouse.move(*middle(cell(visitor, target)), steps=2)
    mouse.up()


def swipe(visitor, origin, target):
    visitor.flick(cell(visitor, origin), cell(visitor, target))


def press(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)


def marked(visitor, mark):
    cells = visitor.page.locator(f"[data-cell].{mark}")
    return set(cells.evaluate_all("(all) => all.map((one) => one.dataset.cell)"))


class Hand:
    """Clicks where it first saw each cell, which is much quicker over a whole game."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.spots = {}

    def rotate(self):
        self.visitor.rotate()
        self.spots.clear()

    def click(self, names):
        for name in map(str, names):
            if name not in self.spots:
                self.spots[name] = middle(cell(self.visitor, name))
            self.visitor.page.mouse.click(*self.spots[name])
