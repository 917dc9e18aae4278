"""The pure formats, over random events and against examples that were worked out apart."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from oyunhane.plugins.tournaments.formats import (
    arena,
    dutch,
    knockout,
    rotation,
    round_robin,
    swiss,
)
from oyunhane.plugins.tournaments.formats.field import Field, Game, Meeting

few = settings(max_examples=15, deadline=None)
counts, seeds = st.integers(2, 200), st.integers(0, 2**32)
WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)


def random_game(entrants, sides, rng, mishaps):
    absent = tuple(entrant for entrant in entrants if rng.random() < mishaps)
    places = {entrant: rng.randint(1, sides) for entrant in entrants if entrant not in absent}
    bots = tuple(rng.randint(1, sides) for _ in range(sides - len(places))) if sides > 2 else ()
    return Game(places, absent, bots)


def played_out(format_, field, seed=0, mishaps=0.03, pair=None):
    """The field at its end. `mishaps` is the chance of each no-show and each withdrawal."""
    rng, field = Random(seed), replace(field, rounds=field.rounds or format_.rounds(field))
    while len(field.active) > 1 and (meetings := (pair or format_.pair)(field)):
        seated = [entrant for meeting in meetings for entrant in meeting.entrants]
        assert len(seated) == len(set(seated))
        if format_ in (swiss, rotation):
            assert sorted(seated) == field.active
        done = []
        for meeting in meetings:
            playing = [] if meeting.is_bye else meeting.entrants
            while playing:
                game = random_game(playing, field.sides, rng, mishaps)
                meeting = replace(meeting, games=(*meeting.games, game), finished=True)
                playing = format_ is knockout and knockout.verdict(meeting, field).playing
            done.append(meeting)
        gone = field.withdrawn | {entrant for entrant in field.active if rng.random() < mishaps}
        field = replace(
            field, meetings=[*field.meetings, *done], round=field.round + 1, withdrawn=gone
        )
    return field


def met(meetings):
    return Counter(pair for m in meetings for pair in combinations(sorted(m.entrants), 2))


def worst_colours(meetings):
    balance = Counter(m.entrants[0] for m in meetings if not m.is_bye)
    balance.subtract(m.entrants[1] for m in meetings if not m.is_bye)
    return max(map(abs, balance.values()), default=0)


def field_of(count, *rounds):
    """Each game is `(first, second, places)`, with None for a forfeit by the second."""

    def meeting(number, board, first, second=None, places=None):
        if second is None:
            return Meeting(round=number, board=board, entrants=(first,), finished=True)
        both = first, second
        game = Game(dict(zip(both, places, strict=True))) if places else Game({first: 1}, (second,))
        return Meeting(round=number, board=board, entrants=both, games=(game,), finished=True)

    meetings = [
        meeting(number, board, *game)
        for number, games in enumerate(rounds, 1)
        for board, game in enumerate(games)
    ]
    return Field(sides=2, count=count, meetings=meetings, round=len(rounds))


def table(standings):
    return [(each.entrant, each.points, *each.tiebreaks) for each in standings]


@settings(few, max_examples=8)
@given(counts, seeds)
def test_in_a_round_robin_all_meet_once_with_even_colours(count, seed):
    field = played_out(round_robin, Field(sides=2, count=count), seed, mishaps=0)
    assert met(field.meetings) == Counter(combinations(field.entrants, 2))
    assert worst_colours(field.meetings) <= 1
    assert sum(each.points for each in round_robin.standings(field)) == count * (count - 1) / 2


def test_the_berger_table_for_six():
    field = played_out(round_robin, Field(sides=2, count=6), mishaps=0)
    games = " ".join("{}-{}".format(*meeting.entrants) for meeting in field.meetings)
    assert games == "1-6 2-5 3-4 6-4 5-3 1-2 2-6 3-1 4-5 6-5 1-4 2-3 3-6 4-2 5-1"


def test_a_round_robin_breaks_a_tie_by_the_game_between_the_tied():
    field = field_of(
        4, [(1, 4, WIN), (2, 3, LOSS)], [(4, 3, WIN), (1, 2, LOSS)], [(2, 4, WIN), (3, 1, LOSS)]
    )
    assert table(round_robin.standings(field)) == [
        (2, 2, 1, 3, 2),
        (1, 2, 0, 2, 2),
        (4, 1, 1, 1, 1),
        (3, 1, 0, 2, 1),
    ]


@settings(few, max_examples=6)
@given(counts, seeds)
def test_a_swiss_has_no_rematch_and_no_second_bye(count, seed):
    start = Field(sides=2, count=count, rounds=3 if count > 60 else 6)
    field = played_out(swiss, start, seed, pair=lambda field: swiss.pair(field, dutch.tables))
    games = [meeting for meeting in field.meetings if meeting.was_played]
    byes = Counter(meeting.entrants for meeting in field.meetings if meeting.is_bye)
    assert max([1, *met(games).values(), *byes.values()]) == 1
    assert worst_colours(games) <= 3
    scored = sum(meeting.is_bye or bool(meeting.games[0].places) for meeting in field.meetings)
    assert sum(each.points for each in swiss.standings(field)) == scored


def test_a_swiss_ends_when_no_round_can_be_paired():
    field = replace(field_of(2, [(1, 2, DRAW)]), rounds=5)
    assert swiss.pair(field, dutch.tables) == []


def test_a_swiss_goes_on_from_a_round_that_had_only_forfeits():
    field = replace(field_of(4, [(1, 3, None), (4, 2, None)]), rounds=3)
    assert [set(each.entrants) for each in swiss.pair(field, dutch.tables)] == [{1, 4}, {2, 3}]


def test_swiss_tie_breaks_count_rounds_that_were_not_played():
    """5 has a bye, plays once and leaves. 4 forfeits a game, and then has a bye."""
    field = field_of(
        5,
        [(1, 3, WIN), (2, 4, None), (5,)],
        [(2, 1, DRAW), (3, 5, WIN), (4,)],
        [(1, 4, WIN), (3, 2, DRAW)],
    )
    # To their opponents 1 counts 2.5, 2 counts 2, 3 counts 1.5, 4 counts 1, and 5 counts 1.5.
    assert table(swiss.standings(field)) == [
        (1, 2.5, 3.5, 4.5, 3.5),
        (2, 2, 4.5, 6, 4),
        (3, 1.5, 4.5, 6, 2.5),
        (4, 1, 3.5, 4.5, 1),
        (5, 1, 2.5, 3.5, 1),
    ]


@few
@given(counts, seeds, st.integers(2, 6), st.sampled_from([0, 0.05]))
def test_a_knockout_has_one_winner_and_nobody_comes_back(count, seed, sides, mishaps):
    field = played_out(knockout, Field(sides=sides, count=count), seed, mishaps)
    assert field.round <= field.rounds
    for meetings in field.results().values():
        assert [meeting.round for meeting in meetings] == list(range(1, len(meetings) + 1))
    assert all(len(meeting.entrants) <= sides for meeting in field.meetings)
    if not mishaps:
        assert [each.rank for each in knockout.standings(field)].count(1) == 1


def test_the_top_seeds_of_a_knockout_get_the_byes():
    def draw(sides, count):
        return [meeting.entrants for meeting in knockout.pair(Field(sides=sides, count=count))]

    assert draw(2, 6) == [(1,), (4, 5), (2,), (3, 6)]
    assert draw(4, 6) == [(1,), (2,), (3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("best_of", "games", "through"),
    [
        (1, [DRAW, DRAW], []),
        (1, [DRAW, WIN], [7]),
        (1, [DRAW, DRAW, DRAW], [2]),
        (3, [WIN], []),
        (3, [WIN, WIN], [7]),
        (3, [WIN, LOSS, DRAW], []),
    ],
)
def test_a_knockout_match_goes_on_until_it_is_decided(best_of, games, through):
    games = tuple(Game({7: first, 2: second}) for first, second in games)
    meeting = Meeting(round=1, board=0, entrants=(7, 2), going_on=1, games=games)
    assert knockout.verdict(meeting, Field(sides=2, count=8, best_of=best_of)).through == through


def test_only_those_who_tie_at_the_cut_play_again():
    hand = Game({1: 2, 2: 2, 3: 1, 4: 2})
    meeting = Meeting(round=1, board=0, entrants=(1, 2, 3, 4), going_on=2, games=(hand,))
    assert knockout.verdict(meeting, Field(sides=4, count=8)) == ([3], [1, 2, 4])


@few
@given(counts, seeds, st.integers(3, 6))
def test_a_rotation_has_even_tables_whose_points_add_up(count, seed, sides):
    field = played_out(rotation, Field(sides=sides, count=count), seed)
    for number in range(1, field.round + 1):
        sizes = [len(meeting.entrants) for meeting in field.meetings if meeting.round == number]
        assert 2 <= min(sizes) >= max(sizes) - 1
    for game in (meeting.games[0] for meeting in field.meetings if not meeting.games[0].bots):
        assert sum(game.points(e, sides) for e in game.places) == sides * (sides - 1) / 2


@pytest.mark.parametrize(("count", "rounds"), [(16, 5), (32, 6), (28, 5), (40, 6), (1024, 6)])
def test_in_a_rotation_nobody_meets_twice(count, rounds):
    field = played_out(rotation, Field(sides=4, count=count, rounds=rounds), mishaps=0)
    assert (field.round, max(met(field.meetings).values())) == (rounds, 1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_rotations_totals_count_in_the_direction_of_the_places(sign):
    games = [
        Game({1: 1, 2: 2, 3: 3}, scores={1: 9 * sign, 2: 5 * sign, 3: 0}),
        Game({4: 1, 5: 2, 6: 3}, scores={4: 20 * sign, 5: 2 * sign, 6: sign}),
    ]
    meetings = [Meeting(round=1, board=0, entrants=(*g.places,), games=(g,)) for g in games]
    order = rotation.standings(Field(sides=3, count=6, meetings=meetings))
    assert [each.entrant for each in order] == [4, 1, 2, 5, 6, 3]


def test_a_hand_of_okey_gives_three_and_three_ones():
    hand, empty_pile = Game({1: 1, 2: 2, 3: 2, 4: 2}), Game(dict.fromkeys([1, 2, 3, 4], 1))
    assert [hand.points(entrant, 4) for entrant in hand.places] == [3, 1, 1, 1]
    assert empty_pile.points(1, 4) == 1.5


@few
@given(counts, seeds)
def test_in_an_arena_nobody_meets_their_last_opponent_if_there_is_another(count, seed):
    rng, field, last = Random(seed), Field(sides=2, count=count), {}
    for _ in range(6):
        free = rng.sample(field.active, rng.randint(2, count))
        meetings = arena.pair(field, free, set(field.active) - set(free))
        seated = [entrant for meeting in meetings for entrant in meeting.entrants]
        assert len(free) - 2 <= len(set(seated)) == len(seated)
        for one, other in (meeting.entrants for meeting in meetings):
            assert count == 2 or (last.get(one) != other and last.get(other) != one)
            last |= {one: other, other: one}
        games = [(m, random_game(m.entrants, 2, rng, 0)) for m in meetings]
        done = [replace(m, games=(game,), finished=True) for m, game in games]
        field = replace(field, meetings=[*field.meetings, *done])
    assert sum(each.points for each in arena.standings(field)) == 2 * len(field.meetings)
