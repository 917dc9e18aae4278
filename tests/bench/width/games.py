"""The club's games and tournaments: a few are really played, and then copied many times."""

import json
import re
from collections import Counter, defaultdict
from itertools import permutations

import msgspec

from oyunhane.kernel import GameRecord
from oyunhane.plugins.friends.tallies import Tallies
from oyunhane.plugins.ranking.rebuild import Rebuild
from tests.bench.width.club import DAY_MS, REGULAR, RIVAL
from tests.plugins.tournaments.evening import Evening

GAMES_FOR_EACH_MEMBER = 60
LONGEST = 120
ENTRANTS = 8


def play_models(past):
    """The stored records of a game of each kind, and the ID of a finished tournament."""
    world = past.world
    for kind in world.host.games:
        table = world.room().play(kind, speed="slow")
        for _ in range(LONGEST):
            if table.move(past.rng.choice)["summary"]["result"]:
                break
        else:
            table.leave(table.mover()).ok()
    games = past.select("SELECT data FROM finished_games ORDER BY id")
    assert len(games) == len(world.host.games)
    evening = Evening(world.room(), ENTRANTS, format="swiss", rounds=3, public=True).start()
    while evening.read()["status"] != "finished":
        evening.play_round()
        world.advance(60)
    world.serve_idly(4000)  # The tournament's rooms go, and the games are packed.
    world.advance(60)
    return [json.loads(data) for (data,) in games], evening


def add_games(past, models, facts):
    """Half are ranked. Only the regulars' have moves and tallies, to keep the building short."""
    rng, records, players, copies, ranked = past.rng, [], [], [], []
    regulars, days, pairs = {past.ids[REGULAR], past.ids[RIVAL]}, Counter(), Counter()
    regulars_records = []
    rankable = {kind for kind, game in past.world.host.games.items() if game.rankable}
    weights = [6 if model["kind"] in ("chess", "okey") else 1 for model in models]
    for at in past.times(GAMES_FOR_EACH_MEMBER):
        [model] = rng.choices(models, weights)
        id_, people = past.id_at(at - 600_000), past.people(len(model["players"]))
        seated = [each | {"id": who} for each, who in zip(model["players"], people, strict=True)]
        place = {"guild_id": facts["guild"], "channel_id": rng.choice(facts["channels"])}
        record = model | {"id": id_, "started_at": at - 600_000, "ended_at": at, "players": seated}
        record |= {"labels": model["labels"] | place}
        record["ranked"] = model["kind"] in rankable and rng.random() < 0.5
        records.append((id_, record["ranked"], True, at, json.dumps(record, separators=",:")))
        players += [(who, id_) for who in people]
        days[at // DAY_MS] += 1
        pairs.update([*permutations(people, 2), *((who, "") for who in people)])
        if regulars.intersection(people):
            copies.append((id_, model["id"]))
            regulars_records.append(records[-1][-1])
        if record["ranked"]:
            ranked.append((id_, model["kind"], at, people))
    past.insert("finished_games", "id, ranked, has_history, ended_at, data", records)
    past.insert("finished_game_players", "player_id, game_id", sorted(players))
    past.insert("oyunhane_admin_game_counts", "day, games", days.items())
    _copy_moves(past, copies)
    _add_tallies(past, regulars_records)
    _add_pairs(past, pairs)
    _add_ratings(past, ranked, facts["guild"])
    _add_reviews(past, [game for game in ranked if game[1] == "chess"][::3])
    own = [id_ for who, id_ in players if who == past.ids[REGULAR]]
    return {"games": len(records), "own_games": len(own), "old_game": own[len(own) // 20]}


def _copy_moves(past, copies):
    copy = """INSERT INTO history_packs (game_id, last_number, part, data)
        SELECT ?, last_number, part, data FROM history_packs WHERE game_id = ?"""
    with past.database.atomic():
        assert past.database.cursor().executemany(copy, copies).rowcount >= len(copies)


def _add_tallies(past, records):
    tallies = Tallies(past.world.host)
    with past.database.atomic():
        for data in records:
            tallies.take(msgspec.json.decode(data, type=GameRecord))


def _add_pairs(past, pairs):
    columns = "user_id, other_id, partners, games, ranked, wins, losses, draws"
    rows = ((*pair, False, n, n // 2, n // 2, n - n // 2, 0, 0, 0, 0) for pair, n in pairs.items())
    past.insert("fairplay_pairs", f"{columns}, gave_up, other_gave_up, cut_short", sorted(rows))


def _add_ratings(past, games, guild):
    """The ledger has a random walk for each player, and the plugin works out the rest from it."""
    latest, rows = defaultdict(lambda: (0, 25.0, 8.3)), []
    for id_, kind, at, people in games:
        for place, who in enumerate(people):
            number, *before = latest[who, kind]
            step = past.rng.random() * (-1 / (len(people) - 1) if place else 1)
            after = before[0] + step, max(1.0, before[1] * 0.95)
            latest[who, kind] = number + 1, *after
            outcome = "loss" if place else "win"
            rows.append((id_, who, kind, number + 1, guild, at, outcome, *before, *after))
    columns = "game_id, user_id, kind, number, guild_id, ended_at, outcome"
    past.insert(
        "ranking_ledger", f"{columns}, mu_before, sigma_before, mu_after, sigma_after", rows
    )
    rebuild = Rebuild(past.world.host, past.world.plugins.settings["ranking"], lambda: None)
    list(rebuild.correct_players())
    rebuild.correct_bands()


def _add_reviews(past, games):
    columns = "game_id, ended_at, asked_at, status, node, by_engine, scale, total, done, moves"
    rows = ((id_, at, at, "done", "", False, "centipawns", 0, 0, "") for id_, _, at, _ in games)
    past.insert("reviews", columns, rows)
    rows = ((who, id_, kind, 30, 12, 9.5) for id_, kind, _, people in games for who in people)
    past.insert("review_players", "user_id, game_id, kind, moves, best_moves, loss", rows)


def add_tournaments(past, evening, guild):
    """For 300 members there is one a week, and the regular has organised them all."""
    [row] = past.select(
        "SELECT revision, status, entered, head FROM tournaments WHERE id = ?", evening.id
    )
    parts = past.select(
        "SELECT kind, key, revision, data FROM tournament_parts WHERE tournament_id = ?", evening.id
    )
    regular, heads, copies = past.ids[REGULAR], [], []
    for at in past.times(1 / 3):
        id_ = past.id_at(at)
        new = dict(zip(evening.people, past.people(ENTRANTS), strict=True))
        new |= {evening.id: id_, evening.organiser.id: regular, evening.room.guild: guild}

        def renamed(text, new=new):
            return text and re.sub(r"\d{19}", lambda old: new.get(old[0], old[0]), text)

        heads.append((id_, regular, guild, 0, *row[:-1], renamed(row[-1])))
        copies += [(id_, kind, renamed(key), n, renamed(data)) for kind, key, n, data in parts]
    columns = "id, organiser_id, guild_id, renames, revision, status, entered, head"
    past.insert("tournaments", columns, heads)
    past.insert("tournament_parts", "tournament_id, kind, key, revision, data", copies)
    return {"old_tournament": heads[0][0]}
