"""A tournament on two nodes, one of which is lost."""

import pytest

from oyunhane.plugins.tournaments.news import News
from oyunhane.plugins.tournaments.rooms import Rooms
from tests.plugins.tournaments.evening import CONFIG, OKEY, Evening
from tests.plugins.tournaments.test_crashes import Killed


@pytest.fixture
def config():
    return CONFIG


def test_both_nodes_run_one_tournament(cluster):
    evening = Evening(cluster.room(), 4, break_seconds=0).start()
    for _ in range(2):
        evening.play_round()
        cluster.advance(2)
    assert (evening.read()["status"], sum(evening.points().values())) == ("finished", 3)


@pytest.mark.parametrize(("owner", "stage"), [(Rooms, "open"), (News, "call")])
def test_the_other_node_finishes_calling_a_round(cluster, monkeypatch, owner, stage):
    doomed, survivor = cluster.nodes
    evening = Evening(survivor.room(), 4)

    def die(*arguments):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(owner, stage, die)
        evening.organiser.server = doomed
        evening.start()
    cluster.lose(doomed)
    evening.organiser.server = survivor
    cluster.advance(20)
    assert sum(survivor.host.tables.count().values()) == 2
    evening.play_round()
    assert sum(evening.points().values()) == 2


@pytest.mark.parametrize("body", [{}, {"format": "rotation", "table": OKEY}], ids=["two", "four"])
@pytest.mark.parametrize("lost_at", [20, 55])
def test_nobody_is_a_no_show_for_a_node_that_is_lost(cluster, body, lost_at):
    doomed, survivor = cluster.nodes
    evening = Evening(survivor.room(), 2, call_seconds=60, break_seconds=0, **body).start()
    ayse, ali = evening.people.values()
    evening.sit(ayse)
    cluster.advance(lost_at)
    cluster.lose(doomed)
    cluster.advance(50)
    for person in (ayse, ali):
        [call] = person.connect()["tournaments"]["calls"]
        is_seated = survivor.host.voice.table_of(person.id)
        evening.answer(person, call, sit=not is_seated)
    assert [(p["round"], p["status"]) for p in evening.read()["pairings"]] == [(1, "playing")]
