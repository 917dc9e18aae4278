"""The app on the real clock and real storage: to serve, to try out, or to lend to a command."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import chain
from secrets import SystemRandom

from oyunhane.kernel.app import App
from oyunhane.kernel.cli.locks import lock_server
from oyunhane.kernel.config import Config
from oyunhane.kernel.host import Host
from oyunhane.kernel.logs import log
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.disk import Disk
from oyunhane.kernel.store.embedded import FILE_NAME, EmbeddedStorage, Sqlite
from oyunhane.kernel.store.migrations import migrate as migrate_store
from oyunhane.kernel.store.migrations import readable_versions
from oyunhane.kernel.store.models import SwitchRow, TableRow
from oyunhane.kernel.store.opening import (
    check_left_out,
    choose_storage,
    open_storage,
    reporting_faults,
    schemas_of,
    store_name,
    upgrade_store,
)
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.tables.rows import describe_unreadable
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.wire.loop import LoopClock


def start_node(config: Config) -> tuple[App, Callable[[], None]]:
    """The app, and what must be called before anything is sent to a client."""
    plugins, clock = Plugins(config), LoopClock()
    storage = open_storage(config, plugins, clock)
    app = App(config, plugins, storage, clock, clock.loop, SystemRandom())
    with reporting_faults(config, storage):
        flush = _take_over_disk(app)
        app.start()
        faults = list(_faults(storage, plugins))
    if app.node.heartbeat.store_is_new:
        faults.append(_announce_new_store(config, storage))
    for line in [*_describe(app), *app.switches.describe(), f"serving at {config.server.url}"]:
        log.info("%s", line)
    for line in chain(faults, *plugins.hook.start_notes()):
        log.warning("%s", line)
    return app, flush


def _take_over_disk(app: App) -> Callable[[], None]:
    if isinstance(app.storage.database, Sqlite):
        # A second clock has its own threads, so a queue of password hashes delays no flush.
        disk = Disk(app.storage.database, LoopClock())
        app.jobs.add(*disk.jobs())
        if app.config.server.synchronous == "full":
            return disk.flush
    return lambda: None


def dry_run(config: Config, *, migrate: bool) -> bool:
    """Build the app, and return whether its storage is shared."""
    plugins, clock = Plugins(config), LoopClock()
    with closing(choose_storage(config, plugins, clock)) as storage:
        app = App(config, plugins, storage, clock, clock.loop, SystemRandom())
        if migrate:
            lock = nullcontext() if storage.shared else lock_server(config.data_dir)
            with lock, reporting_faults(config, storage):
                app.host.node.alive()  # A wrong address for scratch is one line too.
                upgrade_store(config, storage, plugins, clock)
                storage.start()
        with reporting_faults(config, storage):
            check_left_out(storage, plugins, clock)
        return storage.shared


def check(config: Config) -> Iterator[str]:
    """What a server would start with. This changes nothing, and creates no store."""
    plugins, clock = Plugins(config), LoopClock()
    blank = EmbeddedStorage(":memory:", "normal", clock)
    migrate_store(blank, schemas_of(plugins))
    with closing(blank), closing(choose_storage(config, plugins, clock)) as storage:
        app = App(config, plugins, blank, clock, clock.loop, SystemRandom())
        switches = app.switches
        yield from _describe(app)
        if storage.shared or (config.data_dir / FILE_NAME).exists():
            with reporting_faults(config, storage):
                storage.scratch.get("nodes", object)
                if storage.database.table_exists(SwitchRow):
                    readable_versions(storage.database, schemas_of(plugins))
                    switches = Switches(storage, config.features, clock)
                    check_left_out(storage, plugins, clock)
                yield from _faults(storage, plugins)
                storage.start()  # This tries the fan-out too.
        with reporting_faults(config, storage):
            yield from switches.describe()


@contextmanager
def opened_host(config: Config, plugins: Plugins) -> Iterator[Host]:
    """The services on the real store, beside any running server. Nothing is started."""
    clock = LoopClock()
    with (
        closing(open_storage(config, plugins, clock)) as storage,
        reporting_faults(config, storage),
    ):
        app = App(config, plugins, storage, clock, clock.loop, SystemRandom())
        app.node.run_for_command()
        yield app.host


def _announce_new_store(config: Config, storage: Storage) -> str:
    newest = max(config.backup_dir.glob("daily-*"), default=None)
    return (
        f"{store_name(config, storage)} is a new store, with no accounts; if this site had any, "
        f"stop the server and restore a backup{f', such as {newest}' if newest else ''}"
    )


def _faults(storage: Storage, plugins: Plugins) -> Iterator[str]:
    if storage.database.table_exists(TableRow):
        yield from describe_unreadable(storage.database, Catalog(plugins.games))
    for _, notes in plugins.gather("storage_notes", storage=storage):
        yield from notes


def _describe(app: App) -> Iterator[str]:
    plugins = app.plugins
    chosen = [name for name in plugins.names if name not in plugins.built_in]
    yield f"plugins: {', '.join(chosen) or 'none'}"
    yield f"built in: {', '.join(plugins.built_in) or 'none'}"
    yield f"games: {', '.join(game.kind for game in plugins.games) or 'none'}"
    yield from (*plugins.notes, *app.http.notes)
    if all(each.declaration.path != "/" for each in app.http.served()):
        left_out = ", ".join(plugins.left_out) or "none"
        yield f"warning: there is no page at /; the plugins that are not enabled: {left_out}"
