"""What a table says, in the terms that tests compare."""

from datetime import datetime

TICK = {"type": "tick"}
E4 = {"type": "move", "from": "e2", "to": "e4"}
E5 = {"type": "move", "from": "e7", "to": "e5"}

CONFLICT = (409, "TABLE_GAME_CONFLICT")
NO_TABLE = (404, "UNKNOWN_TABLE_GAME")
NOT_IN_VOICE = (400, "USER_NOT_IN_VOICE")
NO_PERMISSION = (403, "MISSING_PERMISSIONS")
SWITCHED_OFF = (403, "FEATURE_TEMPORARILY_DISABLED")

VIEW_CHANNEL, CONNECT, MOVE_MEMBERS = 1 << 10, 1 << 20, 1 << 24


def violation(reason):
    return (400, "TABLE_GAME_RULE_VIOLATION", reason)


def canceled(reason):
    return {"kind": "canceled", "reason": reason}


def forfeit(loser, reason):
    return {"kind": "forfeit", "loser": loser, "reason": reason}


def milliseconds(timestamp):
    return round(datetime.fromisoformat(timestamp).timestamp() * 1000)


def seconds_left(table):
    deadline = milliseconds(table.view()["game_view"]["deadline_at"])
    return (deadline - table.room.server.clock.now()) / 1000


def sides(table):
    """White and black."""
    white = table.view()["game_view"]["white"]
    return table.players[white], table.players[4 - white]


def turn_order(table):
    """An okey table's positions, from the one on turn."""
    first = table.view()["game_view"]["turn"]
    return [(first + step - 1) % 4 + 1 for step in range(4)]


def position_of(table, person):
    return next(position for position, seated in table.players.items() if seated is person)


def column(table, field, reader=None):
    """One field of every player, in order of position."""
    return [player[field] for player in table.summary(reader)["players"]]


def updates(person):
    """Take the views that have been dispatched to someone's latest socket."""
    return [update["view"] for update in person.socket.events("TABLE_GAME_UPDATE")]


def voice_states(room, reader=None):
    """Everyone in a room, as a new socket is told."""
    reader = reader or room.owner
    guilds = reader.connect()["guilds"]
    reader.sockets.pop().close()
    states = [state for guild in guilds for state in guild["voice_states"]]
    return [state for state in states if state["channel_id"] == room.channel]


def seats(room, *people):
    by_account = {state["user_id"]: state["seat"] for state in voice_states(room)}
    return [by_account[person.id] for person in people]


def deny(room, person, permissions):
    overwrite = {"type": 1, "deny": str(permissions)}
    room.owner.put(f"{room.path}/permissions/{person.id}", overwrite).ok()


def switch(world, **values):
    return world.admin.patch("/admin/instance/config", {"voice_room": values})


def log(table, person=None, query=""):
    person = person or next(iter(table.players.values()))
    return person.get(f"{table.path}/log?connection_id={person.connection}&{query}").ok()


def told(table, person=None):
    """The key and the position of each event in the log."""
    events = [event for frame in log(table, person)["frames"] for event in frame["events"]]
    return [(event["key"], event.get("position")) for event in events]


def replay_of(person):
    """The page of someone's latest finished game."""
    latest = person.get("/users/@me/table-game-replays").ok()["replays"][0]
    return person.get(f"/table-games/replays/{latest['id']}").ok()


def exported(person):
    return person.get(f"/table-games/replays/{replay_of(person)['replay']['id']}/export").body


def seconds_to_deadline(table):
    world, room = table.room.server, table.room
    stored = world.host.tables.get("voice", f"{room.guild}/{room.channel}/{table.slot}").table
    return (stored.deadline_at - world.clock.now()) / 1000


def shorten_deadlines(table, seconds):
    """Saves running the server's jobs for each second of a long wait."""

    def shorten(step):
        for name, at in step.table.deadlines.items():
            step.schedule(name, at - 1000 * seconds)

    room = table.room
    room.server.host.tables.change("voice", f"{room.guild}/{room.channel}/{table.slot}", shorten)
