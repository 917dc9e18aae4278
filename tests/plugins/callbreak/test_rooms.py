import re

import pytest

from tests.plugins.callbreak.clients import (
    BOT,
    HERE,
    Client,
    kinds,
    move,
    mover,
    people,
    play_until,
    private_room,
    section,
)


@pytest.fixture
def config():
    return section(bot_delay_ms=0, rounds=1)


@pytest.mark.parametrize("way_in", ["quick", "create"])
def test_one_client_plays_five_rounds_against_three_bots(make_world, way_in):
    client = Client(make_world(section(bot_delay_ms=0)))
    client.send(way_in)
    client.send("start")
    assert [client.seat(number) for number in range(4)] == [HERE, BOT, BOT, BOT]
    play_until([client], "gameOver")
    view, state = client.view, client.state
    assert (client.room["status"], view["round"], state["seq"]) == ("finished", 5, 5 * 57)
    assert view["totals"] == pytest.approx(
        [sum(seat) for seat in zip(*view["scores"], strict=True)]
    )
    assert view["winners"] == [view["totals"].index(max(view["totals"]))]
    assert (state["turnMsLeft"], state["nextRoundMs"], sum(view["tricks"])) == (None, None, 13)


def test_a_public_lobby_starts_when_full_and_the_fifth_player_opens_another(world):
    *four, fifth = clients = people(world, 5)
    for client in clients:
        client.send("quick")
    assert [client.room["you"] for client in clients] == [0, 1, 2, 3, 0]
    assert {(c.room["status"], c.room["autoStartMs"]) for c in four} == {("playing", None)}
    assert (fifth.room["status"], fifth.room["isPublic"]) == ("lobby", True)
    assert len({client.room["code"] for client in clients}) == 2


def test_a_public_lobby_starts_twenty_seconds_after_it_opened(world):
    first, second = people(world, 2)
    first.send("quick")
    assert first.room["autoStartMs"] == 20_000
    world.advance(12)
    second.send("join", code=first.room["code"])
    assert second.room["autoStartMs"] == 8_000
    world.advance(7.999)
    assert first.room["status"] == "lobby"
    world.advance(0.001)
    assert [second.seat(number) for number in range(4)] == [HERE, HERE, BOT, BOT]
    assert second.view["phase"] == "bidding"


def test_an_emptied_public_lobby_counts_down_afresh_and_anyone_can_start_it(world):
    first, second = people(world, 2)
    first.send("quick")
    assert first.send("leave") == [{"t": "room", "room": None}]
    world.advance(25)
    first.send("quick")
    second.send("quick")
    assert second.room["autoStartMs"] == 20_000
    second.send("start")
    assert first.room["status"] == "playing"


def test_a_private_room_is_found_only_by_its_code_and_started_only_by_its_host(world):
    host, *friends, stranger = people(world, 5)
    host.send("create")
    code = host.room["code"]
    assert re.fullmatch("[A-HJKMNP-Z2-9]{5}", code)
    stranger.send("quick")
    assert stranger.room["code"] != code
    assert friends[0].refused("join", code="KTM42") == "No room has that code"
    for friend in friends:
        friend.send("join", code=f" {code.lower()}\n")
    assert "full" in Client(world).refused("join", code=code)
    assert "host" in friends[0].refused("start")
    assert "Leave it first" in friends[0].refused("join", code=code)
    world.advance(21)
    assert (host.room["status"], host.names) == ("lobby", ["Asha", "Bina", "Chet", "Dev"])
    host.news()
    assert kinds(host.send("start")) == ["room", "state"]


def test_the_host_is_the_creator_and_then_whoever_has_sat_longest(world):
    asha, bina, chet = private_room(world, 3)
    code = asha.room["code"]
    asha.send("leave")
    asha.send("join", code=code)
    assert (asha.room["you"], asha.room["hostSeat"]) == (0, 1)
    bina.send("leave")
    assert asha.room["hostSeat"] == 2
    chet.send("start")


def test_a_later_hello_renames_the_seat(world):
    asha, bina = private_room(world, 2)
    asha.name = "Asha K"
    asha.hello()
    assert bina.names[0] == "Asha K"


def test_a_turn_lasts_thirty_seconds_and_nobody_forfeits(world):
    asha, *_ = private_room(world, 4, start=True)
    world.advance(29.999)
    assert asha.state["seq"] == 1
    world.advance(0.001)
    assert (asha.state["seq"], asha.state["turnMsLeft"]) == (2, 30_000)
    world.advance(5 * 30)
    assert (asha.state["seq"], asha.room["status"]) == (7, "playing")
    assert [asha.seat(number) for number in range(4)] == [HERE] * 4


def test_bots_wait_700_ms_before_each_move(make_world):
    world = make_world(section())
    (client,) = private_room(world, 1, start=True)
    if client.next_move():
        move([client])
    seq = client.state["seq"]
    world.advance(0.699)
    assert client.state["seq"] == seq
    world.advance(0.001)
    assert client.state["seq"] == seq + 1


def test_the_fourth_card_empties_the_trick_in_the_same_state(world):
    clients = private_room(world, 4, start=True)
    for _ in range(4 + 3):
        move(clients)
    last, begun = mover(clients), clients[0].view["trick"]
    last.news()
    play = last.next_move()
    (state,) = last.send(**play)
    view = state["view"]
    assert (view["trick"], view["turn"]) == ([], view["lastTrick"]["winner"])
    assert view["lastTrick"]["plays"] == [*begun, {"seat": view["seat"], "card": play["card"]}]


class TestBetweenRounds:
    @pytest.fixture
    def config(self):
        return section(rounds=2)

    @pytest.fixture
    def clients(self, world):
        clients = private_room(world, 4, start=True)
        play_until(clients, "roundOver")
        return clients

    def test_four_readies_all_count_and_deal_once(self, clients):
        over = clients[0].state
        assert (over["nextRoundMs"], over["turnMsLeft"]) == (10_000, None)
        for client in clients[:3]:
            client.send("ready")
        assert clients[3].state["ready"] == [True, True, True, False]
        assert clients[0].refused("ready") == "You are ready already"
        clients[3].send("ready")
        state = clients[0].state
        assert (state["seq"], state["ready"]) == (over["seq"] + 1, [False] * 4)
        assert (state["view"]["round"], state["view"]["phase"]) == (2, "bidding")

    def test_the_next_round_starts_after_ten_seconds(self, world, clients):
        world.advance(4)
        clients[1].send("ready")
        assert clients[0].state["nextRoundMs"] == 6_000
        world.advance(5.999)
        assert clients[0].view["round"] == 1
        world.advance(0.001)
        assert clients[0].view["round"] == 2

    def test_only_connected_humans_are_waited_for(self, clients):
        asha, bina, chet, dev = clients
        dev.send("leave")
        asha.send("ready")
        bina.send("ready")
        assert asha.view["round"] == 1
        chet.socket.drop()
        assert asha.view["round"] == 2


class TestAfterTheGame:
    @pytest.fixture
    def clients(self, world):
        clients = private_room(world, 4, start=True)
        play_until(clients, "gameOver")
        return clients

    def test_the_host_deals_again_to_the_same_seats_and_seq_goes_on(self, clients):
        asha, bina, *_ = clients
        names, seq = asha.names, asha.state["seq"]
        assert "host" in bina.refused("again")
        assert asha.refused("start") == "The game is over. The host can deal another"
        asha.send("again")
        assert (bina.names, bina.room["status"], bina.state["seq"]) == (names, "playing", seq + 1)
        assert (bina.view["totals"], len(bina.view["hand"])) == ([0] * 4, 13)
        assert asha.refused("again") == "The game is not over"

    def test_a_player_can_go_straight_to_another_room_and_a_bot_fills_in(self, clients):
        asha, bina, *_ = clients
        bina.send("quick")
        assert (bina.room["isPublic"], asha.names[1]) == (True, None)
        asha.send("again")
        assert asha.seat(1) == BOT

    def test_a_newcomer_takes_a_free_seat_and_never_an_absent_players(self, world, clients):
        asha, bina, chet, _ = clients
        esha = Client(world, "Esha")
        chet.socket.drop()
        world.advance(15)
        assert "full" in esha.refused("join", code=asha.room["code"])
        bina.send("leave")
        esha.send("join", code=asha.room["code"])
        assert asha.names == ["Asha", "Esha", "Chet", "Dev"]

    def test_the_next_in_line_stands_in_for_an_absent_host(self, world, clients):
        asha, bina, *_ = clients
        asha.socket.drop()
        world.advance(15)
        bina.send("again")
        asha.hello()
        assert (asha.room["hostSeat"], asha.seat(0)) == (0, HERE)


def test_joining_a_finished_private_room_takes_a_bots_seat_for_the_next_game(make_world):
    world = make_world(section(bot_delay_ms=0, rounds=1))
    (asha,) = private_room(world, 1, start=True)
    play_until([asha], "gameOver")
    bina = Client(world, "Bina")
    bina.send("join", code=asha.room["code"])
    assert (bina.room["status"], bina.room["you"], bina.room["hostSeat"]) == ("finished", 1, 0)
    asha.send("again")
    assert (asha.names, len(bina.view["hand"])) == (["Asha", "Bina", "Bot 3", "Bot 4"], 13)
    play_until([asha, bina], "gameOver")


def test_a_finished_public_room_takes_nobody(make_world):
    world = make_world(section(bot_delay_ms=0, rounds=1))
    asha = Client(world)
    asha.send("quick")
    asha.send("start")
    play_until([asha], "gameOver")
    Client(world, "Bina").refused("join", code=asha.room["code"])


@pytest.mark.parametrize("pasted", ["{}", " {}/ ", "Come and play: {}. Bring tea!"])
def test_a_pasted_link_serves_as_the_code(world, pasted):
    (asha,), bina = private_room(world, 1), Client(world, "Bina")
    link = f"https://games.example.com/#/lobby/callbreak/{asha.room['code']}"
    bina.send("join", code=pasted.format(link))
    assert asha.names[1] == "Bina"


@pytest.mark.parametrize("password", ["", "open sesame"])
def test_anyone_can_ask_whether_there_is_a_founders_lobby(make_world, password):
    answer = make_world(section(founders_password=password)).request("GET", "/callbreak/lobbies")
    assert answer.ok() == {"founders": bool(password)}


def test_four_readies_at_a_voice_table_all_count_on_one_version(make_world):
    table = make_world(section(rounds=2)).room().play("callbreak")
    while (over := table.move())["game_view"]["phase"] != "roundOver":
        pass
    version = over["summary"]["version"]
    for person in table.players.values():
        view = table.act(person, {"type": "ready"}, version).ok()["game_view"]
    assert (view["round"], view["phase"]) == (2, "bidding")
    assert table.act(person, {"type": "ready"}, version).refusal == (409, "TABLE_GAME_CONFLICT")


def test_sending_no_ready_at_a_voice_table_is_no_timeout(make_world):
    world = make_world(section(rounds=2))
    table = world.room().play("callbreak")
    while table.move()["game_view"]["phase"] != "roundOver":
        pass
    world.advance(10)
    assert table.view()["game_view"]["round"] == 2
    assert [player["timeouts"] for player in table.summary()["players"]] == [0] * 4


def test_it_is_also_a_game_for_voice_tables(world):
    table = world.room().play("callbreak")
    while not (view := table.move())["summary"]["result"]:
        pass
    result, shown = view["summary"]["result"], view["game_view"]
    assert (result["kind"], result["reason"], shown["game"]) == ("win", "score", "callbreak")
    assert result["winners"] == [seat + 1 for seat in shown["winners"]]
    assert shown["seat"] == view["viewer_position"] - 1
