"""Friends, made and read as a client would."""

from types import SimpleNamespace

from oyunhane.kernel.testing.people import Table

CHESS = {"game": "chess", "speed": "normal"}
OKEY = {"game": "okey", "speed": "normal"}


def ask(person, other):
    return person.put(f"/users/@me/friends/{other.id}")


def end(person, other):
    return person.delete(f"/users/@me/friends/{other.id}")


def block(person, other):
    person.put(f"/users/@me/blocks/{other.id}").ok()


def befriend(person, *others):
    for other in others:
        ask(person, other).ok(204)
        ask(other, person).ok(204)


def entries(person):
    return {each["user"]["id"]: each for each in person.get("/users/@me/friends").ok()["friends"]}


def states(person):
    return {id_: entry["state"] for id_, entry in entries(person).items()}


def updates(person):
    """Each FRIEND_UPDATE since the last call, as its state, `online` and the table's status."""
    return [
        (each["state"], each["online"], each.get("table", {}).get("status"))
        for each in person.socket.events("FRIEND_UPDATE")
    ]


def online(server, *names):
    people = [server.person(name) for name in names]
    for person in people:
        person.connect()
    return people


def notified(person):
    return list(person.get("/users/@me/notifications").ok()["texts"].values())


def challenge(maker, *friends, table=CHESS):
    return maker.post("/challenges", {"user_ids": [each.id for each in friends], "table": table})


def sit(person, chair):
    """Take the position that a challenge keeps, and return its table."""
    channel = chair["channel_id"]
    room = SimpleNamespace(guild=chair["guild_id"], channel=channel, path=f"/channels/{channel}")
    person.join_voice(room)
    table = Table(room, chair["slot"])
    table.join(person, chair["position"]).ok()
    return table


def staff(world, name="staff"):
    person = world.person(name, email=f"{name}@example.com", password="a long password")
    world.admin.put(f"/admin/users/{person.id}/role", {"role": "admin"}).ok()
    return person
