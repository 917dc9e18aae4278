"""Acting over HTTP and over the socket, legal actions, and the list of games."""

import pytest

from tests.kernel.tables.readings import (
    CONFLICT,
    E4,
    E5,
    NO_TABLE,
    SWITCHED_OFF,
    TICK,
    position_of,
    seconds_left,
    sides,
    switch,
    updates,
    violation,
)

RESIGN = {"type": "resign"}
FOUR, TWO = [1, 2, 3, 4], [1, 3]
GAMES = {
    "okey": (FOUR, (15, 30, 60)),
    "okey101": (FOUR, (25, 45, 90)),
    "chess": (TWO, (180, 600, 1800)),
    "dama": (TWO, (180, 600, 1800)),
    "dama_normal": (TWO, (180, 600, 1800)),
    "tavla": (TWO, (20, 40, 90)),
}


@pytest.fixture
def config():
    return {"plugins": {"enabled": list(GAMES)}}


@pytest.fixture
def table(room):
    table = room.play("chess")
    for person in table.players.values():
        updates(person)
    return table


def send(table, socket, action, **fields):
    move = {"channel_id": table.room.channel, "slot": table.slot, "version": 1, "action": action}
    socket.send({"op": 40, "d": move | fields})


def socket_refusal(table, person, action, **fields):
    send(table, person.socket, action, nonce="n", **fields)
    error = person.socket.event("TABLE_GAME_ERROR")
    assert error["nonce"] == "n" and error["message"]
    return tuple(error[key] for key in ("status", "code", "reason") if key in error)


def test_the_list_of_games_has_positions_speeds_and_what_can_be_ranked(world):
    games = world.person().get("/table-games/games").ok()["games"]
    assert {g["game"]: (g["positions"], tuple(g["speeds"].values())) for g in games} == GAMES
    assert [game["game"] for game in games if not game["rankable"]] == ["tavla"]
    assert world.stranger.get("/table-games/games").status == 401


def test_tavla_cannot_be_ranked(room):
    assert room.table().open(room.owner, "tavla", ranked=True).fault == "ranked"


@pytest.mark.parametrize("game", GAMES)
def test_every_game_keeps_the_promises_of_the_routes(room, game):
    table, (positions, (fast, *_)) = room.play(game, speed="fast"), GAMES[game]
    mover, watcher = table.mover(), room.owner
    waiter = next(person for person in table.players.values() if person is not mover)
    public = table.watch(watcher).ok()["view"]["game_view"]
    assert public["game"] == game
    assert public.get("rack") is public.get("legal_moves") is None
    if "clocks_ms" in public:
        assert public["clocks_ms"] == {"white": fast * 1000, "black": fast * 1000}
    else:
        assert seconds_left(table) == fast

    legal, idle = table.legal(mover), {"version": len(positions) - 1, "actions": []}
    assert table.legal(waiter) == table.legal(watcher) == idle
    assert not {action["type"] for action in legal["actions"]} & {"tick", "resign"}
    action = legal["actions"][-1]
    assert table.act(waiter, action).refusal == violation("not_your_turn")
    foreign = E4 if game != "chess" else {"type": "draw", "from": "pile"}
    assert table.act(mover, foreign).refusal == violation("unsupported_action")
    assert table.act(mover, action).ok() == updates(mover)[-1] == table.view(mover)

    if positions == FOUR:
        assert table.act(mover, RESIGN).refusal == violation("unsupported_action")
        table.leave(mover).ok()
    else:
        result = table.act(mover, RESIGN).ok()["summary"]["result"]
        winners = [position_of(table, waiter)]
        assert result == {"kind": "win", "winners": winners, "reason": "resign"}
    for person in table.players.values():
        view = table.view(person)["game_view"]
        running = ("turn", "deadline_at", "turn_started_at", "legal_moves", "dice")
        assert [view.get(field) for field in running] == [None] * 5
        assert table.legal(person)["actions"] == []
        assert table.act(person, action).refusal == violation("game_over")


@pytest.mark.parametrize("game", GAMES)
def test_one_person_can_play_any_game_against_bots(world, room, game):
    table, owner = room.table(), room.owner
    table.open(owner, game).ok()
    assert table.legal(owner) == {"version": 0, "actions": []}
    for position in GAMES[game][0][1:]:
        owner.put(f"{table.path}/bots/{position}").ok(200)
    moves = 0
    while moves < 4:
        before = table.summary()["version"]
        if table.legal(owner)["actions"]:
            table.move(lambda actions: actions[-1])
            moves += 1
        else:
            world.advance(1)
        assert table.summary()["version"] > before
    assert {player["timeouts"] for player in table.summary()["players"]} == {0}


def test_a_move_sent_twice_applies_once(table):
    white, black = sides(table)
    assert [table.act(white, E4, 1).refusal for _ in range(2)] == [(200,), CONFLICT]
    assert table.act(black, E5, 3).refusal == CONFLICT
    assert len(updates(black)) == 1


def test_both_ways_of_acting_refuse_alike_and_change_nothing(world, room, table):
    (white, black), watcher = sides(table), room.enter()
    table.watch(watcher).ok()
    lobby = room.table("T02")
    lobby.open(room.owner).ok()
    for at, person, action, version, refusal in [
        (room.table("T03"), white, E4, 1, NO_TABLE),
        (lobby, room.owner, E4, 0, CONFLICT),
        (lobby, room.owner, RESIGN, 0, CONFLICT),
        (table, watcher, E4, 1, CONFLICT),
        (table, watcher, TICK, 1, CONFLICT),
        (table, white, E4, 0, CONFLICT),
        (table, white, RESIGN, 0, CONFLICT),
        (table, black, E5, 1, violation("not_your_turn")),
        (table, white, E5, 1, violation("illegal_move")),
        (table, white, {"type": "x" * 32}, 1, violation("unsupported_action")),
        (table, white, {"type": ""}, 1, (400, "INVALID_FORM_BODY")),
        (table, white, E4 | {"to": "e9"}, 1, (400, "INVALID_FORM_BODY")),
    ]:
        assert at.act(person, action, version).refusal == refusal
        assert socket_refusal(at, person, action, version=version) == refusal
    assert (table.summary()["version"], updates(black), updates(watcher)) == (1, [], [])
    switch(world, games_enabled=False).ok()
    assert socket_refusal(table, white, E4) == SWITCHED_OFF


def test_the_tables_own_game_names_a_malformed_field(room):
    table = room.play("okey")
    finish = {"type": "finish", "tile": "t1", "sets": [["t2"]]}
    assert table.act(table.mover(), finish).fault == "action.sets.0"


def test_every_socket_of_everyone_hears_each_version_in_order_before_the_response(room, table):
    (white, black), watcher = sides(table), room.owner
    table.watch(watcher).ok()
    black.connect()
    # No timer runs after the response, so whatever has arrived was sent before it.
    room.server.clock.advance = lambda seconds=0: None
    for version, (person, move) in enumerate([(white, E4), (black, E5), (white, RESIGN)], 2):
        table.act(person, move, version - 1).ok()
        for socket in (white.socket, *black.sockets, watcher.socket):
            (update,) = socket.events("TABLE_GAME_UPDATE")
            assert update["view"]["summary"]["version"] == version


@pytest.mark.parametrize("nonce", ["abc", "", 0])
def test_the_nonce_comes_back_to_the_acting_socket_alone(table, nonce):
    white, black = sides(table)
    white.connect()
    other, acting = white.sockets
    send(table, acting, E4, nonce=nonce)
    (own,), (copy,) = acting.events("TABLE_GAME_UPDATE"), other.events("TABLE_GAME_UPDATE")
    assert own == copy | {"nonce": nonce}
    assert "nonce" not in copy | black.socket.event("TABLE_GAME_UPDATE")


def test_a_tick_that_changes_nothing_is_still_answered_over_the_socket(table):
    white, black = sides(table)
    send(table, white.socket, TICK, nonce="n")
    (update,) = white.socket.events("TABLE_GAME_UPDATE")
    assert (update["nonce"], update["view"]) == ("n", table.view(white))
    assert updates(black) == []


def test_a_malformed_table_action_is_refused_with_its_nonce_on_an_open_socket(table):
    white, _ = sides(table)
    for fields in ({"slot": "T1"}, {"channel_id": 5}, {"version": "1"}):
        assert socket_refusal(table, white, E4, **fields) == (400, "INVALID_FORM_BODY")
    for data in (None, [], "move", {"nonce": ["n"]}):
        white.socket.send({"op": 40, "d": data})
        assert white.socket.event("TABLE_GAME_ERROR")["nonce"] is None
    assert white.socket.open


def test_the_socket_and_the_route_draw_on_one_bucket(make_world):
    table = make_world({"limits": {"scale": 1}}).room().play("chess")
    person = table.players[1]
    for _ in range(15):
        table.act(person, TICK, 1).ok()
        send(table, person.socket, TICK)
    assert person.socket.events("TABLE_GAME_ERROR") == []
    assert table.act(person, TICK, 1).refusal == (429, "RATE_LIMITED")
    assert socket_refusal(table, person, TICK) == (429, "RATE_LIMITED")
