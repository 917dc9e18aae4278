"""The plugin's hooks."""

from oyunhane.kernel import Host
from oyunhane.plugins.members.settings import Settings


class Members:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
