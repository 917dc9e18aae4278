"""What goes on as the server is killed.

Each load's `step` makes one request, and raises if that is not answered. `is_whole_on` says whether
a server has all that was acknowledged, and beyond it at most the one request that was not.
"""

import chess

from oyunhane.kernel.tables.offers import TURNS_BETWEEN_OFFERS
from oyunhane.kernel.testing.clients import Caller
from tests.support.live import until

WISH = {"game": "chess", "speed": "slow"}
RANKED_MATCH = {"speed": "slow", "ranked": True, "options": {"hands": 3, "partners": True}}


class Load:
    acknowledged, unanswered, finished = 0, None, False


class Moves(Load):
    def __init__(self, table, rng, over_socket):
        self.table, self.view = table, table.view()
        self._rng, self._over_socket = rng, over_socket

    def _act(self, mover, action):
        self.unanswered, version = action, self.view["summary"]["version"]
        if self._over_socket:
            place = {"channel_id": self.table.room.channel, "slot": self.table.slot}
            move = {**place, "version": version, "action": action, "nonce": version}
            mover.socket.send({"op": 40, "d": move})
            while (update := mover.socket.event("TABLE_GAME_UPDATE")).get("nonce") != version:
                pass
            self.view = update["view"]
        else:
            self.view = self.table.act(mover, action, version).ok()
        self.unanswered, self.finished = None, bool(self.view["summary"]["result"])
        self.acknowledged += 1


class Chess(Moves):
    """The position is followed on a board of the client's own."""

    name = "chess moves"

    def __init__(self, room, rng, over_socket, **terms):
        table = room.play("chess", [room.owner, room.enter()], speed="slow", **terms)
        super().__init__(table, rng, over_socket)
        self._board = chess.Board()

    def step(self):
        white = self.view["game_view"]["white"]
        uci = self._uci = self._rng.choice(list(self._board.legal_moves)).uci()
        promotion = {"promotion": uci[4]} if uci[4:] else {}
        mover = self.table.players[white if self._board.turn else 4 - white]
        self._act(mover, {"type": "move", "from": uci[:2], "to": uci[2:4], **promotion})
        self._board.push_uci(uci)

    def is_whole_on(self, server):
        found = Caller(server, self.table.players[1].credential).get(self.table.path).ok()
        board = self._board.copy()
        if self.unanswered:
            board.push_uci(self._uci)
        return found["game_view"]["fen"] in (self._board.fen(), board.fen())


class Takebacks(Chess):
    """Each side takes a move back as often as it may. A standing request must last too."""

    name = "moves and takebacks"

    def __init__(self, room, rng, over_socket):
        super().__init__(room, rng, over_socket, takebacks=True)
        self._asker, self._moves_to_wait = None, {chess.WHITE: 2, chess.BLACK: 1}

    def step(self):
        white, moved = self.view["game_view"]["white"], not self._board.turn
        last = white if moved == chess.WHITE else 4 - white
        if self._asker:
            before = self._board.copy()
            before.pop()
            self._next = before.fen(), None
            self._act(self.table.players[4 - last], {"type": "accept_takeback"})
            self._board, self._asker = before, None
        elif self._moves_to_wait[moved] <= 0:
            self._next = self._board.fen(), last
            self._act(self.table.players[last], {"type": "offer_takeback"})
            self._asker, self._moves_to_wait[moved] = last, TURNS_BETWEEN_OFFERS
        else:
            self._next = None
            self._moves_to_wait[self._board.turn] -= 1
            super().step()

    def is_whole_on(self, server):
        if self.unanswered and not self._next:
            return super().is_whole_on(server)
        found = Caller(server, self.table.players[1].credential).get(self.table.path).ok()
        state = found["game_view"]["fen"], found["summary"].get("takeback_offer")
        return state in ((self._board.fen(), self._asker), self.unanswered and self._next)


class AnyGame(Moves):
    """The log counts the moves, and the last mover's view shows the state."""

    def __init__(self, name, table, rng, over_socket):
        super().__init__(table, rng, over_socket)
        self.name = name

    def step(self):
        first = self.view["viewer_position"]
        for position in sorted(self.table.players, key=lambda position: position < first):
            mover = self.table.players[position]
            if actions := self.table.legal(mover)["actions"]:
                self._act(mover, self._rng.choice(actions))
                return
        raise AssertionError(f"nobody can move: {self.view}")

    def is_whole_on(self, server):
        mover = Caller(server, self.table.players[self.view["viewer_position"]].credential)
        found, moves, after = mover.get(self.table.path).ok(), 0, 0
        while after is not None:
            log = mover.get(f"{self.table.path}/log?views=false&after={after}").ok()
            moves += sum(frame["position"] is not None for frame in log["frames"])
            after = log["next_offset"]
        if self.unanswered and moves == self.acknowledged + 1:
            return True
        return moves == self.acknowledged and _lasting(found) == _lasting(self.view)


class Forfeits(Load):
    """Four open ranked matches of partners, which the first of them leaves, again and again.

    Each is a loss for both partners. The first match has had a hand, so it is also the others' win.
    """

    name = "forfeits of ranked matches"

    def __init__(self, room):
        self._room, self._people = room, eligible(room)
        self._table = room.play("okey101", self._people, **RANKED_MATCH)
        view = self._table.view()
        while not view["game_view"]["match"]["sheet"]:
            mover = self._table.players[view["game_view"]["turn"]]
            legal = self._table.legal(mover)
            plain = (each for each in legal["actions"] if each["type"] in ("draw", "discard"))
            view = self._table.act(mover, next(plain), legal["version"]).ok()

    def step(self):
        if self.acknowledged:
            self._table = self._room.play("okey101", self._people, **RANKED_MATCH)
        self.unanswered = True
        self._table.leave(self._people[0]).ok()
        self.acknowledged, self.unanswered = self.acknowledged + 1, None

    def is_whole_on(self, server):
        """Rating follows the end, so a game that is in the store is waited for."""
        callers = [Caller(server, person.credential) for person in self._people]
        ended = len(server.admin.get(f"/admin/users/{self._people[0].id}/export").ok()["games"])
        if not self.acknowledged <= ended <= self.acknowledged + bool(self.unanswered):
            return False
        until(lambda: _wins_and_losses(callers[0])[1] >= ended)
        return [_wins_and_losses(caller) for caller in callers] == [(0, ended), (1, 0)] * 2


class Chat(Load):
    name = "messages"

    def __init__(self, room):
        self._author, self._path = room.owner, f"{room.path}/messages"

    def step(self):
        self._author.post(self._path, {"content": str(self.acknowledged)}).ok()
        self.acknowledged += 1

    def is_whole_on(self, server):
        reader, texts, after = Caller(server, self._author.credential), [], "1"
        while page := reader.get(f"{self._path}?limit=100&after={after}").ok():
            texts += [message["content"] for message in reversed(page)]
            after = page[0]["id"]
        sent = [str(number) for number in range(self.acknowledged + 1)]
        return texts in (sent, sent[:-1])


class Queue(Load):
    """Two people queue, are matched, sit and leave, again and again.

    A wait ends with its socket. What must last is a match that they were told of, and their seats.
    """

    name = "requests of quick matches"

    def __init__(self, server):
        self._people = [server.person(name) for name in ("ayse", "deniz")]
        for person in self._people:
            _enter(person, _halls(server)[0])
        self._found, self._seated, self._requests = {}, set(), self._play()

    def step(self):
        next(self._requests)
        self.acknowledged += 1

    def is_whole_on(self, server):
        """This reads the tables themselves, since a node's list of the halls can lag."""
        reader, ids, tables = server.person("reader"), {p.id for p in self._people}, []
        for hall in _halls(server):
            _enter(reader, hall)
            path = f"/channels/{hall}/table-games?connection_id={reader.connection}"
            tables += reader.get(path).ok()["tables"]
            reader.socket.close()
        own = [table for table in tables if ids & _people_at(table) and not table["result"]]
        if not self._found:
            return len(own) <= 1
        return len(own) == 1 and all(
            found["slot"] == own[0]["slot"]
            and _expected_at(own[0]).get(found["position"]) == person.id
            and self._seated <= {player["user_id"] for player in own[0]["players"]}
            for person, found in self._found.items()
        )

    def clear_up(self, server):
        """Nobody of this round may be matched in the next."""
        for person in self._people:
            Caller(server, person.credential).delete("/lobby/queue").ok()

    def _play(self):
        first, second = self._people
        while True:
            yield first.put("/lobby/queue", WISH).ok()
            second.put("/lobby/queue", WISH).ok()
            for person in self._people:
                self._found[person] = person.socket.event("MATCH_FOUND")
            yield
            for person, found in self._found.items():
                path = f"/channels/{found['channel_id']}/table-games/{found['slot']}/players/@me"
                seat = {"position": found["position"], "connection_id": person.connection}
                person.put(path, seat).ok()
                yield self._seated.add(person.id)
            self._found, self._seated = {}, set()
            yield first.delete(path).ok()


def eligible(room):
    """Four new members, who may take ranked seats."""
    people = [room.enter() for _ in range(4)]
    for person in people:
        room.server.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
    return people


def _wins_and_losses(caller):
    ratings = caller.get("/users/@me/table-game-ratings").ok()["ratings"]
    return sum(each["wins"] for each in ratings), sum(each["losses"] for each in ratings)


def _halls(server):
    return [hall["channel_id"] for hall in server.stranger.get("/lobby").ok()["halls"]]


def _enter(person, hall):
    person.put(f"/lobby/halls/{hall}/members/@me").ok()
    person.connect(scope="channel")
    person.socket.send({"op": 4, "d": {"channel_id": hall}})
    person.connection = person.socket.event("VOICE_SERVER_UPDATE")["connection_id"]


def _expected_at(summary):
    reserved = {int(position): id_ for position, id_ in (summary.get("reserved") or {}).items()}
    return reserved | {player["position"]: player["user_id"] for player in summary["players"]}


def _people_at(summary):
    return set(_expected_at(summary).values())


def _lasting(view):
    """A restart changes the clocks and who is connected, and nothing else."""
    game = {key: value for key, value in view["game_view"].items() if not key.endswith("_at")}
    return game, [view["summary"].get(key) for key in ("result", "casual", "ranked", "options")]
