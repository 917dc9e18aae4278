"""Choosing a bot's level, what it is told, and what happens when its search goes wrong."""

import pickle

import pytest
from msgspec import Struct

from oyunhane.kernel import (
    Action,
    ApiError,
    BotLevel,
    Game,
    RuleViolation,
    StartError,
    Turn,
    TurnClock,
    WithBotLevels,
)
from oyunhane.kernel.testing import Sandbox
from oyunhane.plugins.bots.pool import InlinePool
from tests.kernel.tables.toys import Count

SECRET = "the card that position 1 holds"


class Say(Action, tag="say"):
    word: str


class Talk(Struct, frozen=True):
    said: tuple[str, ...] = ()
    secret: str = SECRET


class Chat(WithBotLevels, Game[Talk, Say]):
    """Two players say a word by turns, and each bot says which bot it is."""

    kind = "chat"
    positions = (1, 3)
    clock = TurnClock(fast=2, normal=20, slow=100)
    resignable = True
    bot_levels = {
        "easy": BotLevel(budget=5),
        "hard": BotLevel(budget=50, pooled=True, deals=3),
        "master": BotLevel(engine=True),
    }

    def start(self, rng):
        return Talk()

    def turn(self, state):
        return Turn(len(state.said), (self.positions[len(state.said) % 2],))

    def apply(self, state, position, action, rng):
        if action.word == "forbidden":
            raise RuleViolation("forbidden")
        return Talk((*state.said, action.word))

    def result(self, state):
        return None

    def view(self, state, viewer):
        own = state.secret if viewer.position == 1 else None
        return {"game": self.kind, "said": state.said, "own": own}

    def actions(self, view):
        return [Say("hello")]

    def redeal(self, state, position, rng):
        return state if position == 1 else Talk(state.said, f"guess {rng.random()}")

    def bot(self, view, rng, budget):
        return Say("normal")

    def choose(self, turn):
        return Say(" ".join([turn.level, *turn.engine[1:]]))


ENGINE = {"bots": {"engines": {"chat": "true --depth 3"}}}


def seat(world, body, speed="slow", game="chat"):
    """The table, and the answer to seating a bot at it."""
    room = world.room()
    table = room.table()
    table.open(room.owner, game, speed).ok()
    return table, room.owner.put(f"{table.path}/bots/3", body)


def on_turn(world, level, speed="slow"):
    """A table whose bot has just begun to think."""
    table, _ = seat(world, {"level": level}, speed)
    table.move()
    world.advance(0.4)
    return table


def said(table):
    return table.view()["game_view"]["said"][1:]


def levels(world):
    games = world.person("reader").get("/table-games/games").ok()["games"]
    return {game["game"]: game["bot_levels"] for game in games}


@pytest.fixture
def asked(monkeypatch):
    """A pool that answers only when the test does. It lists each turn and how to answer it."""
    questions = []

    def ask(pool, decision, until, answered):
        questions.append((decision.turn, answered))
        return True

    monkeypatch.setattr(InlinePool, "ask", ask)
    return questions


@pytest.mark.parametrize("body", [None, {}, {"level": "easy"}, {"level": "hard"}])
def test_a_bot_has_the_level_that_was_asked_for_and_keeps_it_through_a_restart(world_with, body):
    world, level = world_with(Chat), (body or {}).get("level", "normal")
    table, seated = seat(world, body)
    assert [player.get("level") for player in seated.ok()["summary"]["players"]] == [None, level]
    world.restart()
    table.players[1].come_back(table.room)
    table.move()
    world.advance(0.4)
    assert said(table) == [level]


def test_master_is_offered_only_for_a_game_with_an_engine(world_with):
    world = world_with(Chat, ENGINE)
    assert levels(world) == {
        "chess": ["easy", "normal", "hard"],
        "chat": ["easy", "normal", "hard", "master"],
    }
    assert said(on_turn(world, "master")) == ["master --depth 3"]


def test_a_game_that_only_has_an_attribute_of_that_name_has_no_levels(world_with):
    class Unaware(Count):
        bot_levels = Chat.bot_levels

    assert levels(world_with(Unaware))["count"] == ["normal"]


@pytest.mark.parametrize("level", ["master", "genius", 3, None])
def test_a_level_that_is_not_offered_is_refused_by_name(world_with, level):
    table, seated = seat(world_with(Chat), {"level": level})
    assert seated.refusal == (400, "INVALID_FORM_BODY")
    assert seated.json["errors"][0]["path"] == "level"
    assert len(table.summary()["players"]) == 1


@pytest.mark.parametrize(
    ("kind", "command", "cause"),
    [
        ("chat", "/no/such/program", "is not a program"),
        ("chat", "", "is not a program"),
        ("chat", "true 'open", "No closing quotation"),
        ("draughts", "true", "no enabled game"),
    ],
)
def test_a_wrong_engine_stops_the_start_and_names_its_key(world_with, kind, command, cause):
    with pytest.raises(StartError, match=f"bots.engines.{kind}: .*{cause}"):
        world_with(Chat, {"bots": {"engines": {kind: command}}})


def test_a_master_whose_engine_was_taken_away_plays_on_as_hard(world_with):
    world = world_with(Chat, ENGINE)
    table, _ = seat(world, {"level": "master"})
    world.restart(config={"bots": {"engines": {}}})
    table.players[1].come_back(table.room)
    table.move()
    world.advance(0.4)
    assert said(table) == ["hard"]


def test_nothing_that_the_seat_cannot_see_goes_to_the_pool(world_with, asked):
    world = world_with(Chat)
    on_turn(world, "hard")
    [(turn, _)] = asked
    assert (turn.position, turn.budget, turn.view["own"]) == (3, 50, None)
    assert len({deal.secret for deal in turn.deals}) == 3
    assert SECRET.encode() not in pickle.dumps(turn)
    assert turn.rng.getstate() != world.app.rng.getstate()


def test_a_table_waits_for_its_search_and_asks_only_once(world_with, asked):
    world = world_with(Chat)
    table = on_turn(world, "hard")
    world.advance(5)
    assert said(table) == []
    [(_, answer)] = asked
    answer({"type": "say", "word": "found"})
    assert said(table) == ["found"]


@pytest.mark.parametrize(("speed", "seconds"), [("slow", 6), ("fast", 0.8)])
def test_a_slow_search_gives_way_to_the_normal_bot_before_the_clock_runs_out(
    world_with, asked, caplog, speed, seconds
):
    world = world_with(Chat)
    table = on_turn(world, "hard", speed)
    world.advance(seconds)
    assert said(table) == ["normal"]
    assert "too slow" in caplog.text


def test_a_late_answer_is_not_played_on_a_later_turn(world_with, asked):
    world = world_with(Chat)
    table = on_turn(world, "hard")
    world.advance(6)
    table.move()
    world.advance(0.4)
    for (_, answer), word in zip(asked, ["late", "fresh"], strict=True):
        answer({"type": "say", "word": word})
    assert said(table) == ["normal", "hello", "fresh"]


def test_an_answer_after_the_end_changes_nothing(world_with, asked):
    table = on_turn(world_with(Chat), "hard")
    ended = table.act(table.players[1], {"type": "resign"}).ok()
    asked[0][1]({"type": "say", "word": "late"})
    assert table.summary() == ended["summary"]


@pytest.mark.parametrize(
    "answer",
    [None, {}, {"type": []}, {"type": "resign"}, {"type": "say"}, Say("forbidden")],
    ids=repr,
)
def test_a_bad_answer_costs_a_normal_move_and_a_log_line(world_with, asked, caplog, answer):
    table = on_turn(world_with(Chat), "hard")
    asked[0][1]({"type": "say", "word": answer.word} if isinstance(answer, Say) else answer)
    assert said(table) == ["normal"]
    assert [record.levelname for record in caplog.records] == ["WARNING"]


def test_a_full_pool_means_a_normal_move_at_once(world_with, monkeypatch):
    monkeypatch.setattr(InlinePool, "ask", lambda *question: False)
    assert said(on_turn(world_with(Chat), "hard")) == ["normal"]


@pytest.mark.parametrize("method", ["choose", "redeal"])
def test_a_search_that_always_raises_never_ends_the_table(world_with, monkeypatch, method):
    monkeypatch.setattr(Chat, method, lambda *arguments: 1 / 0)
    world = world_with(Chat)
    table = on_turn(world, "hard")
    for _ in range(4):
        table.move()
        world.advance(0.4)
    assert said(table)[::2] == ["normal"] * 5


def test_a_sandbox_plays_any_level_that_is_offered():
    table = Sandbox(Chat)
    assert table.play_bot(1)["word"] == "normal"
    assert table.play_bot(3, level="hard")["word"] == "hard"
    assert table.play_bot(1, level="master", engine="true -x")["word"] == "master -x"
    with pytest.raises(ApiError):
        table.play_bot(3, level="master")
