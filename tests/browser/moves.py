"""Playing a table through the API, where clicks would prove nothing new."""

from functools import partial

from tests.support.live import until

# Pages draw every move, so the API must not get too far ahead of them.
MAX_LEAD = 8
SHOWS = "(version) => !(document.querySelector('[data-version]')?.dataset.version < version)"


class Seats:
    """The visitors at one table. Each is asked for its token once."""

    def __init__(self, *visitors):
        self._visitors = visitors
        self.path = visitors[0].table_path
        callers = [visitor.api for visitor in visitors]
        self.callers = {each.get(self.path).ok()["viewer_position"]: each for each in callers}

    def table(self):
        return next(iter(self.callers.values())).get(self.path).ok()

    def move(self, choose=lambda actions: actions[0]):
        """Whoever of them is on turn plays. A move that a bot's overtakes is simply lost."""
        for caller in self.callers.values():
            legal = caller.get(f"{self.path}/actions").ok()
            if legal["actions"]:
                sent = {"version": legal["version"], "action": choose(legal["actions"])}
                answer = caller.post(f"{self.path}/actions", sent)
                assert answer.status in (200, 409), answer
                return

    def play_until(self, reached, **how):
        """Returns the first view that `reached` accepts, or the one in which the game has ended."""
        drawn = 0
        while not (reached(table := self.table()) or table["summary"]["result"]):
            if (version := table["summary"]["version"]) > drawn + MAX_LEAD:
                drawn = version
                for visitor in self._visitors:
                    until(partial(visitor.page.evaluate, SHOWS, version))
            self.move(**how)
        return table


def hand_is_over(table):
    return table["game_view"]["match"]["between"]
