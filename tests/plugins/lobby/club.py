"""Strangers who use the halls and the queue, through the public API."""

from itertools import count

from oyunhane.kernel.testing.people import Table
from oyunhane.plugins.admin.audit import COMMAND, Audit
from oyunhane.plugins.admin.staff import Staff

LOBBY = {"plugins": {"enabled": ["okey", "chess", "admin", "ranking"], "lobby": {}}}
CHESS = {"game": "chess", "speed": "normal"}
PARTNERS = {"game": "okey", "casual": True, "options": {"points": 20, "partners": True}}


class Hall:
    """Stands in for a `Room`, so that `Table` and `join_voice` work."""

    def __init__(self, guild_id, channel_id, **_):
        self.guild, self.channel, self.path = guild_id, channel_id, f"/channels/{channel_id}"

    def admit(self, person):
        person.put(f"/lobby/halls/{self.channel}/members/@me").ok(204)
        person.join_voice(self)
        return person

    def table(self, slot="T01"):
        return Table(self, slot)


class Club:
    def __init__(self, server):
        self.server = server
        self._numbers = count(1)

    def listed(self):
        return self.server.stranger.get("/lobby").ok()["halls"]

    def hall(self, index=0):
        return Hall(**self.listed()[index])

    def visitor(self, **fields):
        """A new account with a socket."""
        person = self.server.person(f"guest{next(self._numbers)}", **fields)
        person.connect()
        return person

    def waiting(self, people=1, **terms):
        """New accounts that join the queue in turn, by default for chess."""
        visitors = [self.visitor() for _ in range(people)]
        for person in visitors:
            wait(person, **terms).ok(204)
        return visitors


def wait(person, **terms):
    return person.put("/lobby/queue", {**CHESS, **terms})


def wait_together(one, other, terms=PARTNERS):
    for person, partner in ((one, other), (other, one)):
        wait(person, **terms, partner_id=partner.id).ok(204)
    return one, other


def verified(club):
    person = club.visitor(
        email=f"{club.server.host.node.new_id()}@example.com", password="a-long-one"
    )
    club.server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    return person


def is_matched(person):
    return any(frame.get("t") == "MATCH_FOUND" for frame in person.socket.frames)


def sit(person, match=None):
    """Take the seat of the account's next match, and return the table."""
    match = match or person.socket.event("MATCH_FOUND")
    person.join_voice(hall := Hall(**match))
    hall.table(match["slot"]).join(person, match["position"]).ok()
    table = hall.table(match["slot"])
    table.players[match["position"]] = person
    return table


def last_update(person):
    return person.socket.events("QUEUE_UPDATE")[-1]


def appoint(club, role, person=None):
    """As `oyunhane admin` does: in the store, with no word to the server."""
    person, host = person or club.visitor(), club.server.host
    Staff(host, Audit(host)).appoint(COMMAND, person.id, role)
    club.server.advance(2)
    return person
