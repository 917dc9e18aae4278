"""Taking a move back, at a real chess table."""

import pytest

from oyunhane.kernel import ApiError, Turn, WithTakebacks
from oyunhane.kernel.testing import CheckFailed, Sandbox, check_game
from tests.kernel.tables.readings import CONFLICT, log, sides, violation
from tests.kernel.tables.toys import Count

ASK, ACCEPT, DECLINE = ({"type": f"{verb}_takeback"} for verb in ("offer", "accept", "decline"))
WRONG_PHASE = violation("wrong_phase")
KNIGHTS_OUT_AND_BACK = "g1f3 g8f6 f3g1 f6g8"


@pytest.fixture
def config():
    return {"plugins": {"enabled": ["chess", "okey", "replays"]}}


@pytest.fixture
def table(room):
    return room.play("chess", takebacks=True, draw_offers=True, minutes=1, increment=5)


def move(uci):
    return {"type": "move", "from": uci[:2], "to": uci[2:]}


def play(table, moves):
    for uci in moves.split():
        table.act(table.mover(), move(uci)).ok()


def fen(table):
    return table.view()["game_view"]["fen"]


@pytest.mark.parametrize(("since", "moves"), [("g1f3", 1), ("g1f3 b8c6", 2)])
@pytest.mark.parametrize("answer", [ACCEPT, ASK])
def test_it_returns_to_before_the_askers_last_move(table, since, moves, answer):
    white, black = sides(table)
    play(table, "e2e4 e7e5")
    before, position = fen(table), table.view(white)["viewer_position"]
    play(table, since)
    asked = table.act(white, ASK).ok()["summary"]
    assert asked["takeback_offer"] == position

    view = table.act(black, answer).ok()

    assert (fen(table), table.mover()) == (before, white)
    assert view["summary"]["version"] == asked["version"] + 1
    assert "takeback_offer" not in view["summary"]
    told = {"key": "taken_back", "position": position, "values": {"moves": moves, "frame": 3}}
    assert view["events"] == log(table)["frames"][-1]["events"] == [told]
    assert table.act(white, move("d2d4"), asked["version"]).refusal[:2] == CONFLICT[:2]


def test_the_clocks_are_those_of_now_and_gain_no_increment(world, table):
    white, black = sides(table)
    world.advance(10)
    play(table, "e2e4")
    world.advance(20)
    table.act(white, ASK).ok()
    table.act(black, ACCEPT).ok()
    assert table.view()["game_view"]["clocks_ms"] == {"white": 55_000, "black": 40_000}
    world.advance(54)
    assert table.result() is None
    world.advance(1)
    assert table.result()["reason"] == "timeout"


def test_repetitions_are_counted_as_they_were_then(table):
    white, black = sides(table)
    play(table, KNIGHTS_OUT_AND_BACK)
    table.act(black, ASK).ok()
    table.act(white, ACCEPT).ok()
    play(table, "f6g8")
    assert table.result() is None
    play(table, KNIGHTS_OUT_AND_BACK)
    assert table.result()["reason"] == "threefold"


def test_each_side_can_go_back_in_turn_across_a_restart_and_the_export_has_what_stood(world, table):
    white, black = sides(table)
    play(table, "e2e4 e7e5 g1f3 b8c6")
    world.restart()
    for person in (white, black):
        person.come_back(table.room)
    for asker, other in ((white, black), (black, white)):
        table.act(asker, ASK).ok()
        table.act(other, ACCEPT).ok()
    play(table, "c7c5 d2d4")
    game_id = table.act(black, {"type": "resign"}).ok()["game_id"]

    pgn = white.get(f"/table-games/replays/{game_id}/export").body.decode()
    moves = [word for word in pgn.partition("\n\n")[2].split() if word[0].isalpha()]
    assert moves == ["e4", "c5", "d4"]


def test_an_offer_is_declined_or_lapses_and_cannot_be_repeated_at_once(table):
    white, black = sides(table)
    assert [table.act(white, each).refusal for each in (ASK, ACCEPT)] == [WRONG_PHASE] * 2
    play(table, "e2e4")
    version = table.summary()["version"]
    table.act(white, ASK).ok()
    assert table.act(white, ACCEPT).refusal == WRONG_PHASE
    assert table.act(black, DECLINE).ok()["events"][0]["key"] == "takeback_declined"
    assert table.act(white, ASK).refusal == WRONG_PHASE
    table.act(black, move("e7e5"), version).ok()

    table.act(black, ASK).ok()
    play(table, "g1f3")
    assert table.act(white, ACCEPT).refusal == WRONG_PHASE


def test_a_takeback_ends_an_offer_of_a_draw(table):
    white, black = sides(table)
    play(table, "e2e4")
    table.act(black, {"type": "offer_draw"}).ok()
    table.act(white, ASK).ok()
    assert "draw_offer" not in table.act(black, ACCEPT).ok()["summary"]


def test_a_bot_accepts(world, room):
    table = room.table()
    table.open(room.owner, "chess", takebacks=True, first=1).ok()
    start = room.owner.put(f"{table.path}/bots/3").ok()["game_view"]["fen"]
    table.act(room.owner, move("e2e4")).ok()
    world.advance(1)
    assert table.act(room.owner, ASK).ok()["game_view"]["fen"] == start
    world.advance(5)
    assert fen(table) == start


def test_without_the_term_the_actions_are_unsupported(room):
    table = room.play("chess", draw_offers=True)
    assert table.act(table.mover(), ASK).refusal == violation("unsupported_action")


@pytest.mark.parametrize(("game", "fields"), [("okey", {}), ("chess", {"ranked": True})])
def test_it_is_refused_where_it_does_not_apply(room, game, fields):
    assert room.table().open(room.owner, game, takebacks=True, **fields).fault == "takebacks"


class Undoable(WithTakebacks, Count):
    kind = "undoable"


class Together(Undoable):
    def turn(self, state):
        return Turn(super().turn(state).number, self.positions)


def test_a_strangers_game_opts_in_with_its_base_class_and_is_checked():
    with pytest.raises(ApiError):
        Sandbox(Count, takebacks=True)
    table = Sandbox(Undoable, takebacks=True)
    [mover], view = table.turn, table.view(None)
    table.play_bot(mover)
    table.act(mover, ASK)
    table.act(4 - mover, ACCEPT)
    assert table.view(None) == view
    with pytest.raises(CheckFailed, match="a turn that both players share"):
        check_game(Together, games=1)
