"""kill -9 at each commit of a tournament, and downtime in the middle of a call."""

from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from oyunhane.kernel.voice.for_plugins import VoiceForPlugins
from tests.plugins.tournaments.evening import CONFIG, OKEY, Evening


class Killed(BaseException):
    """Passes every handler, so that the server does nothing more."""


def die_after_commit(world, number):
    database, commits = world.storage.database, count(1)
    commit = database.commit

    def dying():
        commit()
        if next(commits) == number:
            raise Killed

    database.commit = dying


def carry_on(world, evening):
    """Everyone does what is left to do, knowing only what the server tells them now."""
    if evening.read()["status"] == "open":
        evening.start()
    for _ in range(10):
        for person in evening.people.values():
            for call in person.connect().get("tournaments", {}).get("calls", []):
                table = world.host.voice.table_at(call["channel_id"], call["slot"])
                evening.answer(person, call, sit=not table.player(person.id))
        for pairing in evening.unfinished():
            if pairing["status"] == "playing":
                path = f"/channels/{pairing['channel_id']}/table-games/{pairing['slot']}"
                evening.players(pairing)[-1].delete(f"{path}/players/@me").ok()
        world.advance(2)
        if evening.read()["status"] == "finished":
            return


@pytest.mark.embedded
def test_after_a_crash_at_any_commit_each_table_opens_once_and_counts_once(make_world, monkeypatch):
    opened, open_table = Counter(), VoiceForPlugins.open_table

    def counting(*arguments, labels, **named):
        opened[labels["pairing"]] += 1
        return open_table(*arguments, labels=labels, **named)

    monkeypatch.setattr(VoiceForPlugins, "open_table", counting)
    for number in count(1):
        world, survived = make_world(CONFIG), False
        evening = Evening(world.room(), 3, break_seconds=0, call_seconds=30)
        opened.clear()
        die_after_commit(world, number)
        with suppress(Killed):
            carry_on(world, evening)
            survived = True
        world.restart(down=45)
        carry_on(world, evening)
        end = evening.read()
        games = [pairing for pairing in end["pairings"] if len(pairing["sides"]) == 2]
        assert end["status"] == "finished", number
        assert opened == Counter(pairing["id"] for pairing in games), number
        assert [[side["points"] for side in each["sides"]] for each in games] == [[1, 0]] * 2
        assert not any(side.get("absent") for each in games for side in each["sides"]), number
        world.kill()
        if survived:
            break
    assert number > 15


@pytest.mark.parametrize("down", [20, 600])
def test_after_a_restart_those_who_were_called_have_the_full_time_again(world, room, down):
    evening = Evening(room, 2, format="rotation", table=OKEY, call_seconds=60).start()
    world.advance(55)
    world.restart(down)
    world.advance(50)
    for person in evening.people.values():
        table = evening.answer(person, *person.connect()["tournaments"]["calls"])
    assert table.summary()["status"] == "playing"
    assert evening.read()["round"] == 1
