"""A round robin, by the Berger tables. As in FIDE's C.07, a forfeit counts like a game."""

from oyunhane.plugins.tournaments.formats.field import Field, Meeting, Standing, ranked


def rounds(field: Field) -> int:
    return field.count - 1 + field.count % 2


def pair(field: Field) -> list[Meeting]:
    """Someone who has withdrawn is still paired, so that everyone has the same opponents."""
    ring = rounds(field)
    if field.round >= ring:
        return []
    pivot = field.round * (ring + 1) // 2 % ring
    top = (ring + 1, pivot + 1) if field.round % 2 else (pivot + 1, ring + 1)
    rest = [((pivot + k) % ring + 1, (pivot - k) % ring + 1) for k in range(1, (ring + 1) // 2)]
    return field.next_round([[entrant for entrant in top if entrant <= field.count], *rest])


def standings(field: Field) -> list[Standing]:
    """Points, games between the tied, Sonneborn-Berger, and wins."""
    games = {
        entrant: [(m.opponent(entrant), m.points(entrant)) for m in meetings if not m.is_bye]
        for entrant, meetings in field.results().items()
    }
    points = {entrant: sum(won for _, won in own) for entrant, own in games.items()}
    return ranked(
        {
            entrant: (
                points[entrant],
                sum(won for other, won in own if points[other] == points[entrant]),
                sum(won * points[other] for other, won in own),
                sum(won == 1 for _, won in own),
            )
            for entrant, own in games.items()
        }
    )
