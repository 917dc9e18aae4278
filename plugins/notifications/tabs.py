"""Who is looking at the page. Each tab says so, and says it again while it stays visible."""

from oyunhane.kernel import Host

TOPIC = "notifications:hidden"
VISIBLE_MS = 75_000
MAX_TABS = 10

Expiries = dict[str, int]


class Tabs:
    """`hidden` has those who hid their last tab, or went while seated. A move asks only that."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.hidden: set[str] = set()

    def listen(self) -> None:
        self._host.fanout.subscribe(TOPIC, tuple[str, bool], self._hear)

    def note(self, user_id: str, tab: str, visible: bool) -> None:
        now = self._host.clock.now()

        def changed(tabs: Expiries | None) -> Expiries | None:
            others = [each for each in (tabs or {}).items() if each[0] != tab and each[1] > now]
            return dict(others[-MAX_TABS:]) | ({tab: now + VISIBLE_MS} if visible else {}) or None

        before, after = self._host.scratch.update(_key(user_id), Expiries, changed, VISIBLE_MS)
        if not (before and after):
            self._host.fanout.publish(TOPIC, (user_id, not after))

    def is_looking(self, user_id: str) -> bool:
        host = self._host
        tabs = host.scratch.get(_key(user_id), Expiries) or {}
        return max(tabs.values(), default=0) > host.clock.now() and host.presence.is_online(user_id)

    def came(self, user_id: str) -> None:
        if user_id in self.hidden:
            self._host.fanout.publish(TOPIC, (user_id, False))

    def went(self, user_id: str) -> None:
        host = self._host
        if host.voice.table_of(user_id) and not host.presence.is_online(user_id):
            host.fanout.publish(TOPIC, (user_id, True))

    def prune(self) -> None:
        for user_id in list(self.hidden):
            if not (self._host.presence.is_online(user_id) or self._host.voice.table_of(user_id)):
                self.hidden.discard(user_id)
            self._host.clock.pause()

    def _hear(self, news: tuple[str, bool]) -> None:
        user_id, is_hidden = news
        (self.hidden.add if is_hidden else self.hidden.discard)(user_id)


def _key(user_id: str) -> str:
    return f"notifications:tabs:{user_id}"
