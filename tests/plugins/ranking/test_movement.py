"""What one ranked game did to the caller's league."""

from oyunhane.kernel import Result
from tests.plugins.ranking.harness import OFF, hide, summary, switch_ranked

SHOWN = ("league", "placement_left", "progress", "rr")


def ask(person, record):
    return person.get(f"/users/@me/table-game-ratings/games/{record.id}")


def standing(person):
    return {name: summary(person)[name] for name in SHOWN}


def test_each_game_keeps_its_movement_through_placement_and_after(harness):
    ayse, records, standings = harness.member(), [], []
    for _ in range(7):
        records.append(harness.finish(ayse, None))
        standings.append(standing(ayse))
    unplaced = {"league": None, "placement_left": 5, "progress": None, "rr": None}
    for record, before, after in zip(records, [unplaced, *standings], standings, strict=False):
        moved = {"game": "chess", "unrated": None, "before": before, "after": after}
        moved["others"] = []
        assert ask(ayse, record).ok() == moved
    assert [each["league"] is None for each in standings] == [True] * 4 + [False] * 3
    assert standings[5] != standings[6]


def test_an_unrated_game_says_why_and_counts_for_nothing(harness):
    ayse, bora = harness.member(), harness.member()
    early = harness.finish(ayse, bora, result=Result.win(1, reason="resign"), by=2, turns=1)
    own = ask(ayse, early).ok()
    assert (own["unrated"], own["after"]) == ("too_early", own["before"])
    assert ask(bora, early).ok()["unrated"] is None
    assert ask(ayse, harness.finish(ayse, bora)).ok()["before"]["placement_left"] == 5


def test_only_its_players_can_ask_and_only_once_it_is_rated(harness):
    ayse, stranger = harness.member(), harness.member()
    unknown = (404, "UNKNOWN_RANKED_GAME")
    assert ask(ayse, harness.record(ayse, None)).refusal == unknown
    record = harness.finish(ayse, None)
    assert ask(stranger, record).refusal == unknown
    switch_ranked(harness.world, 0)
    assert ask(ayse, record).refusal == OFF


def test_a_player_sees_the_others_move_as_they_see_it_themselves(harness):
    people = [harness.rated_member(name, "WWWWW") for name in ("ayse", "bora", "can")]
    record = harness.finish(*people, None)
    answers = {person.id: ask(person, record).ok() for person in people}
    own = {
        id_: {"user_id": id_, **{name: moved[name] for name in ("unrated", "before", "after")}}
        for id_, moved in answers.items()
    }
    for id_, moved in answers.items():
        assert moved["others"] == [each for other, each in own.items() if other != id_]
        assert moved["before"] != moved["after"] and tuple(moved["after"]) == SHOWN


def test_nothing_is_shown_of_another_player_who_is_on_no_board(harness):
    ayse, hider = harness.member(), harness.member()
    child, undated = harness.member(born="2020-01-01"), harness.member(born=None)
    record = harness.finish(ayse, hider, child, undated, kind="okey")
    assert [each["user_id"] for each in ask(ayse, record).ok()["others"]] == [hider.id]
    hide(hider)
    assert ask(ayse, record).ok()["others"] == []
    seen = ask(hider, record).ok()
    assert seen["after"]["placement_left"] == 4
    assert [each["user_id"] for each in seen["others"]] == [ayse.id]
