"""Booths: a venue whose tables are found by name, and followed over a socket."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from oyunhane.kernel import Bucket, Peer, Result, Snapshot, Step, Table, Update, Venue, socket
from teahouse.sticks import Take

NAME = "teahouse"
COLD_MS = 300_000


class Booth(Struct, frozen=True):
    owner: str
    notes: tuple[str, ...] = ()


class Move(Struct, tag="move", tag_field="t"):
    count: int


class Shout(Struct, tag="shout", tag_field="t"):
    text: str


class Seen(Struct, tag="seen", tag_field="t"):
    booth: dict
    departed: tuple[str, ...]
    closed: bool


class Refused(Struct, tag="refused", tag_field="t"):
    pass


def note(step: Step, text: str) -> None:
    booth = step.table.venue_data
    if text not in booth.notes:
        step.set_venue_data(venue_data=replace(booth, notes=(*booth.notes, text)))


def describe(snapshot: Snapshot, user_id: str) -> dict:
    table = snapshot.table
    own = table.player(user_id)
    position = own and own.position
    fields = "venue location id version kind speed ranked status on_turn result venue_data deadlines"
    facts = "position id bot automatic connected timeouts turns"
    return {
        **{field: getattr(table, field) for field in fields.split()},
        "players": [{fact: getattr(p, fact) for fact in facts.split()} for p in table.players],
        "humans": len(table.humans),
        "first": table.at(position=1) and table.at(1).id,
        "left": table.state and table.state.left,
        "deadline_at": table.timing and table.timing.deadline_at,
        "view": snapshot.view(position=position),
        "public": msgspec.Raw(snapshot.json(position=None)),
        "actions": snapshot.actions(position=position),
    }


class Booths(Venue):
    name = NAME
    venue_data_type = Booth
    bot_delay_ms = 100
    keeps_history = True

    def __init__(self, host, heard):
        self.host = host
        self.heard = heard
        self.guests = []
        host.fanout.subscribe(topic="shouts", kind=Shout, handler=self.hear_shout)

    def members(self, table: Table):
        return [player.id for player in table.humans]

    def present(self, table):
        return [id_ for id_ in self.members(table) if self.host.scratch.get(f"here:{id_}", bool)]

    def cancellation(self, table):
        return "closing_time" if "last orders" in table.venue_data.notes else None

    def labels(self, table):
        return {"booth": table.location, "owner": table.venue_data.owner}

    def on_deadline(self, step, name, due_at):
        assert due_at <= step.now
        step.end(result=Result.canceled(reason=name))

    def on_timeout(self, step, player):
        note(step, f"timeout {player.position}")
        if player.timeouts == 3:
            step.end(Result.forfeit(loser=player.position, reason="asleep"))

    def on_move(self, step):
        note(step, "moved")

    def on_end(self, step):
        note(step, "ended")

    def on_presence(self, step):
        for player in step.table.humans:
            step.mark(position=player.position, connected=player.id in step.present(), automatic=False)

    def on_outage(self, step, ended_at):
        note(step, "outage")

    def committed(self, before, after):
        if before is None:
            self.heard("committed", after.location)

    def deliver(self, update: Update):
        for guest in self.guests:
            if guest.place == update.snapshot.table.location:
                booth = describe(update.snapshot, guest.user_id)
                guest.send(Seen(booth, tuple(update.departed), update.closed))

    def hear_shout(self, message):
        for guest in self.guests:
            guest.send(message)

    @socket(
        path="/teahouse/ws",
        receives=Move | Shout,
        sends=[Seen, Shout, Refused],
        messages=Bucket(name="teahouse:socket", requests=50, seconds=10),
        max_bytes=512,
        limit_code=4008,
    )
    def enter(self, peer: Peer):
        """Follow the booth of whoever got the ticket."""
        user_id = self.host.scratch.get(key=f"ticket:{peer.query.get('ticket')}", kind=str)
        if user_id is None:
            peer.close(code=4001, reason=f"No ticket from {peer.address}")
        return Guest(self, peer, user_id or "")


class Guest:
    def __init__(self, booths, peer, user_id):
        self.booths, self.host, self.peer, self.user_id = booths, booths.host, peer, user_id
        self.place = self.host.tables.location_of(venue=NAME, player_id=user_id)
        self.host.scratch.put(key=f"here:{user_id}", value=True)
        booths.guests.append(self)

    def send(self, message):
        self.peer.send(msgspec.json.encode(message))

    def received(self, message):
        def play(step):
            step.act(position=step.table.player(self.user_id).position, action=Take(message.count))

        if isinstance(message, Shout):
            self.host.fanout.publish(topic="shouts", message=message)
        else:
            self.host.tables.change(venue=NAME, location=self.place, handler=play)

    def refused(self, data, error):
        self.send(Refused())

    def closed(self, code):
        self.booths.guests.remove(self)
        self.host.scratch.update(f"here:{self.user_id}", bool, lambda _: None)
