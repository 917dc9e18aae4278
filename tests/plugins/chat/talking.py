"""Saying things, and reading what was said."""

SEND_MESSAGES, MANAGE_MESSAGES, VIEW_CHANNEL = 2048, 8192, 1024
FORBIDDEN = (403, "MISSING_PERMISSIONS")


def say(person, room, content="selam", **fields):
    return person.post(f"{room.path}/messages", {"content": content, **fields})


def heard(person):
    return [message["content"] for message in person.socket.events("MESSAGE_CREATE")]


def history(person, room, query=""):
    return [message["content"] for message in person.get(f"{room.path}/messages?{query}").ok()]
