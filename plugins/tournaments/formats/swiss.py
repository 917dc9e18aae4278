"""A Swiss. Gacrux pairs it from a TRF report, and the tie-breaks follow FIDE's C.07."""

from collections.abc import Callable, Mapping, Sequence

from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing, ranked

Engine = Callable[[str, int], Sequence[Sequence[int]]]


def rounds(field: Field) -> int:
    """Enough to find a winner and one more, if there are that many opponents."""
    return min((field.count - 1).bit_length() + 1, field.count - 1 + field.count % 2)


def pair(field: Field, engine: Engine) -> list[Meeting]:
    """`engine` gives the tables of a round from a report, or none if there can be none."""
    if field.round >= field.rounds:
        return []
    lines = [*player_lines(field, {}), f"XXR {field.rounds}"]
    if field.withdrawn:
        lines.append(f"XXZ {' '.join(map(str, sorted(field.withdrawn)))}")
    return field.next_round(engine("\n".join(lines), field.round + 1))


def standings(field: Field) -> list[Standing]:
    """Points, Buchholz without the lowest, Buchholz, and Sonneborn-Berger.

    A round that was not played counts as one against someone with the entrant's own points.
    To their opponents, each round after someone left counts as a draw.
    """
    results = field.results()
    done = min((m.round - 1 for m in field.meetings if not m.finished), default=field.round)
    points = {e: sum(_points(m, e) for m in meetings) for e, meetings in results.items()}
    adjusted = {}
    for entrant, meetings in results.items():
        last = max((m.round for m in meetings if not _is_absent(m, entrant)), default=0)
        forfeited = sum(m.round > last for m in meetings)
        adjusted[entrant] = points[entrant] + max(0, done - last - forfeited) / 2
    scores = {}
    for entrant, meetings in results.items():
        own = points[entrant]
        met = [adjusted[m.opponent(entrant)] if m.was_played else own for m in meetings]
        missed = done - sum(m.round <= done for m in meetings)
        buchholz = sum(met) + missed * own
        stayed_away = missed or any(_is_absent(m, entrant) for m in meetings)
        cut = own if stayed_away else min(met, default=0)
        berger = sum(_points(m, entrant) * other for m, other in zip(meetings, met, strict=True))
        scores[entrant] = own, buchholz - cut, buchholz, berger
    return ranked(scores)


def player_lines(field: Field, names: Mapping[int, str]) -> list[str]:
    """The `001` lines of a TRF report, with no ratings. Each name must be on one line."""
    results, lines = field.results(), {}
    for rank, entrant, points, _ in standings(field):
        by_round = {meeting.round: meeting for meeting in results[entrant]}
        cells = "".join(_cell(by_round.get(n + 1), entrant) for n in range(field.round))
        name = names.get(entrant, "-")
        lines[entrant] = f"001 {entrant:4}      {name:33.33}{'':33}{points:4.1f} {rank:4}{cells}"
    return [lines[entrant] for entrant in field.entrants]


def _points(meeting: Meeting, entrant: int) -> float:
    return 1 if meeting.is_bye else meeting.points(entrant)


def _is_absent(meeting: Meeting, entrant: int) -> bool:
    return any(entrant in game.absent for game in meeting.games)


def _cell(meeting: Meeting | None, entrant: int) -> str:
    if meeting is None or meeting.is_bye:
        return f"  0000 - {'U' if meeting else 'Z'}"
    colour = "wb"[meeting.entrants.index(entrant)]
    result = ("0=1" if meeting.was_played else "--+")[int(2 * meeting.points(entrant))]
    return f"  {meeting.opponent(entrant):4} {colour} {result}"
