"""Fingers, mice and keys on the boards of chess, the damas and tavla."""

from tests.browser.visitors import middle


def place(visitor, name):
    return visitor.page.locator(f'[data-place="{name}"]')


def tap(visitor, names):
    for name in names.split():
        place(visitor, name).tap()


def click(visitor, names):
    for name in names.split():
        place(visitor, name).click()


def drag(visitor, origin, target):
    mouse = visitor.page.mouse
    mouse.move(*middle(place(visitor, origin)))
    mouse.down()
    mouse.move(*middle(place(visitor, target)), steps=2)
    mouse.up()


def swipe(visitor, origin, target):
    visitor.flick(place(visitor, origin), place(visitor, target))


def press(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)


def marked(visitor, mark):
    places = visitor.page.locator(f"[data-place].{mark}")
    return set(places.evaluate_all("(all) => all.map((one) => one.dataset.place)"))


class Hand:
    """Clicks where it first saw each place, which is much quicker over a whole game."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.spots = {}

    def click(self, names):
        for name in map(str, names):
            if name not in self.spots:
                self.spots[name] = middle(place(self.visitor, name))
            self.visitor.page.mouse.click(*self.spots[name])
