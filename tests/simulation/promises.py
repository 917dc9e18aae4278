"""What each commit must keep to at a match, and at a table with partners, draws or casual terms."""

import msgspec


class Broken(AssertionError):
    pass


def require(condition, promise, *details):
    if not condition:
        raise Broken(f"{promise}: {details}")


def check_terms(before, snapshot):
    """`before` is the table's previous commit, if it is of the same game."""
    table, sides = snapshot.table, snapshot.rules.sides
    if match := msgspec.json.decode(snapshot.json(None)).get("match"):
        _check_match(match, snapshot.rules.declared.starting_total(), sides, table.result)
    if table.result:
        _check_result(before, table, sides)
    elif before and before.paused_at and table.paused_at and before.state != table.state:
        # A person can still move, take a move back or leave over HTTP, with no connection.
        keys = {event.key for event in table.events}
        on_turn = any(player.position in before.on_turn for player in before.humans)
        by_person = on_turn or keys & {"out", "taken_back"}
        require(by_person and "timeout" not in keys, "a casual table forgives", table.events)


def check_takeback(before, table, past):
    """`past` is the referee's own list of the moves that stand: who moved, and from which state."""
    promise = "a takeback returns to the asker's last move"
    asker = next((event.position for event in table.events if event.key == "taken_back"), None)
    if asker is None:
        if before.state != table.state:
            past.append((before.on_turn[0], before.state))
        return
    with_bot = any(player.automatic for player in table.players if player.position != asker)
    require(before.takeback_offer == asker or with_bot, "a takeback is agreed by both", asker)
    own = [index for index, (mover, _) in enumerate(past) if mover == asker]
    require(own and table.state == past[own[-1]][1], promise, table.location, table.events)
    require(table.on_turn == (asker,), promise, table.location, table.on_turn)
    del past[own[-1] :]


def _check_match(match, start, sides, result):
    totals = match["totals"]
    added = {p: start + sum(row["points"][p] for row in match["sheet"]) for p in totals}
    shared = all(len({totals[str(position)] for position in side}) == 1 for side in sides)
    require(totals == added and shared, "a match adds up", match)
    if result and result.reason == "match":
        require({str(p): n for p, n in result.scores.items()} == totals, "a match adds up", result)


def _check_result(before, table, sides):
    result = table.result
    for side in sides:
        places = {result.place_of(position) for position in side}
        require(len(places) == 1, "partners win and lose together", side, result)
    if result.reason == "agreement" and not before.result:
        require(before.draw_offer, "a draw is agreed by both", table.location)
    if table.terms.casual and len(table.players) > 2:
        require(result.kind != "forfeit", "a casual table forgives", table.location, result)
