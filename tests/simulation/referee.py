"""What must hold whenever work yields or ends. A trigger in the database reports each commit."""

import json
import re
from collections import Counter, defaultdict
from random import Random

import msgspec

from oyunhane.kernel import Snapshot
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.rules import Catalog
from oyunhane.kernel.voice.objects import Location
from oyunhane.kernel.voice.themes import table_seat
from tests.simulation.promises import Broken, check_takeback, check_terms, require
from tests.simulation.ratings import Ratings

LONGEST_OVERDUE_MS = 30_000  # Several sweeps in a row can meet a failing disk.
COUNTED = ("hand_ended", "stand_in", "returned", "left", "paused", "resumed", "out", "taken_back")
CHAIR = re.compile(r"seat_T\d+_\d+")
SECRET = re.compile(rb'"t\d{1,3}"|"suit":"\w","rank":\d+')


class Referee:
    def __init__(self, store):
        self._store, world = store, store.world
        self.world = world
        self.tables = {}  # the latest commit at each (venue, place)
        self.counts = Counter()
        self._recent = {}  # by (venue, place, version): those of this step, and those before it
        self._replaced = []
        self._fair_views = defaultdict(dict)  # by snapshot, and then by position
        self._open = {}  # by venue, until the next commit
        self._public = defaultdict(set)  # by game: the tiles and cards that a spectator has seen
        self._moves = defaultdict(list)  # by game: those that could be taken back
        self._ratings = Ratings(self.counts)
        self._rng = Random(0)
        self._rows = TableRows(
            world.storage.database, Catalog(world.plugins.games), world.host.tables.venues
        )
        store.start_audit()

    @property
    def sql(self):
        return self._store.sql

    def open_tables(self, venue):
        if venue not in self._open:
            held = (snapshot.table for key, snapshot in self.tables.items() if key[0] == venue)
            self._open[venue] = [table for table in held if table.status != "ended"]
        return self._open[venue]

    def table_of(self, user_id):
        tables = self.open_tables("voice")
        return next((t for t in tables if any(p.id == user_id for p in t.humans)), None)

    def read_commits(self):
        """Versions rise by one, and an account has one open table."""
        require(not self._store.in_transaction(), "a transaction never yields")
        for venue, location, data in self._store.take_commits():
            self._open.pop(venue, None)
            if before := self.tables.pop((venue, location), None):
                self._replaced.append(before)
            if data is not None:
                self._follow(before and before.table, self._rows.decode(data))

    def end_step(self):
        """From now on, nobody may be sent a version that was replaced."""
        while self._replaced:
            snapshot = self._replaced.pop()
            table = snapshot.table
            self._fair_views.pop(snapshot, None)
            if self._recent.get(key := (table.venue, table.location, table.version)) is snapshot:
                del self._recent[key]

    def check_deadlines(self):
        now = self.world.clock.now()
        for snapshot in self.tables.values():
            late = now - (snapshot.table.due_at or now)
            require(late < LONGEST_OVERDUE_MS, "each table ends", snapshot.table.location, late)

    def _follow(self, before, snapshot):
        table = snapshot.table
        expected = before.version + 1 if before else 0
        require(table.version == expected, "versions rise by one", table.location, table.version)
        self.tables[table.venue, table.location] = snapshot
        self._recent[table.venue, table.location, table.version] = snapshot
        waits = table.due_at is None and table.venue == "voice"
        require(not waits, "each table ends", table.location, "has no deadline")
        if not before or (before.status, before.players) != (table.status, table.players):
            seated = [p.id for each in self.open_tables(table.venue) for p in each.humans]
            require(len(seated) == len(set(seated)), "an account has one open table", seated)
        self.counts["commits"] += 1
        if table.play and table.venue == "voice":
            same_game = before and before.play and before.play.id == table.play.id
            check_terms(before if same_game else None, snapshot)
            if same_game and table.terms.takebacks:
                check_takeback(before, table, self._moves[table.play.id])
            self._check_events(snapshot)
            if not same_game and table.venue_data and table.venue_data.may_stand_empty:
                self.counts["games from the queue"] += 1
        if table.result and not (before and before.result and before.id == table.id):
            self.counts[f"ended {table.result.kind} {table.result.reason}"] += 1
            self.counts["games with partners"] += bool(snapshot.rules.sides and table.play)
            if table.play:
                self._ratings.note_end(snapshot)

    def _check_events(self, snapshot):
        """An event names only tiles and cards that a spectator has seen in this game."""
        table = snapshot.table
        public = self._public[table.play.id]
        public |= set(SECRET.findall(self._fair_view(snapshot, None)))
        if not table.events:
            return
        # Showing the indicator's twin makes it public, though it stays in the rack.
        shown = [event for event in table.events if event.key == "showed_indicator"]
        public |= set(SECRET.findall(msgspec.json.encode(shown)))
        told = set(SECRET.findall(msgspec.json.encode(table.events)))
        require(told <= public, "no event leaks", table.location, table.events)
        self.counts.update(f"event {event.key}" for event in table.events if event.key in COUNTED)

    def check_log(self, response):
        shown = set(SECRET.findall(response.body))
        require(shown <= self._public[response.json["game_id"]], "no event leaks", response.body)

    def check_view(self, user_id, location, view):
        """A view that was sent is of a commit, and shows only what its viewer may know."""
        version = view.summary.version
        snapshot = self._recent.get(("voice", location, version))
        require(snapshot, "no acknowledged move is lost", location, version, "is not stored")
        player = snapshot.table.player(user_id)
        fair = self._fair_view(snapshot, player and player.position)
        if not _same(sent := bytes(view.game_view), fair):
            views = map(snapshot.json, (None, *snapshot.rules.game.positions))
            is_stored = any(_same(sent, each) for each in views)
            promise = "no view leaks" if is_stored else "no acknowledged move is lost"
            raise Broken(f"{promise}: {user_id, location, version, sent}")
        stored = msgspec.json.encode(snapshot.table.events)
        require(_same(bytes(view.events), stored), "no event leaks", user_id, location, stored)

    def check_no_secret(self, data):
        require(not SECRET.search(data), "no view leaks", data)

    def check_cards(self, player_id, data):
        """Every card in a message to a room's player is one that they may know."""
        shown = set(SECRET.findall(data))
        for snapshot in self._recent.values() if shown else ():
            if player := snapshot.table.player(player_id):
                fair = self._fair_view(snapshot, player.position)
                if shown <= set(SECRET.findall(fair)):
                    return
        require(not shown, "no view leaks", player_id, data)

    def check_stored(self):
        """What a restart finds is the last that was committed."""
        stored = self.sql.execute("SELECT venue, place, version FROM game_tables")
        known = {(*key, snapshot.table.version) for key, snapshot in self.tables.items()}
        require(set(stored) == known, "no acknowledged move is lost")

    def check_chairs(self):
        """Of those in a room, each player sits on their own chair, and nobody else on any."""
        access = self.world.host.voice._access
        for channel_id in access.rooms.occupied():
            layout = access.rooms.layout(access.guilds.of_channel(channel_id).channels[channel_id])
            seats, own = access.rooms.get(channel_id).seats, {}
            for table in self.open_tables("voice"):
                place = Location.parse(table.location)
                if place.channel_id == channel_id and place.slot in layout.slots:
                    here = (player for player in table.humans if player.id in seats)
                    own |= {player.id: table_seat(place.slot, player.position) for player in here}
            taken = {id_: seat for id_, seat in seats.items() if CHAIR.fullmatch(seat or "")}
            require(taken == own, "a chair is its player's", taken.items() ^ own.items())

    def check_ratings(self, settled=False):
        self._ratings.check(self.sql, settled)

    def _fair_view(self, snapshot, position):
        """The view with all that this position cannot see dealt again."""
        table, made = snapshot.table, self._fair_views[snapshot]
        if position not in made:
            if table.play:
                state = snapshot.rules.game.redeal(table.state, position, self._rng)
                table = msgspec.structs.replace(table, state=state)
            made[position] = msgspec.json.encode(Snapshot(table, snapshot.rules).view(position))
        return made[position]


def _same(sent, expected):
    return sent == expected or json.loads(sent) == json.loads(expected)
