import pytest

from oyunhane.kernel.testing.people import Room
from tests.kernel.tables.readings import switch
from tests.plugins.ranking.harness import (
    OFF,
    Harness,
    play_and_resign,
    ranking,
    switch_ranked,
    tally,
)

NOT_ELIGIBLE = (403, "TABLE_GAME_RANKED_NOT_ELIGIBLE")
IN_PROGRESS = (409, "TABLE_GAME_RANKED_IN_PROGRESS")
CANCELED = {"kind": "canceled", "reason": "theme_changed"}
ADMINISTRATOR, CONNECT = 8, 1048576
WEEK = 7 * 86_400


def forfeit(position):
    return {"kind": "forfeit", "loser": position, "reason": "leave"}


def last_result(person):
    return person.socket.events("TABLE_GAME_UPDATE")[-1]["view"]["summary"]["result"]


@pytest.fixture
def moderator(harness):
    person = harness.enter("moderator")
    harness.room.give_role(person, ADMINISTRATOR)
    return person


@pytest.mark.parametrize("sitting", ["open", "join"])
def test_the_seat_checks_run_in_order_up_to_the_seventh_day(make_harness, sitting):
    harness = make_harness(min_account_age_days=7)
    world, table, host = harness.world, harness.room.table(), harness.member()
    world.clock.skip(60)
    new = harness.room.member()
    edit = lambda **fields: world.admin.patch(f"/admin/users/{new.id}", fields).ok()  # noqa: E731
    edit(account_limited=True)
    world.clock.skip(WEEK - 0.001)
    for person in (host, new):
        person.come_back(harness.room)
    if sitting == "join":
        table.open(host, ranked=True).ok()

    def sit():
        return table.join(new, 3) if sitting == "join" else table.open(new, ranked=True)

    assert sit().refusal == (*NOT_ELIGIBLE, "account_too_new")
    world.advance(0.001)
    assert sit().refusal == (*NOT_ELIGIBLE, "email_unverified")
    edit(verified=True)
    assert sit().refusal == (*NOT_ELIGIBLE, "account_limited")
    edit(account_limited=False)
    assert sit().ok()["summary"]["ranked"] is True


def test_an_unranked_table_checks_nothing_and_rates_nothing(harness):
    table = harness.room.play("chess")
    play_and_resign(table, table.players[1])
    harness.world.advance(2)
    assert "ranked" not in table.summary()
    assert harness.ledger(table.players[1]) == []


@pytest.mark.parametrize("kind", ["okey", "okey101", "chess", "dama", "dama_normal", "callbreak"])
def test_every_kind_but_tavla_is_ranked_and_leaving_loses(harness, kind):
    table = harness.play(kind)
    table.leave(table.players[3]).ok()
    assert tally(table.players[3], kind) == (0, 1, 0)
    assert tally(table.players[1], kind) == (0, 0, 0)


def test_tavla_has_no_ranked_table(harness):
    assert harness.room.table().open(harness.enter(), "tavla", ranked=True).fault == "ranked"


def test_the_switch_stops_new_ranked_tables_but_not_a_running_game(harness):
    table = harness.play()
    switch_ranked(harness.world, 0)
    assert harness.room.table("T02").open(harness.enter(), ranked=True).refusal == OFF
    play_and_resign(table, table.players[1])
    switch_ranked(harness.world, 1)
    assert tally(table.players[3]) == (1, 0, 0)


def test_the_switch_keeps_people_out_of_a_ranked_lobby_that_is_open_already(harness):
    lobby, latecomer = harness.room.table(), harness.enter()
    lobby.open(harness.enter(), ranked=True).ok()
    switch_ranked(harness.world, 0)
    assert lobby.join(latecomer, 3).refusal == OFF
    switch_ranked(harness.world, 1)
    assert lobby.join(latecomer, 3).ok()["summary"]["status"] == "playing"


def test_without_the_plugin_only_ranked_tables_are_refused(harness):
    person = harness.member()
    harness.world.restart(config={"plugins": {"enabled": ["chess"]}})
    person.come_back(harness.room)
    assert harness.room.table().open(person, ranked=True).refusal == OFF
    harness.room.table().open(person).ok(201)
    assert person.get(f"/users/{person.id}/profile").ok().keys() == {"user"}


def test_a_player_cannot_take_the_slot_from_their_own_game(harness, moderator):
    table = harness.play(people=[moderator, harness.enter()], slot="T02")
    assert moderator.patch(harness.room.path, {"room_theme": "gece-lounge"}).refusal == IN_PROGRESS
    assert moderator.delete(harness.room.path).refusal == IN_PROGRESS
    assert moderator.get(harness.room.path).ok()["room_theme"] is None

    moderator.patch(harness.room.path, {"room_theme": "oyun-odasi"}).ok()
    assert table.move()["summary"]["status"] == "playing"


def test_a_ranked_lobby_or_an_unranked_game_holds_no_channel(harness, moderator):
    harness.room.table("T03").open(moderator, ranked=True).ok()
    moderator.patch(harness.room.path, {"room_theme": "oyun-odasi"}).ok()
    harness.room.table("T03").leave(moderator).ok()
    harness.play(people=[moderator, harness.enter()], ranked=False)
    moderator.delete(harness.room.path).ok()
    assert last_result(moderator) == CANCELED


@pytest.mark.parametrize("change", [("PATCH", {"room_theme": "gece-lounge"}), ("DELETE", None)])
def test_anyone_else_who_takes_the_slot_cancels_the_game_at_once_and_unrated(harness, change):
    table = harness.play(slot="T02")
    for _ in range(6):
        table.move()
    harness.owner.call(change[0], harness.room.path, change[1]).ok()
    for person in table.players.values():
        assert last_result(person) == CANCELED
        assert harness.ledger(person) == [(None, "canceled")]
        assert tally(person) == (0, 0, 0)


def test_a_default_theme_without_the_slot_cancels_the_game_at_once_and_unrated(harness):
    kept, lost, unranked = (
        harness.play(),
        harness.play(slot="T02"),
        harness.play(slot="T03", ranked=False),
    )
    for _ in range(6):
        lost.move()
    switch(harness.world, default_room_theme="gece-lounge").ok()
    for person in lost.players.values():
        assert last_result(person) == CANCELED
        assert harness.ledger(person) == [(None, "canceled")]
    assert (kept.result(), unranked.result()) == (None, None)


@pytest.mark.parametrize("themes", [{}, {"hall": {"slots": 3}}], ids=["removed", "smaller"])
def test_a_restart_whose_config_lacks_the_slot_cancels_the_game_at_once(make_world, themes):
    harness = Harness(make_world({**ranking(), "themes": {"hall": {"slots": 4}}}))
    harness.owner.patch(harness.room.path, {"room_theme": "hall"}).ok()
    kept, lost = harness.play(), harness.play(slot="T04")
    harness.world.config["themes"] = themes
    harness.world.restart()
    assert (kept.result(), lost.result()) == (None, CANCELED)


def test_a_player_of_another_ranked_game_may_cancel_this_one(harness, moderator):
    own, other = harness.play(people=[moderator, harness.enter()]), harness.play(slot="T02")
    moderator.patch(harness.room.path, {"room_theme": "gece-lounge"}).ok()
    assert last_result(other.players[1]) == CANCELED
    assert own.result() is None


def remove(how, room, actor, target):
    guild = f"/guilds/{room.guild}"
    member, overwrite = f"{guild}/members/{target.id}", f"{room.path}/permissions"
    if how == "disconnect":
        return actor.patch(member, {"channel_id": None})
    if how == "move":
        return actor.patch(member, {"channel_id": Room(room.server, beside=room).channel})
    if how == "kick":
        return actor.delete(member)
    if how == "ban":
        return actor.put(f"{guild}/bans/{target.id}")
    if how == "overwrite":
        return actor.put(f"{overwrite}/{target.id}", {"type": 1, "deny": str(CONNECT)})
    return actor.patch(f"{guild}/roles/{room.guild}", {"permissions": str(CONNECT)})


@pytest.mark.parametrize("how", ["disconnect", "move", "kick", "ban", "overwrite", "role"])
def test_removing_an_opponent_goes_through_and_loses_the_game(harness, moderator, how):
    opponent = harness.enter()
    table = harness.play(people=[opponent, moderator])
    for _ in range(6):
        table.move()
    remove(how, harness.room, moderator, opponent).ok()
    states = moderator.socket.events("VOICE_STATE_UPDATE")
    assert [s for s in states if s["user_id"] == opponent.id][-1][
        "channel_id"
    ] != harness.room.channel
    assert table.result(moderator) == forfeit(3)
    assert (tally(opponent), tally(moderator)) == ((1, 0, 0), (0, 1, 0))


def test_removing_a_player_costs_nothing_outside_ones_own_running_ranked_game(harness, moderator):
    other = harness.play(slot="T02")
    unranked = harness.play(people=[moderator, harness.enter()], ranked=False)
    for table in (other, unranked):
        remove("kick", harness.room, moderator, table.players[3]).ok()
        assert table.result() is None
    unranked.leave(moderator).ok()

    lobby = harness.room.table("T03")
    lobby.open(moderator, "okey", ranked=True).ok()
    lobby.join(harness.enter(), 2).ok()
    remove("kick", harness.room, moderator, lobby.players[2]).ok()
    assert lobby.summary()["status"] == "lobby"


def test_deleting_the_guild_loses_the_owners_game_and_cancels_the_others(harness):
    owner = harness.owner
    harness.world.admin.patch(f"/admin/users/{owner.id}", {"verified": True}).ok()
    own, other = harness.play(people=[owner, harness.enter()]), harness.play(slot="T02")
    owner.post(f"/guilds/{harness.room.guild}/delete").ok()
    assert last_result(own.players[3]) == forfeit(1)
    assert last_result(other.players[1]) == CANCELED
    assert (tally(owner), tally(other.players[1])) == ((0, 1, 0), (0, 0, 0))


def test_a_fault_in_ranking_stops_no_moderation(harness, moderator, monkeypatch):
    table = harness.play(people=[moderator, harness.enter()])
    monkeypatch.setattr(harness.world.host.tables, "end", None)
    remove("kick", harness.room, moderator, table.players[3]).ok()
    assert table.players[3].get("/users/@me/guilds").ok() == []
