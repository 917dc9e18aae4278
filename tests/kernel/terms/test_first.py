"""A table chooses who plays white."""

import pytest

from oyunhane.kernel import TableRequest, WithFirst
from oyunhane.kernel.testing import CheckFailed, Sandbox, check_game
from tests.kernel.tables.toys import Count
from tests.plugins.ranking.harness import Harness, ranking


@pytest.fixture
def config():
    return {"plugins": ranking()["plugins"] | {"lobby": {}}}


@pytest.mark.parametrize("first", [1, 3])
@pytest.mark.parametrize(
    ("kind", "options"),
    [("chess", {}), ("dama", {}), ("dama_normal", {}), ("tavla", {}), ("tavla", {"points": 3})],
)
def test_the_position_plays_white_whatever_the_seed(kind, options, first):
    tables = [Sandbox(kind, seed, options=options, first=first) for seed in range(8)]
    assert {table.view(None)["white"] for table in tables} == {first}


def test_the_summary_repeats_it_and_the_game_list_says_where_it_applies(room):
    view = room.play("chess", first=3).view()
    assert view["summary"]["first"] == view["game_view"]["white"] == 3
    games = room.owner.get("/table-games/games").ok()["games"]
    assert {each["game"] for each in games if each["takebacks"]} == {"chess", "dama", "dama_normal"}
    assert {each["game"] for each in games if each["first"] and not each["takebacks"]} == {"tavla"}


@pytest.mark.parametrize(
    "fields", [{"game": "okey", "first": 1}, {"first": 2}, {"first": 1, "ranked": True}]
)
def test_a_bad_choice_is_refused_at_a_table_and_in_the_queue(room, fields):
    body = {"game": "chess", "speed": "normal", **fields}
    assert room.table().open(room.owner, **body).fault == "first"
    assert room.owner.put("/lobby/queue", body).fault == "first"


def test_a_plugin_may_choose_at_a_ranked_table(world):
    harness = Harness(world)
    people, room = {1: harness.enter(), 3: harness.enter()}, harness.room
    request, reserved = TableRequest("chess", "normal", True), {1: people[1].id, 3: people[3].id}
    world.host.voice.open_table(room.channel, "T01", request, reserved, 20_000, first=3)
    for position, person in people.items():
        view = room.table().join(person, position).ok()
    assert (view["summary"]["ranked"], view["game_view"]["white"]) == (True, 3)


class AlwaysTheSame(WithFirst, Count):
    kind = "same"


def test_the_check_finds_a_position_that_is_never_drawn():
    with pytest.raises(CheckFailed, match="never makes position 3 the first"):
        check_game(AlwaysTheSame, games=1)
