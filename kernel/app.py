"""Builds everything, and passes it in."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, get_type_hints

from msgspec import Struct

from oyunhane.kernel.accounts.auth_routes import AuthRoutes
from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.accounts.user_routes import UserRoutes
from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.config import Config
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.gateway.discovery import DiscoveryRoutes
from oyunhane.kernel.gateway.guild_events import GuildEvents
from oyunhane.kernel.gateway.protocol import Gateway
from oyunhane.kernel.gateway.sessions import Sessions
from oyunhane.kernel.guilds.channel_routes import ChannelRoutes
from oyunhane.kernel.guilds.guild_routes import GuildRoutes
from oyunhane.kernel.guilds.invites import Invites
from oyunhane.kernel.guilds.role_routes import RoleRoutes
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.host import Host
from oyunhane.kernel.jobs import Jobs
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.opening import schemas_of
from oyunhane.kernel.store.seams import Storage
from oyunhane.kernel.switches import Switches, SwitchRoutes
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.tables.timekeeper import Timekeeper
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.connections import Connections
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.voice.play_routes import PlayRoutes
from oyunhane.kernel.voice.presence import LocalPresence
from oyunhane.kernel.voice.recovery import Recovery
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.seat_routes import SeatRoutes
from oyunhane.kernel.voice.themes import layouts
from oyunhane.kernel.voice.venue import VoiceVenue
from oyunhane.kernel.voice.watch_routes import WatchRoutes
from oyunhane.kernel.wire.documents import DocumentRoutes, asyncapi, openapi
from oyunhane.kernel.wire.endpoint import Gate
from oyunhane.kernel.wire.health import HealthRoutes
from oyunhane.kernel.wire.http import Http
from oyunhane.kernel.wire.limits import Limits
from oyunhane.kernel.wire.request import Site
from oyunhane.kernel.wire.sockets import Sockets


class App:
    """One node. Building it reads and writes nothing; `start` makes it serve."""

    def __init__(
        self, config: Config, plugins: Plugins, storage: Storage, clock: Clock, rng: Random
    ) -> None:
        database, scratch, server = storage.database, storage.scratch, config.server
        node = Node(storage, clock, rng)
        limits = Limits(scratch, clock, config.limits.scale)
        switches = Switches(storage, config.features, clock)
        accounts = Accounts(storage, node, plugins, clock, rng)
        settings = UserSettings(kind for _, kind in plugins.gather("user_settings_type"))
        guilds = Guilds(storage, node, clock)
        invites = Invites(guilds, database, clock, rng)
        sessions = Sessions(storage.fanout, clock)

        catalog = Catalog(plugins.games)
        tables = Tables(storage, node, catalog, plugins, clock, rng)
        timekeeper = Timekeeper(tables, plugins, clock)
        archive = Archive(database, catalog, clock, config.tables.history_days)

        themes = layouts(config.themes)
        local = LocalPresence(storage, node.id)
        rooms = Rooms(scratch, local, sessions, accounts, tables, switches, themes)
        voice = Connections(rooms, guilds, sessions, scratch, node, clock, rng)
        venue = VoiceVenue(rooms, guilds, sessions, switches, config.tables.bot_delay_ms)
        access = Access(switches, guilds, rooms, voice, tables)
        recovery = Recovery(access, local, sessions, clock)
        moderation = Moderation(access, venue, accounts, plugins, clock)
        play = PlayRoutes(access, catalog, plugins, limits)
        events = GuildEvents(sessions, accounts, rooms)

        site = Site(server)
        sockets = Sockets(limits, site, clock, config.limits.sockets)
        http = Http(Gate(accounts, limits, site, server.admin_key), sockets, node.id)

        self.wsgi = http.app
        self.jobs = Jobs(plugins, clock)
        self.switches = switches
        self.host = Host(
            clock=clock,
            rng=rng,
            database=database,
            scratch=scratch,
            fanout=storage.fanout,
            node=node,
            accounts=accounts,
            guilds=guilds,
            tables=tables,
            archive=archive,
            limits=limits,
            games={game.kind: game for game in plugins.games},
            plugins=plugins.names,
            schemas=schemas_of(plugins),
            embedded_file=config.data_dir / FILE_NAME,
            public_url=server.url,
            ranked_switch=lambda: switches.current.ranked,
            count_sockets=sockets.count,
            gather=lambda hook, **arguments: dict(plugins.ask(hook, **arguments)),
            asyncapi=lambda path: asyncapi(e for e in sockets.endpoints if e.route.path == path),
        )
        self._starts: list[Callable[[], object]] = [
            storage.start,
            node.beat,
            tables.publisher.start,
            # The config may have changed, and a node that joins a cluster is no outage.
            partial(clock.call_at, 0, moderation.apply_switches),
        ]
        self._dismissals = [sessions.dismiss_all, sockets.close_all]

        def meet_lapse() -> None:
            voice.sweep()  # First, or a lobby would take the lost node's players to have left.
            timekeeper.check_presence()

        accounts.on_revoke.append(sessions.revoke)
        sessions.on_absent = recovery.suspend
        guilds.vetoes.append(moderation.veto)
        guilds.observers += [moderation.enforce, events.announce]
        switches.observers.append(moderation.apply_switches)
        node.on_outage += [timekeeper.review, moderation.apply_switches]
        node.on_lapse.append(meet_lapse)
        node.on_eviction.append(self.dismiss_clients)

        self.jobs.add(
            Job(1, node.beat),
            Job(1, recovery.check_scratch),
            Job(1, timekeeper.sweep),
            Job(60, timekeeper.check_presence),
            Job(60, voice.sweep),
            Job(60, recovery.prune),
            Job(60, archive.prune),
            Job(60, node.prune_outages),
            *([Job(5, tables.publisher.resend)] if storage.shared else []),
        )

        plugins.set_up(self.host)
        for name, jobs in plugins.gather("jobs"):
            self.jobs.add(*jobs, plugin=name)
        for each in [venue, *(v for _, venues in plugins.gather("venues") for v in venues)]:
            if tables.venues.setdefault(each.name, each) is not each:
                raise StartError(f"two plugins provide the venue {each.name!r}")

        http.mount(
            [
                HealthRoutes(node, clock),
                DiscoveryRoutes(),
                AuthRoutes(accounts, invites, limits, clock, server.registration),
                UserRoutes(accounts, settings, guilds, tables, archive, plugins, clock),
                GuildRoutes(guilds, accounts, database, clock),
                ChannelRoutes(guilds, node, themes),
                RoleRoutes(guilds, node),
                invites,
                moderation,
                SeatRoutes(access),
                play,
                WatchRoutes(access, scratch, catalog, plugins),
                SwitchRoutes(switches, themes),
                Gateway(
                    accounts,
                    settings,
                    guilds,
                    events,
                    sessions,
                    rooms,
                    voice,
                    recovery,
                    play,
                    limits,
                    clock,
                    rng,
                ),
                DocumentRoutes(
                    partial(openapi, http.endpoints, _wire_types(catalog)),
                    partial(asyncapi, sockets.endpoints),
                ),
                *(resource for _, routes in plugins.gather("routes") for resource in routes),
            ]
        )

    def start(self) -> None:
        for start in self._starts:
            start()
        self.jobs.start()

    def dismiss_clients(self) -> None:
        """Close every socket, in a way that asks its client to come back and costs it nothing."""
        for dismiss in self._dismissals:
            dismiss()


def _wire_types(catalog: Catalog) -> list[Any]:
    """The actions of every game, and the views of those that declare theirs."""
    games = [rules.game for rules in catalog.current.values()]
    views = [get_type_hints(game.view).get("return") for game in games]
    structs = [view for view in views if isinstance(view, type) and issubclass(view, Struct)]
    return [*(game.action_type for game in games), *structs]
