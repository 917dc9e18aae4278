"""Random chat and blocks, and what chat promises."""

from dataclasses import dataclass

from oyunhane.kernel import timestamp
from tests.simulation.promises import require

LOST = "no acknowledged message is lost"
WHISPER = "a spectator's words wait for the end"
BLOCKED = "a block is kept"
PAGE = 10


@dataclass
class Message:
    """`outside` has the IDs of the guild's ranked games that ran without its author meanwhile."""

    author: object
    channel_id: str
    body: dict
    outside: frozenset[str] = frozenset()
    sent_at: str = ""
    id: int | None = None
    deleted: bool = False
    doubtful: bool = False


class Blocks:
    """Requests of one step can overlap, so a block counts from the next step."""

    def __init__(self):
        self.possible, self._certain, self._made, self._lifted = set(), set(), set(), set()

    def toggle(self, person, other):
        pair, path = (person.id, other.id), f"/users/@me/blocks/{other.id}"
        if pair in self._made | self._lifted:
            return None
        if pair in self.possible:
            self._certain.discard(pair)
            self._lifted.add(pair)
            if (response := person.delete(path)).status == 204:
                self.possible.remove(pair)
        else:
            self.possible.add(pair)
            if (response := person.put(path)).status == 204:
                self._made.add(pair)
        return response

    def end_step(self):
        self._certain |= self._made - self._lifted
        self._made.clear()
        self._lifted.clear()

    def holds(self, user_id, other_id):
        return (user_id, other_id) in self._certain


class Talk:
    def __init__(self, world, referee, rng, people, blocks):
        self.world, self.referee, self.rng = world, referee, rng
        self._people, self._blocks = people, blocks
        self._messages = {}  # by their text, which is unique
        self._heard = []

    def say(self):
        """Talk at one's own table, at one that one watches, or in the room."""
        rated = [table for table in self.referee.open_tables("voice") if _is_rated(table)]
        near = {id_ for table in rated for id_ in self.world.host.voice.audience(table)}
        speakers = [person for person in self._people if person.id in near]
        person = self.rng.choice(speakers if speakers and self.rng.random() < 0.5 else self._people)
        watched = self._watched_by(person)
        table = watched or self.referee.table_of(person.id)
        text = f"m{len(self._messages)}"
        message = Message(person, person.room.channel, {"content": text, "nonce": text})
        if table and self.rng.random() < 0.6:
            _, message.channel_id, message.body["slot"] = table.location.split("/")
        self._messages[text] = message
        outside = self._games_without(message)
        response = self._send(message)
        message.outside = outside & self._games_without(message)
        if watched and watched.id in message.outside:
            self.referee.counts["messages by spectators of ranked games"] += 1
        return response

    def say_again(self):
        """As a client does whose answer was lost."""
        return self._send(message) if (message := self._recent()) else None

    def delete_message(self):
        if (message := self._recent()) and message.id:
            message.doubtful = True
            response = message.author.delete(f"{_path(message.channel_id)}/{message.id}")
            message.deleted |= response.status == 204
            return response
        return None

    def block(self):
        return self._blocks.toggle(*self._choose_pair())

    def read_history(self):
        """A page has every acknowledged message that its reader may see, and no other."""
        person = self.rng.choice(self._people)
        channel_id, table = person.room.channel, self.referee.table_of(person.id)
        slot = table.location.split("/")[2] if table and self.rng.random() < 0.4 else None
        query = f"?limit={PAGE}" + (f"&slot={slot}" if slot else "")
        since = self._reads_since(person, channel_id)
        response = person.get(_path(channel_id) + query)
        if response.status != 200:
            return response
        page = response.json
        self.referee.read_commits()
        for each in page:
            require(not self._messages[each["content"]].deleted, "a deleted message is gone", each)
            require(each["timestamp"] >= since, "nobody reads from before they joined", each)
            self.hear(person, each)
        if not (slot or (table and _is_rated(table))):
            oldest = int(page[-1]["id"]) if len(page) == PAGE else 0
            missing = self._expected(person, channel_id, oldest) - {m["content"] for m in page}
            require(not missing, LOST, person.id, missing)
        return response

    def hear(self, person, sent):
        message, table = self._messages[sent["content"]], self.referee.table_of(person.id)
        require(sent["author"]["id"] == message.author.id, LOST, sent)
        require(not self._blocks.holds(person.id, message.author.id), BLOCKED, person.id, sent)
        if table and _is_rated(table) and person is not message.author:
            self._heard.append((message, person.id, table.id))

    def end_step(self):
        """A message is heard before its request is answered, so this is judged afterwards."""
        while self._heard:
            message, user_id, table_id = self._heard.pop()
            require(table_id not in message.outside, WHISPER, user_id, message.body)

    def check_stored(self):
        stored = dict(self.referee.sql.execute("SELECT id, content FROM chat_messages"))
        for text, message in self._messages.items():
            if message.id and not message.doubtful:
                require(stored.get(message.id) == text, LOST, text)

    def _send(self, message):
        response = message.author.post(_path(message.channel_id), message.body)
        if response.status == 200:
            id_ = int(response.json["id"])
            require(message.id in (None, id_), "a nonce makes one message", message.body)
            self.referee.counts["messages"] += message.id is None
            message.id, message.sent_at = id_, response.json["timestamp"]
        return response

    def _games_without(self, message):
        guild = self.world.host.guilds.of_channel(message.channel_id)
        return frozenset(
            table.id
            for table in self.referee.open_tables("voice")
            if _is_rated(table) and guild and table.location.startswith(f"{guild.id}/")
            if not table.player(message.author.id)
        )

    def _reads_since(self, person, channel_id):
        guilds = self.world.host.guilds
        guild = guilds.of_channel(channel_id)
        private = guild and not guild.site_owned
        return timestamp((private and guilds.joined_at(guild.id, person.id)) or 0)

    def _expected(self, person, channel_id, oldest):
        since = self._reads_since(person, channel_id)
        return {
            text
            for text, m in self._messages.items()
            if m.id and m.id >= oldest and m.channel_id == channel_id and m.sent_at >= since
            if not (m.doubtful or "slot" in m.body)
            if (person.id, m.author.id) not in self._blocks.possible
        }

    def _recent(self):
        return self._messages.get(f"m{len(self._messages) - self.rng.randint(1, 5)}")

    def _choose_pair(self):
        """About as many blocks are lifted as made, so that most people can still be matched."""
        standing = sorted(self._blocks.possible)
        if self.rng.random() < len(standing) / 16:
            by_id = {person.id: person for person in self._people}
            return [by_id[user_id] for user_id in self.rng.choice(standing)]
        return self.rng.sample(self._people, 2)

    def _watched_by(self, person):
        for table in self.referee.open_tables("voice"):
            if not table.player(person.id) and person.id in self.world.host.voice.audience(table):
                return table
        return None


def _is_rated(table):
    return table.ranked and table.status == "playing"


def _path(channel_id):
    return f"/channels/{channel_id}/messages"
