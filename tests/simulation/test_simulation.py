"""A short simulation, and faults put in on purpose to show that it would notice."""

from itertools import count

import pytest
from msgspec.structs import replace

from oyunhane.kernel import Event, Result, Step, Viewer
from oyunhane.kernel.tables import commit, draws, standings
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.scheduler import Scheduler
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.kits.matches.match import Match
from oyunhane.plugins.ranking.rater import Rater
from tests.simulation.promises import Broken
from tests.simulation.run import episode

PARTNERS = {"game": "okey101", "options": {"hands": 2, "partners": True}}
CASUAL = {**PARTNERS, "casual": True}
DRAWS = {"game": "chess", "draw_offers": True, "minutes": 30}


def test_every_promise_holds_through_failed_commits_and_restarts():
    counts = episode(seed=1, steps=2500)
    assert all(counts[name] for name in ("failed commits", "restarts", "ranked games"))


@pytest.mark.parametrize(
    ("terms", "seen"),
    [
        (CASUAL, ["event hand_ended", "event stand_in", "event returned", "event paused"]),
        (DRAWS, ["ended draw agreement"]),
    ],
    ids=["casual matches with partners", "draw offers"],
)
def test_every_promise_holds_at_tables_with_terms(terms, seen):
    missing = set(seen)
    for seed in range(3, 9):
        if missing:
            missing -= {name for name, n in episode(seed, 600, terms).items() if n}
    assert not missing


def test_a_seed_replays():
    assert episode(seed=2, steps=300) == episode(seed=2, steps=300)


def acknowledge_without_writing(patch):
    write, moves = TableRows.write, count(1)

    def forgetful(rows, change):
        if not (change.history and next(moves) % 40 == 0):
            write(rows, change)

    patch.setattr(TableRows, "write", forgetful)


def show_spectators_the_first_hand(patch):
    encode = Snapshot.json
    patch.setattr(Snapshot, "json", lambda snapshot, position: encode(snapshot, position or 1))


def forget_who_is_seated(patch):
    patch.setattr(TableRows, "_write_seats", lambda rows, change: None)


def skip_a_version_at_the_end(patch):
    next_version = commit.next_version

    def skipping(step):
        table = next_version(step)
        return replace(table, version=table.version + 1) if table.result else table

    patch.setattr(commit, "next_version", skipping)


def never_wake_a_table(patch):
    patch.setattr(Scheduler, "_wake", lambda scheduler, key: None)


def never_rate(patch):
    patch.setattr(Rater, "_rate", lambda rater, record: None)


def tell_the_movers_hand(patch):
    def careless(game, before, position, action, after):
        return [Event("moved", position, {"hand": game.view(after, Viewer(position)).hand})]

    patch.setattr(CallBreak, "action_events", careless)


def lose_the_first_total(patch):
    first = Match._first

    def shifted(match, hand):
        state = first(match, hand)
        return replace(state, totals={**state.totals, 1: 99})

    patch.setattr(Match, "_first", shifted)


def forget_the_partner(patch):
    patch.setattr(standings, "side_of", lambda position, sides: (position,))


def agree_alone(patch):
    patch.setattr(draws, "negotiate", lambda step, *_: step.end(Result.draw("agreement")))


def forfeit_a_friend(patch):
    patch.setattr(Step, "replace_with_bot", lambda step, position: step.forfeit(position, "leave"))


@pytest.mark.parametrize(
    ("fault", "promise", "terms"),
    [
        (acknowledge_without_writing, "no acknowledged move is lost", None),
        (show_spectators_the_first_hand, "no view leaks", PARTNERS),
        (forget_who_is_seated, "an account has one open table", None),
        (skip_a_version_at_the_end, "versions rise by one", None),
        (never_wake_a_table, "each table ends", None),
        (never_rate, "each game is rated once", {"game": "chess", "ranked": True}),
        (tell_the_movers_hand, "no event leaks", {"game": "callbreak"}),
        (lose_the_first_total, "a match adds up", PARTNERS),
        (forget_the_partner, "partners win and lose together", PARTNERS),
        (agree_alone, "a draw is agreed by both", DRAWS),
        (forfeit_a_friend, "a casual table forgives", CASUAL),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, fault, promise, terms):
    fault(monkeypatch)
    with pytest.raises(Broken, match=promise):
        episode(seed=3, steps=1200, terms=terms)
