"""Decides whether a finished game is rated for each player, and gives their new ratings."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from oyunhane.kernel import GameRecord
from oyunhane.plugins.ranking.settings import Settings
from oyunhane.plugins.ranking.skill import Skill, after_game, no_worse_than

Outcome = Literal["win", "loss", "draw"]
Unrated = Literal["canceled", "bot", "too_early", "repeated_pairing"]

# The reasons of the draws that two players can bring about at will.
EASY_DRAWS = ("agreement", "threefold", "repetition")


class Entry(NamedTuple):
    """A row of the ledger. `number` counts the player's entries of this kind.

    Partners have the same `side`, which is their lowest position. One who played alone has none.
    """

    game_id: str
    user_id: str
    kind: str
    number: int
    guild_id: str | None
    ended_at: int
    outcome: Outcome | None
    unrated: Unrated | None
    mu_before: float
    sigma_before: float
    mu_after: float
    sigma_after: float
    side: int | None = None

    @property
    def before(self) -> Skill:
        return Skill(self.mu_before, self.sigma_before)

    @property
    def after(self) -> Skill:
        return Skill(self.mu_after, self.sigma_after)


def make_entries(
    record: GameRecord, latest: Mapping[str, Entry], repeated: Collection[str], settings: Settings
) -> list[Entry]:
    """One entry for each player of a finished game.

    `latest` has each player's previous entry, and `repeated` the players over the pairing limit.
    """
    before = [latest[p.id].after if p.id in latest else Skill() for p in record.players]
    # A game with one side has no opponent to rate it against.
    canceled = record.result.kind == "canceled" or not any(opponents(record).values())
    index_of = {player.position: index for index, player in enumerate(record.players)}
    sides, places = [tuple(index_of[p] for p in side) for side in record.sides], _places(record)
    after = before if canceled else after_game(before, places, sides)
    entries = []
    for player, place, old, new in zip(record.players, places, before, after, strict=True):
        outcome = None if canceled else _outcome(record, place)
        side = _side_of(record, player.position)
        if outcome == "win":
            new = no_worse_than(old, new)
        unrated: Unrated | None = None
        if canceled:
            unrated = "canceled"
        elif any(other.bot for other in record.players):
            unrated = "bot"
        elif _too_early(record, settings) and not (player.out or record.ended_by in side):
            unrated = "too_early"
        elif player.id in repeated:
            unrated = "repeated_pairing"
        entries.append(
            Entry(
                record.id,
                player.id,
                record.kind,
                latest[player.id].number + 1 if player.id in latest else 1,
                record.labels.get("guild_id"),
                record.ended_at,
                outcome,
                unrated,
                *old,
                *(old if unrated else new),
                min(side) if len(side) > 1 else None,
            )
        )
    return entries


def opponents(record: GameRecord) -> dict[str, list[str]]:
    """The IDs of those whom each player played against, by the player's ID."""
    sides = {player.id: _side_of(record, player.position) for player in record.players}
    return {id_: [other for other in sides if sides[other] != own] for id_, own in sides.items()}


def _side_of(record: GameRecord, position: int) -> tuple[int, ...]:
    return next((side for side in record.sides if position in side), (position,))


def _places(record: GameRecord) -> list[int]:
    """In a match that was given up, the totals so far order those who stayed."""
    so_far = record.standing.places if record.standing and record.standing.hands else {}
    keys = [(player.place or 1, so_far.get(player.position, 0)) for player in record.players]
    return [1 + sum(other < own for other in keys) for own in keys]


def _too_early(record: GameRecord, settings: Settings) -> bool:
    if record.standing and record.standing.hands:
        return False
    if record.result.kind == "forfeit" and len(record.players) > 2:
        return True
    # Those who went out earlier could complete no more turns.
    last = [p for p in record.players if not p.out or p.position == record.ended_by]
    turns = min((player.turns for player in last), default=0)
    if record.result.kind == "draw" and record.result.reason in EASY_DRAWS:
        return turns < settings.min_draw_turns
    return record.ended_by is not None and turns < settings.min_turns


def _outcome(record: GameRecord, place: int) -> Outcome:
    if place != 1:
        return "loss"
    return "draw" if record.result.kind == "draw" else "win"
