import peewee
import pytest

import oyunhane_noticeboard
from oyunhane.kernel import Schema, hookimpl
from oyunhane.kernel.testing import InProcessServer

DAY = 86_400
CONFIG = {"plugins": {"enabled": ["noticeboard"]}}


@pytest.fixture
def start(tmp_path):
    return lambda: InProcessServer(tmp_path, CONFIG)


def texts(person):
    return [notice["text"] for notice in person.get("/notices").ok()]


def test_a_notice_outlives_a_restart_and_comes_down_after_a_week(start):
    with start() as server:
        ayse = server.person()
        ayse.post("/notices", {"text": "Tavla on Friday?"}).ok(201)
        server.restart(down=7 * DAY - 90)
        server.advance(60)
        assert texts(ayse) == ["Tavla on Friday?"]
        server.advance(60)
        assert texts(ayse) == []


def test_notices_are_exported_and_deleted_with_their_account(start):
    with start() as server:
        ayse, can = server.person("ayse"), server.person("can")
        ayse.post("/notices", {"text": "A fourth for okey?"}).ok(201)
        assert "A fourth for okey?" in str(ayse.get("/users/@me/export").ok())
        ayse.post("/users/@me/delete", {}).ok()
        assert texts(can) == []


class FirstFormat(peewee.Model):
    id = peewee.BigIntegerField(primary_key=True)
    author_id = peewee.TextField(index=True)
    text = peewee.TextField()
    pinned_at = peewee.BigIntegerField()

    class Meta:
        table_name = "notices"


def test_a_notice_of_the_first_format_gets_its_week(start, monkeypatch):
    monkeypatch.setattr(oyunhane_noticeboard, "schema", hookimpl(lambda: Schema([FirstFormat])))
    with start() as server:
        ayse = server.person()
        old = FirstFormat.insert(id=1, author_id=ayse.id, text="Old", pinned_at=server.clock.now())
        old.execute(server.host.database)
        monkeypatch.undo()
        server.restart()
        server.advance(60)
        assert texts(ayse) == ["Old"]
        server.restart(down=7 * DAY)
        server.advance(60)
        assert texts(ayse) == []
