"""Games to look back at."""

MINE = "/users/@me/table-game-replays"


def resigned(room, people=None, moves=0):
    """A chess table that position 1 has given up."""
    table = room.play("chess", people)
    for _ in range(moves):
        table.move()
    table.act(table.players[1], {"type": "resign"}).ok()
    return table


def listed(person, query=""):
    return person.get(MINE + query).ok()["replays"]


def latest(person):
    """The path of this player's last replay."""
    return f"/table-games/replays/{listed(person)[0]['id']}"
