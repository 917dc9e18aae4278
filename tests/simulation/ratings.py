"""What the ledger and the fair play counts must say of the games that the referee saw end."""

import msgspec

from tests.simulation.promises import require

ONCE = "each game is rated once"
PLACED = "a ranked match is rated by its totals and sides"
RATED = """
SELECT count(*), count(*) - count(unrated),
    (SELECT coalesce(sum(wins + losses + draws), 0) FROM ranking_ratings)
FROM ranking_ledger
"""
ENTRIES = "SELECT user_id, outcome, unrated FROM ranking_ledger WHERE game_id = '{}'"
COUNTED = "SELECT coalesce(sum(games), 0) FROM fairplay_pairs WHERE other_id = ''"


class Ratings:
    def __init__(self, counts):
        self._counts = counts
        self._ranked_seats = self._shared_seats = 0
        self._awaited = {}  # by game: each player's outcome, and whether it came too early

    def note_end(self, snapshot):
        table, sides = snapshot.table, snapshot.rules.sides
        people = sum(bool(player.replaces or not player.bot) for player in table.players)
        self._shared_seats += people if table.venue == "voice" and people > 1 else 0
        if not table.ranked:
            return
        self._ranked_seats += len(table.players)
        self._counts["ranked games"] += 1
        match = msgspec.json.decode(snapshot.json(None)).get("match")
        if match and (table.result.kind == "forfeit" or table.result.scores):
            self._awaited[table.play.id] = _verdicts(snapshot, match)
            late = "after a hand" if match["sheet"] else "in the first hand"
            ending = f"forfeited {late}" if table.result.loser else "finished"
            self._counts[f"ranked matches {'of partners ' * bool(sides)}{ending}"] += 1

    def check(self, sql, settled):
        """Until all is `settled`, a game may still be waiting for its turn."""
        entries, rated, counted = sql.execute(RATED).fetchone()
        require(rated == counted, ONCE, rated, counted)
        (shared,) = sql.execute(COUNTED).fetchone()
        for promise, found, seen in (
            (ONCE, entries, self._ranked_seats),
            ("each game is counted once for fair play", shared, self._shared_seats),
        ):
            require(found == seen if settled else found <= seen, promise, found, seen)
        for game_id, expected in list(self._awaited.items()):
            if rows := sql.execute(ENTRIES.format(game_id)).fetchall():
                found = {id_: (outcome, unrated == "too_early") for id_, outcome, unrated in rows}
                require(found == expected, PLACED, game_id, found, expected)
                del self._awaited[game_id]


def _verdicts(snapshot, match):
    """Worked out from what a spectator saw, and not from the game's record."""
    table, rules = snapshot.table, snapshot.rules
    loser = table.result.loser
    left = next((side for side in rules.sides if loser in side), [loser])
    totals = {int(p): total for p, total in match["totals"].items() if int(p) not in left}
    best = (min if rules.declared.lowest_total_wins else max)(totals.values())
    return {
        player.id: (
            "win" if totals.get(player.position) == best else "loss",
            not match["sheet"] and player.position not in left,
        )
        for player in table.players
    }
