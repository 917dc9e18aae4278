"""A short simulation, and faults put in on purpose to show that it would notice."""

import pytest

from tests.simulation import planted
from tests.simulation.promises import Broken
from tests.simulation.run import episode

PARTNERS = {"game": "okey101", "options": {"hands": 2, "partners": True}}
CASUAL = {**PARTNERS, "casual": True}
DRAWS = {"game": "chess", "draw_offers": True, "minutes": 30}
TAKEBACKS = {"game": "chess", "takebacks": True, "minutes": 30}
ASKING = {"negotiate": 150}
RANKED = {"game": "chess", "ranked": True}
RANKED_PARTNERS = {**PARTNERS, "ranked": True, "grace_seconds": 120}
MATCHES = {"sit": 300, "leave": 25, "play_on": 15, "room_play": 0, "queue": 0}
ENDINGS = ["finished", "forfeited in the first hand", "forfeited after a hand"]
PLACED = "a ranked match is rated by its totals and sides"
CHATTY = {"say": 300, "say_again": 20, "watch": 200, "block": 40, "read_history": 60, "sit": 60}
QUEUEING = {"queue": 300, "block": 200, "answer_match": 100, "sit": 0, "wait": 200}
SHORT_GAMES = {"answer_match": 500, "leave": 150, "move": 0, "room_play": 0, "wait": 20}
RUSHED = {"rush": 400, "rush_with_a_broken_table": 100, "rush_at_a_deadline": 40, "sit": 400}
GROUPS = [
    "groups",
    "failed commits of a group",
    "failed writes in a group",
    "changes behind a waiting move",
]
SEEDS = range(3, 9)


@pytest.mark.parametrize(
    ("terms", "weights", "seen"),
    [
        (None, {"restart": 5}, ["failed commits", "failed writes", "restarts", "ranked games"]),
        (CASUAL, {}, ["event hand_ended", "event stand_in", "event returned", "event paused"]),
        (RANKED_PARTNERS, MATCHES, [f"ranked matches of partners {each}" for each in ENDINGS]),
        (DRAWS, {}, ["ended draw agreement"]),
        (TAKEBACKS, ASKING, ["event taken_back"]),
        (RANKED, CHATTY, ["messages", "messages by spectators of ranked games"]),
        (DRAWS, QUEUEING, ["people matched", "games from the queue"]),
        (DRAWS, RUSHED, GROUPS),
        (DRAWS, {"befriend": 200, "unfriend": 20, "challenge": 60}, ["challenges"]),
    ],
    ids=[
        "faults",
        "casual matches with partners",
        "ranked matches",
        "draw offers",
        "takebacks",
        "chat",
        "queue",
        "groups",
        "friends",
    ],
)
def test_every_promise_holds(terms, weights, seen):
    missing = set(seen)
    for seed in SEEDS:
        if missing:
            missing -= {name for name, n in episode(seed, 500, terms, **weights).items() if n}
    assert not missing


def test_a_seed_replays():
    assert episode(2, 300, rush=300) == episode(2, 300, rush=300)


@pytest.mark.parametrize(
    ("fault", "promise", "terms", "weights"),
    [
        (planted.acknowledge_without_writing, "no acknowledged move is lost", None, {}),
        (planted.show_spectators_the_first_hand, "no view leaks", PARTNERS, {"read_log": 0}),
        (planted.forget_who_is_seated, "an account has one open table", None, {}),
        (planted.skip_a_version_at_the_end, "versions rise by one", None, {}),
        (planted.never_go_to_the_lounge, "a chair is its player's", None, {}),
        (planted.never_wake_a_table, "each table ends", None, {}),
        (planted.never_rate, "each game is rated once", RANKED, {}),
        (planted.forget_how_the_match_stood, PLACED, RANKED_PARTNERS, MATCHES),
        (planted.rate_partners_alone, PLACED, RANKED_PARTNERS, MATCHES),
        (planted.count_each_game_twice, "counted once for fair play", RANKED, {}),
        (planted.tell_the_movers_hand, "no event leaks", {"game": "callbreak"}, {}),
        (planted.lose_the_first_total, "a match adds up", PARTNERS, {}),
        (planted.forget_the_partner, "partners win and lose together", PARTNERS, {}),
        (planted.agree_alone, "a draw is agreed by both", DRAWS, {}),
        (planted.take_back_alone, "a takeback is agreed by both", TAKEBACKS, ASKING),
        (planted.take_back_only_the_last_move, "a takeback returns to", TAKEBACKS, ASKING),
        (planted.forfeit_a_friend, "a casual table forgives", CASUAL, {}),
        (
            planted.announce_before_the_group_is_written,
            "no acknowledged move is lost",
            DRAWS,
            RUSHED,
        ),
        (
            planted.let_a_second_move_replace_the_waiting_one,
            "no acknowledged move is lost",
            DRAWS,
            RUSHED,
        ),
        (planted.fail_the_whole_group, "one table's failure fails no other", DRAWS, RUSHED),
        (planted.wait_inside_a_transaction, "a transaction never yields", DRAWS, RUSHED),
        (
            planted.answer_without_storing_the_message,
            "no acknowledged message is lost",
            RANKED,
            CHATTY,
        ),
        (planted.forget_nonces, "a nonce makes one message", RANKED, CHATTY),
        (planted.never_erase, "a deleted message is gone", RANKED, CHATTY | {"delete_message": 40}),
        (planted.let_spectators_whisper, "a spectator's words wait for the end", RANKED, CHATTY),
        (
            planted.show_whispers_in_the_history,
            "a spectator's words wait for the end",
            RANKED,
            CHATTY,
        ),
        (planted.send_to_blockers, "a block is kept", RANKED, CHATTY),
        (planted.match_enemies, "a block is kept", DRAWS, QUEUEING | SHORT_GAMES),
        (planted.leave_the_matched_in_line, "nobody is matched twice", DRAWS, QUEUEING),
        (planted.keep_one_line_for_all_games, "a match is what was asked for", DRAWS, QUEUEING),
        (planted.never_settle_a_match, "the queue empties", DRAWS, QUEUEING),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, fault, promise, terms, weights):
    fault(monkeypatch)
    with pytest.raises(Broken, match=promise):
        for seed in SEEDS:
            episode(seed, 500, terms, **weights)
