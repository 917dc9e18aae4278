"""Players who may take ranked seats, and finished games written straight into the archive."""

from contextlib import nullcontext
from datetime import datetime
from itertools import count

import msgspec
from click.testing import CliRunner

from oyunhane.kernel import GameRecord, Result
from oyunhane.kernel.store.models import RecordRow
from oyunhane.kernel.tables.consumers import queue
from oyunhane.kernel.tables.records import RecordedPlayer
from oyunhane.plugins.ranking import commands

KINDS = ["callbreak", "chess", "dama", "dama_normal", "okey", "okey101", "tavla"]
ADULT = "1990-05-19"
HIDDEN = "table_game_leaderboard_hidden"
OFF = (403, "FEATURE_TEMPORARILY_DISABLED")
RESIGN = {"type": "resign"}
ANY_SCORE_IS_LEGEND = {"league_floors": {"chess": [-54, -53, -52, -51, -50]}}


def ranking(**settings):
    """A config in which a new account may play."""
    section = {"min_account_age_days": 0, **settings}
    return {"plugins": {"enabled": [*KINDS, "ranking"], "ranking": section}}


def istanbul(written):
    return round(datetime.fromisoformat(f"{written}+03:00").timestamp() * 1000)


def switch_ranked(server, value):
    rule = {"id": "default", "limits": {"feature_table_game_ranked": value}}
    server.admin.put("/admin/limit-config", {"limit_config": {"rules": [rule]}}).ok()


def ratings(person):
    return person.get("/users/@me/table-game-ratings").ok()


def summary(person, kind="chess"):
    return next((own for own in ratings(person)["ratings"] if own["game"] == kind), None)


def tally(person, kind="chess"):
    """Rated wins, losses and draws."""
    own = summary(person, kind)
    return (own["wins"], own["losses"], own["draws"]) if own else (0, 0, 0)


def hide(person, hidden=True):
    person.patch("/users/@me/settings", {HIDDEN: hidden}).ok()


def names(board):
    return [entry["user"]["username"] for entry in board["entries"]]


def play_and_resign(table, loser, moves=6):
    for _ in range(moves):
        table.move()
    table.act(loser, RESIGN).ok()


def run(harness, *arguments):
    """The lines that `oyunhane ranking` prints."""
    [group] = commands(nullcontext(harness.world.host), harness.world.plugins.settings["ranking"])
    return CliRunner().invoke(group, arguments, catch_exceptions=False).output.splitlines()


class Harness:
    def __init__(self, world):
        self.world = world
        self.room = world.room()
        self.owner = self.room.owner
        self._ids = map(str, count(10**18))

    def member(self, name=None, born=ADULT):
        person = self.room.member(name, **({"date_of_birth": born} if born else {}))
        self.world.admin.patch(f"/admin/users/{person.id}", {"verified": True}).ok()
        return person

    def enter(self, name=None):
        person = self.member(name)
        person.come_back(self.room)
        return person

    def play(self, kind="chess", people=None, room=None, **options):
        """A running ranked game."""
        people = people or [self.enter() for _ in self.world.host.games[kind].positions]
        return (room or self.room).play(kind, people, **{"ranked": True, **options})

    def record(
        self, *people, result=None, kind="chess", turns=20, by=None, at=None, guild=None, sides=()
    ):
        """Store a ranked game and tell nobody. By default the first wins. None is a stranger."""
        result = result or Result.win(1, reason="finish")
        ids = [person.id if person else next(self._ids) for person in people]
        at = at or self.world.host.clock.now()
        record = GameRecord(
            id=next(self._ids),
            venue="voice",
            labels={"guild_id": guild or self.room.guild},
            kind=kind,
            speed="normal",
            ranked=True,
            started_at=at,
            ended_at=at,
            result=result,
            ended_by=by or result.loser,
            players=tuple(
                RecordedPlayer(position, id_, False, result.place_of(position), turns)
                for position, id_ in enumerate(ids, 1)
            ),
            sides=sides,
        )
        data = msgspec.json.encode(record).decode()
        row = RecordRow.insert(id=record.id, ranked=True, has_history=False, ended_at=at, data=data)
        row.execute(self.world.host.database)
        queue(self.world.host.database, record)
        return record

    def finish(self, *people, **how):
        """Store a ranked game, and announce it as the kernel does."""
        record = self.record(*people, **how)
        self.world.app.tables.recorded()
        self.world.advance(0)
        return record

    def games(self, person, outcomes, **how):
        """Games against new strangers, written as in "WWLD"."""
        for outcome in outcomes:
            seats = (None, person) if outcome == "L" else (person, None)
            self.finish(*seats, result=Result.draw("stalemate") if outcome == "D" else None, **how)

    def rated_member(self, name, outcomes="W", born=ADULT, **how):
        person = self.member(name, born)
        self.games(person, outcomes, **how)
        return person

    def go_to(self, written):
        self.world.clock.skip((istanbul(written) - self.world.clock.now()) / 1000)

    def board(self, query="", kind="chess"):
        return self.owner.get(f"/table-games/leaderboards/{kind}?{query}").ok()

    def guild_board(self, query="", caller=None):
        path = f"/guilds/{self.room.guild}/table-games/leaderboard?{query}"
        return (caller or self.owner).get(path).ok()

    def sql(self, statement):
        cursor = self.world.host.database.execute_sql(statement)
        return cursor.fetchall() if cursor.description else None

    def ledger(self, person, columns="outcome, unrated"):
        where = f"user_id = '{person.id}' ORDER BY kind, number"
        return self.sql(f"SELECT {columns} FROM ranking_ledger WHERE {where}")
