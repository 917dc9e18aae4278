"""An account's export, devices and ways in, and deleting the guests who have nothing to lose."""

from functools import partial

from oyunhane.kernel import Host, Job, hookimpl
from oyunhane.plugins.accountdata.devices import DeviceRoutes
from oyunhane.plugins.accountdata.guests import prune_guests
from oyunhane.plugins.accountdata.users import ExportRoutes
from oyunhane.plugins.accountdata.ways import WayRoutes


class AccountData:
    def __init__(self, host: Host) -> None:
        self._host = host

    @hookimpl
    def routes(self) -> list[object]:
        return [ExportRoutes(self._host), DeviceRoutes(self._host), WayRoutes(self._host)]

    @hookimpl
    def jobs(self) -> list[Job]:
        seconds = self._host.guests.period_ms / 6000
        return [Job(seconds, partial(prune_guests, self._host), one_node=True)]


@hookimpl
def setup(host: Host) -> AccountData:
    return AccountData(host)
