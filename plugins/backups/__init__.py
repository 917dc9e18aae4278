"""A backup of the embedded store each day. A cluster's database has tools of its own."""

from oyunhane.kernel import Host, hookimpl
from oyunhane.plugins.backups.daily import DailyBackups


@hookimpl
def setup(host: Host) -> DailyBackups | None:
    is_embedded = host.database.database == str(host.embedded_file)
    return DailyBackups(host) if is_embedded and host.config.backups.keep else None
