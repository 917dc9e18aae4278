"""Saying things, and reading what was said."""

from oyunhane.kernel.testing.people import Room

SEND_MESSAGES, MANAGE_MESSAGES, VIEW_CHANNEL = 2048, 8192, 1024
FORBIDDEN = (403, "MISSING_PERMISSIONS")
RANKED = {
    "plugins": {
        "enabled": ["chess", "ranking", "admin"],
        "chat": {},
        "ranking": {"min_account_age_days": 0},
    }
}


def say(person, room, content="selam", **fields):
    return person.post(f"{room.path}/messages", {"content": content, **fields})


def heard(person):
    return [message["content"] for message in person.socket.events("MESSAGE_CREATE")]


def history(person, room, query=""):
    return [message["content"] for message in person.get(f"{room.path}/messages?{query}").ok()]


def report(person, message):
    about = {"user_id": message["author"]["id"], "message_id": message["id"]}
    return person.post("/reports", {"reason": "Rude", **about})


def text_channel(room):
    return Room(room.server, beside=room, type=0)


def verified(server, *people):
    for person in people:
        server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    return people
