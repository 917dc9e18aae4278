"""Builds the services of one node, from the lowest layer up, and hands them to the plugins."""

from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any

from oyunhane.kernel.account_data import AccountData
from oyunhane.kernel.accounts.guests import Guests
from oyunhane.kernel.accounts.service import Accounts
from oyunhane.kernel.accounts.settings import UserSettings
from oyunhane.kernel.aliases import AliasedTables
from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.config import Config
from oyunhane.kernel.erasures import Erasures
from oyunhane.kernel.errors import StartError
from oyunhane.kernel.gateway.discovery import DiscoveryRoutes
from oyunhane.kernel.gateway.extensions import Extensions
from oyunhane.kernel.gateway.guild_events import GuildEvents
from oyunhane.kernel.gateway.protocol import Gateway
from oyunhane.kernel.gateway.voice_events import VoiceEvents
from oyunhane.kernel.guilds.invites import Invites
from oyunhane.kernel.guilds.members import Members
from oyunhane.kernel.guilds.service import Guilds
from oyunhane.kernel.guilds.site import SiteGuilds
from oyunhane.kernel.hooks import KERNEL, starting
from oyunhane.kernel.hookspecs import hookimpl
from oyunhane.kernel.host import Host
from oyunhane.kernel.jobs import Jobs
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.routes.auth import AuthRoutes
from oyunhane.kernel.routes.channels import ChannelRoutes
from oyunhane.kernel.routes.documents import DocumentRoutes
from oyunhane.kernel.routes.guilds import GuildRoutes
from oyunhane.kernel.routes.health import HealthRoutes
from oyunhane.kernel.routes.invites import InviteRoutes
from oyunhane.kernel.routes.moderation import ModerationRoutes
from oyunhane.kernel.routes.play import PlayRoutes
from oyunhane.kernel.routes.roles import RoleRoutes
from oyunhane.kernel.routes.seats import SeatRoutes
from oyunhane.kernel.routes.switches import SwitchRoutes
from oyunhane.kernel.routes.users import UserRoutes
from oyunhane.kernel.routes.watch import WatchRoutes, describe_game
from oyunhane.kernel.sessions import Sessions
from oyunhane.kernel.store.backups import DailyBackups
from oyunhane.kernel.store.embedded import FILE_NAME, Sqlite
from oyunhane.kernel.store.models import STORAGE_ERRORS
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.store.opening import check_left_out, schemas_of
from oyunhane.kernel.store.prefixed import PluginFanout, PluginScratch
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.store.stalls import SAMPLE_MS
from oyunhane.kernel.subscribers import Subscribers
from oyunhane.kernel.tables.archive import Archive
from oyunhane.kernel.tables.levels import read_engines
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.tables.scheduler import Scheduler
from oyunhane.kernel.tables.searches import BotPool, InlinePool
from oyunhane.kernel.tables.service import Tables
from oyunhane.kernel.voice.access import Access
from oyunhane.kernel.voice.actions import Actions
from oyunhane.kernel.voice.connections import Connections
from oyunhane.kernel.voice.following import Following
from oyunhane.kernel.voice.for_plugins import VoiceForPlugins
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.voice.opening import Opening
from oyunhane.kernel.voice.presence import LocalPresence
from oyunhane.kernel.voice.private_rooms import PrivateRooms
from oyunhane.kernel.voice.recovery import Recovery
from oyunhane.kernel.voice.rooms import Rooms
from oyunhane.kernel.voice.switches import Switches
from oyunhane.kernel.voice.themes import layouts
from oyunhane.kernel.voice.venue import VoiceVenue
from oyunhane.kernel.wire.declarations import declared
from oyunhane.kernel.wire.documents.asyncapi import asyncapi, served_at
from oyunhane.kernel.wire.documents.games import game_unions
from oyunhane.kernel.wire.documents.openapi import openapi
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
        rng: Random,
        pool: BotPool | None = None,
    ) -> None:
        self._pool = pool or InlinePool(clock)
        self.config, self.plugins, self.storage = config, plugins, storage
        self.clock, self.rng = clock, rng
        self.node = Node(storage, plugins, clock, rng)
        self.jobs = Jobs(plugins, self.node, clock)
        self._build_services()
        self._build_voice()
        self.host = self._build_host()
        plugins.register_kernel(self)
        plugins.set_up(self.host)
        for name, jobs in plugins.gather("jobs"):
            self.jobs.add(*jobs, plugin=name)
        for venue in chain([self.venue], *(venues for _, venues in plugins.gather("venues"))):
            if self.tables.venues.setdefault(venue.name, venue) is not venue:
                raise StartError(f"two plugins provide the venue {venue.name!r}")
        self.http = self._build_http()
        self.wsgi = self.http.app

    def start(self) -> None:
        check_left_out(self.storage, self.plugins, self.clock)
        self.storage.start()
        self.node.beat()
        self.tables.publisher.start()
        self.plugins.hook.started()
        with suppress(*STORAGE_ERRORS):  # What it has recorded, the job finishes.
            self.erasures.catch_up()
        self.jobs.start()

    @hookimpl(specname="lease_lost")
    def disconnect_clients(self) -> None:
        """Close every socket, in a way that asks its client to come back and costs it nothing."""
        self.sessions.ask_all_to_reconnect()
        self.sockets.close_all()

    def _build_services(self) -> None:
        config, plugins, storage = self.config, self.plugins, self.storage
        node, clock, rng = self.node, self.clock, self.rng
        self.catalog = catalog = Catalog(plugins.games)
        catalog.engines = read_engines(config.bots.engines, catalog)
        self.tables = Tables(storage, node, catalog, plugins, clock, rng)
        self.archive = Archive(storage.database, catalog, clock, config.tables.history_days)
        guests = Guests(storage.database, node, clock, config.server.guest_days)
        self.accounts = Accounts(storage, guests, node, plugins, clock, rng)
        self.settings = UserSettings(kind for _, kind in plugins.gather("user_settings_type"))
        members = Members(storage, self.accounts, clock)
        self.guilds = Guilds(storage, members, node, plugins, clock)
        self.invites = Invites(self.guilds, storage.database, clock, rng)
        self.erasures = Erasures(
            self.accounts,
            self.guilds,
            self.tables,
            self.archive,
            storage.database,
            config.backup_dir,
            plugins,
            clock,
            rng,
        )
        self.account_data = AccountData(
            self.accounts, self.guilds, self.invites, self.erasures, self.archive, plugins, clock
        )
        self.limits = Limits(storage.scratch, clock, config.limits)
        self.site = Site(config.server)
        self.sockets = Sockets(self.limits, self.site, clock, config.limits.sockets)
        self.sessions = Sessions(storage.fanout, node.addresses, plugins, clock)
        self.subscribers = Subscribers(
            self.sessions, self.guilds, storage.fanout, node.addresses, clock
        )
        self.extensions = Extensions(
            self.sessions, self.subscribers, self.guilds, self.accounts, self.limits
        )
        scheduler = Scheduler(self.tables, node, catalog, self._pool, plugins, clock, rng)
        plugins.register_kernel(scheduler, self.sessions)
        self.jobs.add(
            Job(1, node.beat),
            Job(SAMPLE_MS / 1000, node.stalls.sample),
            Job(1, scheduler.sweep),
            Job(1, guests.write_visits),
            Job(guests.period_ms / 6000, self.account_data.prune_guests, one_node=True),
            Job(30, self.erasures.resume, one_node=True),
            Job(60, scheduler.check_presence),
            Job(60, self.archive.prune),
            Job(60, node.prune_outages),
            Job(5, node.addresses.prune),
        )
        if isinstance(storage.database, Sqlite):
            self.jobs.add(Job(60, DailyBackups(config, node, clock).run))
        if storage.shared:
            self.jobs.add(
                Job(5, self.tables.publisher.resend),
                Job(60, lambda: self.tables.rows.forget_quiet(clock.now())),
            )

    def _build_voice(self) -> None:
        config, storage, clock = self.config, self.storage, self.clock
        guilds, sessions, tables = self.guilds, self.sessions, self.tables
        self.switches = switches = Switches(storage, config.features, clock)
        local = LocalPresence(storage, self.node)
        themes = layouts(*(own for _, own in self.plugins.gather("room_themes")), config.themes)
        rooms = Rooms(storage, local, guilds.memberships, tables, switches, themes, self.plugins)
        voice = Connections(rooms, guilds, sessions, storage.scratch, self.node, clock, self.rng)
        self.venue = VoiceVenue(
            rooms, guilds, sessions, switches, self.plugins, config.tables.bot_delay_ms
        )
        self.access = Access(switches, guilds, rooms, voice, tables)
        self.opening = Opening(self.access, self.catalog, self.plugins)
        self.actions = Actions(self.access, self.limits)
        self.recovery = recovery = Recovery(self.access, local, sessions, clock)
        self.moderation = Moderation(self.access, self.venue, self.plugins, clock)
        private_rooms = PrivateRooms(self.access, storage.database, self.node, clock)
        self.plugins.register_kernel(voice, recovery, self.moderation, private_rooms)
        self.jobs.add(
            Job(600, private_rooms.prune, one_node=True),
            Job(1, recovery.check_scratch),
            Job(60, lambda: voice.sweep(local.channels())),
            Job(60, recovery.prune),
        )
        following = Following(self.access, sessions, storage, clock)
        if storage.shared:
            self.plugins.register_kernel(following)
            self.jobs.add(Job(5, following.review))

    def _build_host(self) -> Host:
        plugins, sockets = self.plugins, self.sockets
        return Host(
            clock=self.clock,
            rng=self.rng,
            database=self.storage.database,
            scratch=PluginScratch(self.storage.scratch),
            fanout=PluginFanout(self.storage.fanout),
            node=self.node,
            accounts=self.accounts,
            guilds=self.guilds,
            invites=self.invites,
            tables=AliasedTables(self.tables),
            archive=self.archive,
            limits=self.limits,
            games={game.kind: game for game in plugins.games},
            describe_game=lambda kind: describe_game(self.catalog.current[kind], self.catalog),
            plugins=plugins.names,
            schemas=schemas_of(plugins),
            embedded_file=self.config.data_dir / FILE_NAME,
            config_dir=self.config.path.absolute().parent,
            public_url=self.config.server.url,
            has_public_url=self.config.server.public_url is not None,
            store_id=lambda: self.node.heartbeat.store_id,
            dispatch_to_viewers=self.extensions.dispatch_to_viewers,
            ranked_switch=lambda: self.switches.current.ranked,
            count_sockets=sockets.count,
            asyncapi=self._describe_socket,
            gather=lambda hook, **arguments: dict(plugins.ask(hook, **arguments)),
            voice=VoiceForPlugins(self.access, self.opening, self.accounts, plugins),
            dispatch=self.extensions.dispatch,
            service=plugins.services.get,
            registration=self.config.server.registration,
            count_online=self.sessions.count_online,
            has_socket=self.sessions.has_socket,
            site_guilds=SiteGuilds(self.guilds, self.node),
        )

    def _describe_socket(self, path: str) -> dict[str, Any]:
        endpoints = [each for each in self.sockets.endpoints if each.route.path == path]
        return served_at(asyncapi(endpoints, game_unions(self.plugins.games)), self.host.public_url)

    def _build_gateway(self) -> Gateway:
        rooms, storage, clock = self.access.rooms, self.storage, self.clock
        subscribers = self.subscribers
        voice = VoiceEvents(subscribers, self.guilds, rooms, storage, clock)
        events = GuildEvents(self.access, self.sessions, subscribers, voice, storage.fanout, clock)
        self.plugins.register_kernel(subscribers, events)
        self.jobs.add(Job(1, voice.send_head_counts))
        if storage.shared:
            self.jobs.add(Job(5, subscribers.refresh))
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
            clock=self.clock,
            rng=self.rng,
        )

    def _build_http(self) -> Http:
        plugins, key = self.plugins, self.config.server.admin_key
        checks = RequestChecks(self.accounts, plugins, self.limits, self.site, key, self.clock)
        http, gateway = Http(checks, self.sockets, self.node.id), self._build_gateway()
        for name, types in plugins.gather("dispatches"):
            self.extensions.add_dispatches(name, types)
        resources: list[tuple[str, list[object]]] = []
        for name, provided in plugins.gather("routes"):
            with starting(name):
                resources.append((name, own := list(provided)))
                self.extensions.add_ops(name, own)
        ours = [(gateway.declaration(), gateway.connect), *declared(*self._build_routes(http))]
        http.mount(KERNEL, ours, gives_way=True)
        for name, own in sorted(resources, key=lambda each: each[0] not in plugins.foreign):
            with starting(name):
                http.mount(name, declared(*own), gives_way=name not in plugins.foreign)
        return http

    def _build_routes(self, http: Http) -> list[object]:
        accounts, guilds, access, plugins = self.accounts, self.guilds, self.access, self.plugins
        database, clock, themes = self.storage.database, self.clock, access.rooms.layouts
        invites = self.invites
        return [
            HealthRoutes(self.node, clock),
            DiscoveryRoutes(clock),
            AuthRoutes(
                accounts,
                self.erasures,
                invites,
                self.limits,
                plugins,
                clock,
                self.host.registration,
                self.settings,
            ),
            UserRoutes(self.account_data, self.settings),
            GuildRoutes(guilds, accounts, database, plugins, clock),
            ChannelRoutes(guilds, self.node, themes),
            RoleRoutes(guilds, self.node),
            InviteRoutes(invites, guilds),
            ModerationRoutes(self.moderation, guilds),
            SeatRoutes(access),
            PlayRoutes(access, self.actions, self.catalog, self.opening),
            WatchRoutes(access, self.archive, self.storage.scratch, self.catalog, plugins),
            SwitchRoutes(self.switches, self.moderation, themes),
            DocumentRoutes(
                lambda: openapi(http.endpoints, game_unions(plugins.games)),
                lambda: asyncapi(self.sockets.endpoints, game_unions(plugins.games)),
            ),
        ]
