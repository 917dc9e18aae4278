"""Faults put in on purpose. Each takes pytest's `monkeypatch`."""

from itertools import count

from msgspec.structs import replace

from oyunhane.kernel import Event, Result, Step, Viewer
from oyunhane.kernel.tables import offers, records, standings
from oyunhane.kernel.tables.groups import CommitGroups
from oyunhane.kernel.tables.rows import TableRows
from oyunhane.kernel.tables.scheduler import Scheduler
from oyunhane.kernel.tables.snapshot import Snapshot
from oyunhane.kernel.voice import attendance
from oyunhane.kernel.voice.room import Room
from oyunhane.plugins.callbreak.game import CallBreak
from oyunhane.plugins.chat.history import History
from oyunhane.plugins.chat.ranked import RankedGames
from oyunhane.plugins.chat.restrictions import Restrictions
from oyunhane.plugins.fairplay.pairs import Pairs
from oyunhane.plugins.kits.matches.match import Match
from oyunhane.plugins.lobby import pairing, queue
from oyunhane.plugins.lobby.matches import Matches
from oyunhane.plugins.lobby.models import EntryRow
from oyunhane.plugins.ranking import policy
from oyunhane.plugins.ranking.rater import Rater


def acknowledge_without_writing(patch):
    write, moves = TableRows.write, count(1)

    def forgetful(rows, *changes):
        if not (changes[0].history and next(moves) % 40 == 0):
            write(rows, *changes)

    patch.setattr(TableRows, "write", forgetful)


def show_spectators_the_first_hand(patch):
    encode = Snapshot.json
    patch.setattr(Snapshot, "json", lambda snapshot, position: encode(snapshot, position or 1))


def forget_who_is_seated(patch):
    patch.setattr(TableRows, "_write_seats", lambda rows, change: None)


def skip_a_version_at_the_end(patch):
    freeze = Step.freeze

    def skipping(step):
        table = freeze(step)
        return replace(table, version=table.version + 1) if table.result else table

    patch.setattr(Step, "freeze", skipping)


def never_wake_a_table(patch):
    patch.setattr(Scheduler, "_wake", lambda scheduler, key, timer=None: None)


def never_rate(patch):
    patch.setattr(Rater, "rate", lambda rater, record: None)


def forget_how_the_match_stood(patch):
    patch.setattr(records, "_standing", lambda table, step: None)


def rate_partners_alone(patch):
    patch.setattr(policy, "_side_of", lambda record, position: (position,))


def count_each_game_twice(patch):
    once = Pairs.count
    patch.setattr(Pairs, "count", lambda *arguments: [once(*arguments) for _ in range(2)])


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
    patch.setattr(offers, "negotiate", lambda step, *_: step.end(Result.draw("agreement")))


def take_back_only_the_last_move(patch):
    def shallow(step, asker):
        offers.TAKEBACK.agree(step, step.table.past_turns[-1].position)
        step.told[-1] = replace(step.told[-1], position=asker)

    patch.setitem(offers.OFFERS, "accept_takeback", offers.TAKEBACK._replace(agree=shallow))


def take_back_alone(patch):
    negotiate = offers.negotiate

    def hasty(step, position, action):
        negotiate(step, position, action)
        if step.table.takeback_offer == position:
            negotiate(step, 4 - position, "accept_takeback")

    patch.setattr(offers, "negotiate", hasty)


def forfeit_a_friend(patch):
    policy_of = attendance.policy_of
    patch.setattr(attendance, "policy_of", lambda table: replace(policy_of(table), stand_ins=False))


def announce_before_the_group_is_written(patch):
    commit = CommitGroups.commit

    def hasty(groups, key, change, announce, *, wait):
        reply = announce() if wait else None
        return commit(groups, key, change, (lambda: reply) if wait else announce, wait=wait)

    patch.setattr(CommitGroups, "commit", hasty)


def let_a_second_move_replace_the_waiting_one(patch):
    commit = CommitGroups.commit

    def pushy(groups, key, change, announce, *, wait):
        groups._waiting.pop(key, None)
        return commit(groups, key, change, announce, wait=wait)

    patch.setattr(CommitGroups, "commit", pushy)


def fail_the_whole_group(patch):
    def all_or_nothing(groups, group):
        try:
            groups._rows.write(*[change.commit for change in group.values()])
            groups._written.update(group)
        except Exception as error:
            for change in group.values():
                change.error = error

    patch.setattr(CommitGroups, "_write", all_or_nothing)


def wait_inside_a_transaction(patch):
    commit = CommitGroups.commit

    def holding(groups, *change, wait):
        with groups._rows._database.atomic():
            groups._loop.wait_for_pass()
        return commit(groups, *change, wait=wait)

    patch.setattr(CommitGroups, "commit", holding)


def answer_without_storing_the_message(patch):
    add, messages = History.add, count(1)
    patch.setattr(History, "add", lambda h, row: add(h, row) if next(messages) % 10 else row)


def forget_nonces(patch):
    add = History.add

    def forgetful(history, row):
        row.nonce = None
        return add(history, row)

    patch.setattr(History, "add", forgetful)


def never_erase(patch):
    patch.setattr(History, "erase", lambda history, row: None)


def let_spectators_whisper(patch):
    patch.setattr(RankedGames, "in_guild", lambda games, guild_id: [])


def show_whispers_in_the_history(patch):
    patch.setattr(RankedGames, "of_player", lambda games, guild_id, user_id: None)


def send_to_blockers(patch):
    patch.setattr(Restrictions, "blockers_of", lambda restrictions, user_id: set())


def match_enemies(patch):
    groups = pairing.groups
    patch.setattr(pairing, "groups", lambda *line: groups(*line[:3], lambda user_id: ()))


def leave_the_matched_in_line(patch):
    attach = Matches.attach

    def forgetful(matches, *match):
        EntryRow.update(match_id=None).execute(matches._database)
        return attach(matches, *match)

    patch.setattr(Matches, "attach", forgetful)


def keep_one_line_for_all_games(patch):
    def by_size(_, request, plan):
        return str((len(plan.positions), request.ranked))

    patch.setattr(queue.Queue, "_pool", by_size)


def never_settle_a_match(patch):
    patch.setattr(Matches, "_close", lambda *_, **__: lambda: None)


def never_go_to_the_lounge(patch):
    patch.setattr(Room, "to_lounge", lambda room, *_: room)
