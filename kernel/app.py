"""Builds the services of one node, from the lowest layer up, and hands them to the plugins."""

from contextlib import suppress
from itertools import chain
from random import Random
from typing import cast

from oyunhane.kernel.accounts.guests import Guests
from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.clock import Clock, Job, Loop
from oyunhane.kernel.config import Config
from oyunhane.kernel.entrance import Entrance
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.gateway.discovery import DiscoveryRoutes
from oyunhane.kernel.gateway.extensions import Extensions
from oyunhane.kernel.gateway.guild_events import GuildEvents
from oyunhane.kernel.gateway.protocol import Gateway
from oyunhane.kernel.gateway.voice_events import VoiceEvents
from oyunhane.kernel.guilds.members import Members
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.guilds.site import SiteGuilds
from oyunhane.kernel.hooks import KERNEL, starting
from oyunhane.kernel.host import Host
from oyunhane.kernel.host.guilds import Invites
from oyunhane.kernel.jobs import Jobs
from oyunhane.kernel.plugins import LateService, Plugins
from oyunhane.kernel.presence import Presence
from oyunhane.kernel.routes.auth import AuthRoutes
from oyunhane.kernel.routes.health import HealthRoutes
from oyunhane.kernel.routes.moderation import ModerationRoutes
from oyunhane.kernel.routes.play import PlayRoutes
from oyunhane.kernel.routes.seats import SeatRoutes
from oyunhane.kernel.routes.switches import SwitchRoutes
from oyunhane.kernel.routes.users import UserRoutes
from oyunhane.kernel.routes.watch import WatchRoutes, describe_game
from oyunhane.kernel.sessions import Sessions
from oyunhane.kernel.store.embedded import FILE_NAME
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.opening import check_left_out, schemas_of
from oyunhane.kernel.store.prefixed import PluginFanout, PluginScratch
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.stalls import SAMPLE_MS
from oyunhane.kernel.subscribers import Subscribers
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.consumers import Consumers
from oyunhane.kernel.tables.delivery import Relay
from oyunhane.kernel.tables.due import Due
from oyunhane.kernel.tables.history import PACK_SECONDS
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.scheduler import Scheduler
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.tables.shared_rows import SharedRows
from oyunhane.kernel.tables.venue import Venue
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.actions import Actions
from oyunhane.kernel.voice.connections import Connections
from oyunhane.kernel.voice.following import Following
from oyunhane.kernel.voice.for_plugins import VoiceForPlugins
from oyunhane.kernel.voice.local import LocalConnections
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.voice.opening import Opening
from oyunhane.kernel.voice.recovery import Recovery
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.themes import layouts
from oyunhane.kernel.voice.venue import VoiceVenue
from oyunhane.kernel.wire.declarations import declared
from oyunhane.kernel.wire.endpoint import RequestChecks
from oyunhane.kernel.wire.http import Http
from oyunhane.kernel.wire.limits import Limits
from oyunhane.kernel.wire.request import Site
from oyunhane.kernel.wire.sockets import Sockets


class App:
    """One node. Building it reads and writes nothing; `start` makes it serve."""

    def __init__(
        self,
        config: Config,
        plugins: Plugins,
        storage: Storage,
        clock: Clock,
        loop: Loop,
        rng: Random,
    ) -> None:
        self.config, self.plugins, self.storage = config, plugins, storage
        self.clock, self.loop, self.rng = clock, loop, rng
        self.node = Node(storage, plugins, clock, rng)
        self.jobs = Jobs(plugins, self.node, clock)
        self.jobs.add(
            Job(1, self.node.beat),
            Job(SAMPLE_MS / 1000, self.node.stalls.sample),
            Job(60, self.node.prune_outages),
            Job(5, self.node.addresses.prune),
        )
        self.node.lease_lost.connect(self.disconnect_clients)
        self._build_tables()
        self._build_people()
        self._build_voice()
        self.host = self._build_host()
        self._set_up_plugins()
        if storage.shared:
            self._share_with_other_nodes()
        self.http = self._build_http()
        self.wsgi = self.http.app

    def start(self) -> None:
        check_left_out(self.storage, self.plugins, self.clock)
        self.storage.start()
        self.node.beat()
        self.consumers.start()
        self.plugins.hook.started()
        with suppress(*STORAGE_ERRORS):  # What it has recorded, the job finishes.
            self.erasures.catch_up()
        self.jobs.start()

    def disconnect_clients(self) -> None:
        """Close every socket, in a way that asks its client to come back and costs it nothing."""
        self.sessions.ask_all_to_reconnect()
        self.sockets.close_all()

    def _build_tables(self) -> None:
        plugins, storage, node, clock = self.plugins, self.storage, self.node, self.clock
        self.catalog = catalog = Catalog(plugins.games)
        self.venues: dict[str, Venue] = {}
        rows = (SharedRows if storage.shared else TableRows)(storage.database, catalog, self.venues)
        due, relay = Due(storage.scratch, node, rows, self.venues, clock), Relay(rows, self.venues)
        self.tables = Tables(rows, due, relay, node, catalog, plugins, clock, self.loop, self.rng)
        self.archive = Archive(storage.database, catalog, clock)
        self.consumers = Consumers(storage.database, self.archive, plugins, clock)
        self.scheduler = scheduler = Scheduler(self.tables, node, plugins, clock)
        self.tables.written.connect(scheduler.table_written)
        self.tables.recorded.connect(self.consumers.run_soon)
        node.outage_ended.connect(scheduler.review)
        self.jobs.add(
            Job(1, scheduler.sweep),
            Job(1, self.consumers.run),
            Job(60, scheduler.check_presence),
            Job(PACK_SECONDS, self.archive.history.pack, one_node=True),
        )
        if (days := self.config.tables.history_days) is not None:
            self.jobs.add(Job(60, lambda: self.archive.prune(days)))

    def _build_people(self) -> None:
        config, plugins, storage = self.config, self.plugins, self.storage
        node, clock, loop, rng = self.node, self.clock, self.loop, self.rng
        guests = Guests(storage.database, node, clock, config.server.guest_days)
        self.accounts = accounts = Accounts(storage, guests, node, plugins, clock, rng)
        self.settings = UserSettings(kind for _, kind in plugins.gather("user_settings_type"))
        self.guilds = guilds = Guilds(storage, Members(storage, accounts, clock), plugins, clock)
        held = accounts, guilds, self.tables, self.archive
        self.erasures = Erasures(*held, storage.database, config.backup_dir, plugins, clock, rng)
        self.limits = Limits(storage.scratch, clock, config.limits)
        self.site = Site(config.server)
        self.sockets = Sockets(self.limits, self.site, clock, loop, config.limits.sockets)
        self.presence = presence = Presence(storage.scratch, node, plugins, clock)
        self.sessions = sessions = Sessions(
            storage.fanout, node.addresses, presence, plugins, clock, loop
        )
        self.subscribers = Subscribers(sessions, guilds, storage.fanout, node.addresses, clock)
        self.extensions = Extensions(sessions, self.subscribers, guilds, accounts, self.limits)
        accounts.token_revoked.connect(sessions.token_revoked)
        sessions.ended.connect(self.subscribers.session_ended)
        self.jobs.add(
            Job(1, guests.write_visits),
            Job(1, presence.repair),
            Job(30, self.erasures.resume, one_node=True),
        )

    def _build_voice(self) -> None:
        config, plugins, storage = self.config, self.plugins, self.storage
        node, clock = self.node, self.clock
        guilds, sessions, tables = self.guilds, self.sessions, self.tables
        self.switches = switches = Switches(storage, config.features, clock)
        local = LocalConnections(storage, node)
        themes = layouts(*(own for _, own in plugins.gather("room_themes")), config.themes)
        rooms = Rooms(storage, local, guilds.memberships, tables, switches, themes, plugins)
        voice = Connections(rooms, guilds, sessions, storage.scratch, node, clock, self.rng)
        self.venue = VoiceVenue(
            rooms, guilds, sessions, switches, plugins, config.tables.bot_delay_ms
        )
        self.access = Access(switches, guilds, rooms, voice, tables)
        self.opening = Opening(self.access, self.catalog, plugins)
        self.actions = Actions(self.access, self.limits)
        self.recovery = recovery = Recovery(self.access, local, sessions, clock)
        self.moderation = moderation = Moderation(self.access, self.venue, plugins, clock)
        sessions.absent.connect(recovery.suspend)
        node.outage_ended.connect(moderation.apply_switches)
        node.node_lost.connect(voice.sweep_all, self.scheduler.node_lost)
        # These run before members are told, so that nobody is sent a connection that must go.
        guilds.checking.connect(moderation.check_guild_change)
        guilds.changed.connect(moderation.guild_changed)
        guilds.member_changed.connect(moderation.member_changed)
        self.jobs.add(
            Job(1, recovery.check_scratch),
            Job(60, lambda: voice.sweep(local.channels())),
            Job(60, recovery.prune),
        )

    def _build_host(self) -> Host:
        config, plugins = self.config, self.plugins
        invites = cast(Invites, LateService(plugins.services, "invites"))
        self.entrance = Entrance(
            self.accounts,
            self.erasures,
            invites,
            self.limits,
            config.server.registration,
            self.settings,
            plugins,
            self.clock,
        )
        return Host(
            clock=self.clock,
            rng=self.rng,
            database=self.storage.database,
            scratch=PluginScratch(self.storage.scratch),
            fanout=PluginFanout(self.storage.fanout),
            node=self.node,
            accounts=self.accounts,
            guilds=self.guilds,
            invites=invites,
            tables=self.tables,
            archive=self.archive,
            limits=self.limits,
            games={game.kind: game for game in plugins.games},
            describe_game=lambda kind: describe_game(self.catalog.current[kind], self.catalog),
            plugins=plugins.names,
            schemas=schemas_of(plugins),
            embedded_file=config.data_dir / FILE_NAME,
            config_dir=config.path.absolute().parent,
            public_url=config.server.url,
            has_public_url=config.server.public_url is not None,
            store_id=lambda: self.node.heartbeat.store_id,
            ranked_switch=lambda: self.switches.current.ranked,
            count_sockets=self.sockets.count,
            asyncapi=LateService(plugins.services, "asyncapi"),
            gather=lambda hook, **arguments: dict(plugins.ask(hook, **arguments)),
            voice=VoiceForPlugins(self.access, self.opening, self.accounts, plugins),
            dispatch=self.extensions.dispatch,
            dispatch_to_viewers=self.extensions.dispatch_to_viewers,
            service=plugins.services.get,
            registration=config.server.registration,
            count_online=self.sessions.count_online,
            has_socket=self.sessions.has_socket,
            site_guilds=SiteGuilds(self.guilds, self.node),
            presence=self.presence,
            guests=self.accounts.guests,
            delete_account=self.erasures.delete,
            config=config,
            served=lambda: self.http.served(),
            built_in=plugins.built_in,
            simulated=self.loop.simulated,
            missed_plugins=lambda: plugins.missed,
            entrance=self.entrance,
        )

    def _set_up_plugins(self) -> None:
        plugins = self.plugins
        for _, engines in plugins.gather("bot_engines", host=self.host):
            self.catalog.engines.update(engines)
        plugins.set_up(self.host)
        for venue in chain([self.venue], *(venues for _, venues in plugins.gather("venues"))):
            if self.venues.setdefault(venue.name, venue) is not venue:
                raise StartError(f"two plugins provide the venue {venue.name!r}")
        for name, consumers in plugins.gather("consumers"):
            for consumer in consumers:
                self.consumers.add(name, consumer)
        for name, jobs in plugins.gather("jobs"):
            self.jobs.add(*jobs, plugin=name)

    def _share_with_other_nodes(self) -> None:
        """All that a node does only because there can be others."""
        rows, clock = self.tables.rows, self.clock
        relay = self.plugins.hook.relay(
            stored=rows, venues=self.venues, addresses=self.node.addresses
        )
        if relay is None:
            raise StartError("a shared store needs the plugin 'relay', so it cannot be disabled")
        self.tables.relay = relay
        following = Following(self.access, self.sessions, self.node.addresses, clock)
        self.access.connections.channels_changed.connect(following.tell_nodes)
        self.sessions.started.connect(following.session_started)
        assert isinstance(rows, SharedRows)
        self.jobs.add(
            Job(5, relay.resend),
            Job(5, following.review),
            Job(5, self.subscribers.refresh),
            Job(60, lambda: rows.forget_quiet(clock.now())),
            Job(3600, self.presence.prune, one_node=True),
        )

    def _build_gateway(self) -> Gateway:
        rooms, storage, clock = self.access.rooms, self.storage, self.clock
        voice = VoiceEvents(self.subscribers, self.guilds, rooms, storage, clock)
        events = GuildEvents(
            self.access, self.sessions, self.subscribers, voice, storage.fanout, clock
        )
        self.guilds.changed.connect(events.guild_changed)
        self.guilds.member_changed.connect(events.member_changed)
        self.accounts.renamed.connect(events.account_renamed)
        self.jobs.add(Job(1, voice.send_head_counts))
        return Gateway(
            accounts=self.accounts,
            settings=self.settings,
            guilds=self.guilds,
            guild_events=events,
            sessions=self.sessions,
            rooms=rooms,
            voice=self.access.connections,
            recovery=self.recovery,
            actions=self.actions,
            extensions=self.extensions,
            hooks=self.plugins,
            limits=self.limits,
            clock=clock,
            loop=self.loop,
            rng=self.rng,
        )

    def _build_http(self) -> Http:
        plugins, key = self.plugins, self.config.server.admin_key
        checks = RequestChecks(
            self.accounts, plugins, self.limits, self.site, key, self.clock, self.loop
        )
        http, gateway = Http(checks, self.sockets, self.node.id), self._build_gateway()
        for name, types in plugins.gather("dispatches"):
            self.extensions.add_dispatches(name, types)
        resources: list[tuple[str, list[object]]] = []
        for name, provided in plugins.gather("routes"):
            with starting(name):
                resources.append((name, own := list(provided)))
                self.extensions.add_ops(name, own)
        ours = [(gateway.declaration(), gateway.connect), *declared(*self._build_routes())]
        http.mount(KERNEL, ours, gives_way=True)
        for name, own in sorted(resources, key=lambda each: each[0] not in plugins.foreign):
            with starting(name):
                http.mount(name, declared(*own), gives_way=name not in plugins.foreign)
        return http

    def _build_routes(self) -> list[object]:
        access, plugins, clock = self.access, self.plugins, self.clock
        return [
            HealthRoutes(self.node, clock),
            DiscoveryRoutes(clock),
            AuthRoutes(self.entrance, self.accounts, self.limits),
            UserRoutes(self.accounts, self.guilds, self.erasures, self.settings, plugins, clock),
            ModerationRoutes(self.moderation, self.guilds),
            SeatRoutes(access),
            PlayRoutes(access, self.actions, self.catalog, self.opening),
            WatchRoutes(access, self.archive, self.storage.scratch, self.catalog, plugins),
            SwitchRoutes(self.switches, self.moderation, access.rooms.layouts),
        ]
