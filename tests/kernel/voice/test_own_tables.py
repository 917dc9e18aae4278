"""A plugin labels its tables, learns how each ended, and acts on each once."""

import peewee
import pytest

from oyunhane.kernel import ApiError, Consumer, Schema, TableRequest, hookimpl
from tests.support.plugins import install_plugin  # noqa: F401

CHESS, OKEY = TableRequest("chess", "normal"), TableRequest("okey", "normal")
ROUND = {"cup:round": "3"}


class Taken(peewee.Model):
    game_id = peewee.TextField()


class Cup:
    def __init__(self):
        self.told, self.failures = [], 0

    @hookimpl
    def consumers(self):
        return [Consumer("cup", self.take, label="cup:round")]

    def take(self, record):
        Taken.insert(game_id=record.id).execute(self.host.database)
        if self.failures:
            self.failures -= 1
            raise ValueError("The cup has a fault")
        return lambda: self.told.append(record)

    def stored(self):
        return list(Taken.select(Taken.game_id).scalars(self.host.database))


@pytest.fixture
def cup():
    return Cup()


@pytest.fixture
def config(install_plugin, cup):  # noqa: F811
    def setup(host):
        cup.host = host
        return cup

    install_plugin("cup", setup=setup, schema=lambda: Schema([Taken]))
    return {"plugins": {"enabled": ["chess", "okey", "cup"]}}


def call(room, *people, request=CHESS, **more):
    """A table for these people in any free slot."""
    voice = room.server.host.voice
    reserved = dict(zip(voice.plan(request).positions, [each.id for each in people], strict=True))
    opened = voice.open_table(room.channel, None, request, reserved, 20_000, labels=ROUND, **more)
    return room.table(opened.location.rpartition("/")[2])


def play_and_resign(room):
    ayse, ali = room.enter(), room.enter()
    table = call(room, ayse, ali)
    table.join(ayse, 1).ok()
    table.join(ali, 3).ok()
    table.act(ali, {"type": "resign"}).ok()
    return table


def test_labels_reach_the_summary_and_the_record_and_other_tables_are_not_offered(room, cup):
    plain = room.play("chess", slot="T03")
    plain.act(plain.players[1], {"type": "resign"}).ok()
    assert "labels" not in plain.summary()

    assert play_and_resign(room).summary()["labels"] == ROUND
    [record] = cup.told
    assert record.labels.items() >= ROUND.items()
    assert (record.started, record.absent, record.result.winners) == (True, (), (1,))


def test_free_slots_are_used_up_in_order_and_then_the_room_is_full(room):
    room.play("chess", slot="T02")
    assert [call(room, room.enter(), room.enter()).slot for _ in range(2)] == ["T01", "T03"]
    with pytest.raises(ApiError, match="no free table"):
        call(room, room.enter(), room.enter())


def test_a_refusal_names_whom_it_refuses(world, room):
    outsider = world.person("outsider")
    with pytest.raises(ApiError) as raised:
        call(room, room.enter(), outsider)
    assert raised.value.extras["user_id"] == outsider.id


@pytest.mark.parametrize(
    ("unfilled", "result"),
    [("cancel", ("canceled", "abandoned", None)), ("forfeit", ("forfeit", "no_show", 3))],
)
def test_a_lobby_that_does_not_fill_says_who_was_absent(world, room, cup, unfilled, result):
    ayse, ali = room.enter(), room.enter()
    call(room, ayse, ali, unfilled=unfilled).join(ayse, 1).ok()
    world.advance(20)
    [record] = cup.told
    assert (record.result.kind, record.result.reason, record.result.loser) == result
    assert (record.started, record.absent) == (False, (ali.id,))
    assert [player.id for player in record.players] == [ayse.id]
    assert world.host.archive.of_player(ayse.id, None, 9) == []


def test_bots_can_take_the_places_of_the_absent(world, room, cup):
    people = [room.enter() for _ in range(4)]
    table = call(room, *people, request=OKEY, unfilled="bot")
    table.join(people[0], 1).ok()
    table.join(people[2], 3).ok()
    world.advance(20)
    summary = table.summary()
    assert summary["status"] == "playing"
    assert [player.get("bot", False) for player in summary["players"]] == [False, True, False, True]

    table.leave(people[0]).ok()
    assert cup.told[0].absent == (people[1].id, people[3].id)


def test_a_record_that_a_crash_kept_back_is_taken_once(world, room, cup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world.clock, "advance", lambda: None)
        play_and_resign(room)
    assert cup.stored() == []
    for _ in range(2):
        world.restart()
        world.advance(2)
    assert cup.stored() == [record.id for record in cup.told]
    assert len(cup.told) == 1


def test_a_fault_undoes_the_consumers_writes_and_holds_up_no_other_record(world, room, cup):
    cup.failures = 1
    first, second = (play_and_resign(room).view()["game_id"] for _ in range(2))
    assert cup.stored() == [second]
    world.advance(61)
    assert sorted(cup.stored()) == [first, second]
