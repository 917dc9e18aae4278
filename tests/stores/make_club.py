"""What `make` adds to a store since release 0.2.0: tables with terms, staff, halls and chat."""

from oyunhane.kernel.testing.people import Room
from tests.plugins.admin.staff import appoint, member, suspend
from tests.plugins.chat.talking import say
from tests.plugins.lobby.club import Club

HELD_ADDRESS = "203.0.113.9"
STAFF_PATHS = ["/admin/staff", "/admin/sanctions", "/admin/reports?status=all", "/admin/audit"]


def run_club(world):
    """Fills the tables of admin, lobby and chat. This takes time, so it comes before the games."""
    club = Club(world)
    hall, admin = club.hall(), appoint(world, world.person("admin"), "admin")
    no_show, rude = (hall.admit(person) for person in club.waiting(2))
    world.advance(21)
    message = say(rude, hall, "Çay soğudu", nonce="once").ok()
    say(no_show, hall).ok()
    for reason in ("Resolved", "Open"):
        report = {"user_id": rude.id, "reason": reason, "message_id": message["id"]}
        report_id = no_show.post("/reports", report).ok()["id"]
        if reason == "Resolved":
            admin.post(f"/admin/reports/{report_id}/resolve", {"note": "Warned"}).ok()
    no_show.put(f"/users/@me/blocks/{rude.id}").ok()
    admin.put(f"/guilds/{hall.guild}/mutes/{rude.id}", {"seconds": 86_400}).ok()
    admin.put(f"/admin/users/{rude.id}/mute", {"reason": "Küfür"}).ok()
    link = admin.post(f"/admin/users/{member(world, 'forgetful').id}/reset-link").ok()
    usual, world.address = world.address, HELD_ADDRESS
    suspended, world.address = world.person("spammer"), usual
    suspend(admin, suspended, hold_address=True).ok()

    talk = [f"{hall.path}/messages", f"/guilds/{hall.guild}/mutes"]
    readers = {
        admin: [*STAFF_PATHS, *talk, f"/admin/users/{rude.id}/standing"],
        no_show: ["/users/@me/blocks", f"{hall.path}/messages"],
    }
    return {
        "hall": {"guild_id": hall.guild, "channel_id": hall.channel},
        "tokens": {
            "admin": admin.credential,
            "no_show": no_show.credential,
            "muted": rude.credential,
            "suspended": suspended.credential,
            "reset_link": link["token"],
        },
        "answers": {
            reader.credential: {path: reader.get(path).ok() for path in paths}
            for reader, paths in readers.items()
        },
    }


def wait_in_queue(world):
    """Two who are matched and have yet to sit, and one who waits. Returns the pair's tokens."""
    club = Club(world)
    club.waiting(game="okey", bots_after=600)
    return [person.credential for person in club.waiting(2)]


def play_on_terms(world, room, rng):
    """Running games on every kind of terms, with what each of their players saw."""

    def play(game, people=None, **terms):
        beside = Room(world, beside=room)
        table = beside.play(game, people and people(beside), **terms)
        for _ in range(2):
            table.move(rng.choice)
        return table

    def verified_pair(room):
        pair = [room.enter(), room.enter()]
        for person in pair:
            world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
        return pair

    level = Room(world, beside=room).table()
    level.open(level.room.enter(), "dama").ok()
    level.players[1].put(f"{level.path}/bots/3", {"level": "easy"}).ok()
    tables = {
        "bot level": level,
        "mid-hand": play("okey", options={"points": 20, "partners": True}),
        "between hands": play("okey101", options={"hands": 2, "folding": True}),
        "casual": play("callbreak", casual=True, options={"rounds": 1}),
        "paused": play("tavla", casual=True, options={"points": 3}),
        "draw offer": play(
            "chess", verified_pair, ranked=True, minutes=5, increment=3, draw_offers=True
        ),
    }
    while not tables["between hands"].view()["game_view"]["match"]["between"]:
        tables["between hands"].move()
    tables["between hands"].act(tables["between hands"].players[1], {"type": "ready"}).ok()
    tables["casual"].leave(tables["casual"].players.pop(4)).ok()
    for person in tables["paused"].players.values():
        person.leave_voice()
    tables["draw offer"].act(tables["draw offer"].players[1], {"type": "offer_draw"}).ok()
    return {name: as_seen(table) for name, table in tables.items()}


def as_seen(table, people=None):
    """Where a table is, and the view of each of its players by their token."""
    views = {person.credential: table.view(person) for person in people or table.players.values()}
    return {"guild": table.room.guild, "channel": table.room.channel, "views": views}
