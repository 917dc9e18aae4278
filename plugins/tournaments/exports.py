"""A tournament as files, and as a card for messengers. Names stay text in each."""

from collections.abc import Mapping
from html import escape

from oyunhane.kernel import Content, ErrorCode, Host, timestamp
from oyunhane.plugins.kits.spreadsheets import guarded, write_csv
from oyunhane.plugins.tournaments.formats import swiss
from oyunhane.plugins.tournaments.tournament import Tournament

NO_EXPORT = ErrorCode(404, "UNKNOWN_EXPORT", "The tournament has no such file.")

TIEBREAKS = {
    "knockout": ["round_reached"],
    "round_robin": ["between_the_tied", "sonneborn_berger", "wins"],
    "swiss": ["buchholz_cut_1", "buchholz", "sonneborn_berger"],
    "rotation": ["total", "first_places"],
    "arena": ["games"],
}
CARD = """<!doctype html>
<html><head><meta charset="utf-8"><title>{name}</title>
<meta name="viewport" content="width=device-width">
<meta property="og:type" content="website">
<meta property="og:title" content="{name}">
<meta property="og:description" content="{facts}">
<meta property="og:url" content="{site}/tournaments/{id}">
<meta property="og:image" content="{site}/web/icon-512.png">
<meta http-equiv="refresh" content="0; url=/#/live/{id}">
<link rel="icon" href="/web/icon-192.png">
</head><body><a href="/#/live/{id}">{name}</a></body></html>
"""


def standings_csv(tournament: Tournament, names: Mapping[str, str]) -> Content:
    shown = _entrant_names(tournament, names)
    header = ["rank", "name", "points", *TIEBREAKS[tournament.rules.format]]
    rows = (
        [rank, guarded(shown[entrant]), *(f"{value:.10g}" for value in (points, *tiebreaks))]
        for rank, entrant, points, tiebreaks in tournament.standings()
    )
    return _file(tournament, "csv", "text/csv; charset=utf-8", write_csv([header, *rows]))


def report_trf(tournament: Tournament, names: Mapping[str, str]) -> Content:
    if tournament.rules.format != "swiss":
        raise NO_EXPORT("Only a Swiss has a TRF report.")
    head, field = tournament.head, tournament.as_field()
    dates = {"042": head.rules.start_ms, "052": head.ended_at}
    lines = [
        f"012 {_one_line(head.rules.name)}",
        *(f"{code} {timestamp(at)[:10].replace('-', '/')}" for code, at in dates.items() if at),
        f"062 {field.count}",
        "092 Individual: Swiss-System",
        f"XXR {head.rounds}",
        *swiss.player_lines(field, _entrant_names(tournament, names)),
    ]
    return _file(tournament, "trf", "text/plain; charset=utf-8", "\r\n".join([*lines, ""]))


def games(host: Host, tournament: Tournament, names: Mapping[str, str]) -> Content:
    exports = []
    for pairing in sorted(tournament.pairings.values(), key=lambda each: (each.round, each.board)):
        for record in filter(None, map(host.archive.get, pairing.game_ids)):
            players = {p.position: names.get(p.id, "Bot" if p.bot else "?") for p in record.players}
            if export := host.archive.export(record, players):
                exports.append(export)
        host.clock.pause()
    if not exports:
        raise NO_EXPORT("There is no game yet, or this game has no notation.")
    text = "\n".join(f"{export.text.rstrip()}\n" for export in exports)
    return _file(tournament, exports[0].extension, exports[0].media_type, text)


def card(tournament: Tournament, site: str) -> Content:
    """It names no entrant, and needs no words of any language."""
    head = tournament.head
    day = timestamp(head.rules.start_ms)[:10] if head.rules.start_ms else None
    progress = f"{head.round}/{head.rounds}" if head.round else day
    facts = " · ".join(filter(None, [f"👥 {len(tournament.entries)}", progress]))
    page = CARD.format(id=head.id, name=escape(head.rules.name), facts=facts, site=escape(site))
    headers = {"Content-Security-Policy": "default-src 'none'; img-src 'self'"}
    return Content("text/html; charset=utf-8", page.encode(), headers)


def _entrant_names(tournament: Tournament, names: Mapping[str, str]) -> dict[int, str]:
    return {
        number: _one_line(" & ".join(names.get(user_id, "?") for user_id in entrant.user_ids))
        for number, entrant in tournament.entrants.items()
    }


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _file(tournament: Tournament, extension: str, media_type: str, text: str) -> Content:
    headers = {
        "Content-Disposition": f'attachment; filename="tournament-{tournament.id}.{extension}"',
        "X-Content-Type-Options": "nosniff",
    }
    return Content(media_type, text.encode(), headers)
