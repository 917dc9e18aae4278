"""What staff see of a reported account, and that nobody else does."""

import json
from types import SimpleNamespace

import pytest

from oyunhane.plugins.fairplay import pairs
from tests.plugins.admin.staff import appoint

RESIGN = {"type": "resign"}
NOT_REPORTED = (404, "ACCOUNT_NOT_REPORTED")


@pytest.fixture
def room(world):
    return world.room()


def ask(reader, person):
    return reader.get(f"/admin/users/{person.id}/fair-play")


def reported(room, person):
    room.owner.post("/reports", {"user_id": person.id, "reason": "Cheats"}).ok()
    return person


def beat(room, winner, loser, moves=0):
    table = room.play("chess", [winner, loser])
    for _ in range(moves):
        table.move()
    table.act(loser, RESIGN).ok()


def some(endings):
    return {name: count for name, count in endings.items() if count}


def companions(signs):
    return [(c["user"]["id"], c["partners"], some(c["endings"])) for c in signs["companions"]]


def stored_ids(world):
    rows = world.host.database.execute_sql("SELECT user_id, other_id FROM fairplay_pairs")
    return {id_ for row in rows for id_ in row} - {""}


def test_staff_see_whom_an_account_plays_most_and_how_those_games_end(world, room):
    ayse, feeder, other = reported(room, room.enter()), room.enter(), room.enter()
    beat(room, other, ayse, moves=6)
    for _ in range(3):
        beat(room, ayse, feeder)
    signs = ask(appoint(world, world.person(), "moderator"), ayse).ok()
    fed = {"wins": 3, "other_gave_up": 3, "cut_short": 3}
    assert companions(signs) == [
        (feeder.id, False, {"games": 3, **fed}),
        (other.id, False, {"games": 1, "losses": 1, "gave_up": 1}),
    ]
    assert some(signs["overall"]) == {"games": 4, "losses": 1, "gave_up": 1, **fed}
    assert signs["agreement"] == []
    assert world.admin.get(f"/admin/users/{ayse.id}/standing").ok()["suspension"] is None


def test_partners_are_counted_apart_and_no_tile_is_shown(world, room):
    ayse, bora, cem, defne = people = [room.enter() for _ in range(4)]
    room.play("okey", people, options={"partners": True}).leave(bora).ok()
    answer = ask(world.admin, reported(room, ayse))
    won = {"games": 1, "wins": 1}
    assert sorted(companions(answer.ok())) == [
        (bora.id, False, {**won, "other_gave_up": 1, "cut_short": 1}),
        (cem.id, True, won),
        (defne.id, False, won),
    ]
    assert set(answer.json) == {"overall", "companions", "agreement"} and b'"t1' not in answer.body


def test_only_staff_who_can_read_a_report_about_the_account_see_its_signs(world, room):
    ayse = room.enter()
    moderator, other = (appoint(world, room.enter(), "moderator") for _ in range(2))
    assert ask(moderator, ayse).refusal == ask(world.admin, ayse).refusal == NOT_REPORTED
    for person in (ayse, moderator):
        reported(room, person)
    assert [ask(each, ayse).status for each in (ayse, room.owner, world.stranger)] == [401] * 3
    assert ask(moderator, moderator).refusal == ask(other, moderator).refusal == NOT_REPORTED
    assert ask(moderator, ayse).status == ask(world.admin, moderator).status == 200


def test_without_the_staffs_plugin_nobody_is_reported(make_world):
    world = make_world({"plugins": {"enabled": ["chess", "fairplay"]}})
    assert ask(world.admin, world.person()).refusal == NOT_REPORTED


def test_agreement_comes_from_whichever_plugin_reviews(make_world, install_plugin, config):
    def agreement(user_id, kind):
        moves = 40 * (kind == "chess" and user_id == ayse.id)
        return SimpleNamespace(games=2, moves=moves, best_moves=30, mean_loss=12.5)

    install_plugin("judge", services=lambda: {"review": SimpleNamespace(agreement=agreement)})
    config["plugins"]["enabled"].append("judge")
    world = make_world(config)
    room = world.room()
    ayse = reported(room, room.enter())
    assert ask(world.admin, ayse).ok()["agreement"] == [
        {"game": "chess", "games": 2, "moves": 40, "best_moves": 30, "mean_loss": 12.5}
    ]


def test_the_list_is_of_the_most_frequent_and_an_export_has_all_but_names_nobody(
    world, room, monkeypatch
):
    monkeypatch.setattr(pairs, "MAX_COMPANIONS", 2)
    monkeypatch.setattr("oyunhane.plugins.kits.rows.ROWS_PER_SLICE", 2)
    monkeypatch.setattr("oyunhane.kernel.store.slices.ROWS_PER_SLICE", 2)
    ayse, others = reported(room, room.enter()), [room.enter() for _ in range(3)]
    for games, other in enumerate(others, 1):
        for _ in range(games):
            beat(room, ayse, other)
    listed = companions(ask(world.admin, ayse).ok())
    assert [id_ for id_, _, _ in listed] == [others[2].id, others[1].id]
    exported = world.admin.get(f"/admin/users/{ayse.id}/export").ok()["plugins"]["fairplay"]
    assert sorted(each["games"] for each in exported["companions"]) == [1, 2, 3]
    assert not any(other.id in json.dumps(exported) for other in others)

    ayse.post("/users/@me/delete").ok()
    assert stored_ids(world) == {other.id for other in others}


def test_a_game_that_ends_with_a_deletion_leaves_nothing_of_that_account(world, room):
    table = room.play("tavla")
    table.players[1].post("/users/@me/delete").ok()
    world.advance(40)
    assert table.result(table.players[3])
    owners = world.host.database.execute_sql("SELECT owner FROM fairplay_faces").fetchall()
    assert table.players[1].id not in {*stored_ids(world), *(owner for (owner,) in owners)}
    assert owners


@pytest.mark.embedded
def test_no_statement_reads_a_whole_table(world, room):
    ayse, statements = reported(room, room.enter()), []
    connection = world.host.database.connection()
    connection.set_trace_callback(statements.append)
    room.play("tavla", [ayse, room.enter()]).act(ayse, RESIGN).ok()
    ask(world.admin, ayse).ok()
    world.stranger.get("/table-games/rolls").ok()
    world.admin.get(f"/admin/users/{ayse.id}/export").ok()
    ayse.post("/users/@me/delete").ok()
    connection.set_trace_callback(None)
    ours = [sql for sql in statements if '"fairplay_' in sql]
    plans = [row[3] for sql in ours for row in connection.execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert len(ours) > 8
    assert not [
        p
        for p in plans
        if "TEMP B-TREE" in p or ("SCAN" in p and "ROW" not in p and "VALUES" not in p)
    ]
