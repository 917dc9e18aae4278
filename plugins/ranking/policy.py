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
    """A row of the ledger. `number` counts the player's entries of this kind."""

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
    # A game with one player has no opponent to rate them against.
    canceled = record.result.kind == "canceled" or len(before) < 2
    after = before if canceled else after_game(before, [p.place or 1 for p in record.players])
    entries = []
    for player, old, new in zip(record.players, before, after, strict=True):
        outcome = None if canceled else _outcome(record, player.place)
        if outcome == "win":
            new = no_worse_than(old, new)
        unrated: Unrated | None = None
        if canceled:
            unrated = "canceled"
        elif any(other.bot for other in record.players):
            unrated = "bot"
        elif _too_early(record, settings) and not (
            player.out or player.position == record.ended_by
        ):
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
            )
        )
    return entries


def _too_early(record: GameRecord, settings: Settings) -> bool:
    if record.result.kind == "forfeit" and len(record.players) > 2:
        return True
    # Those who went out earlier could complete no more turns.
    last = [p for p in record.players if not p.out or p.position == record.ended_by]
    turns = min((player.turns for player in last), default=0)
    if record.result.kind == "draw" and record.result.reason in EASY_DRAWS:
        return turns < settings.min_draw_turns
    return record.ended_by is not None and turns < settings.min_turns


def _outcome(record: GameRecord, place: int | None) -> Outcome:
    if place != 1:
        return "loss"
    return "draw" if record.result.kind == "draw" else "win"
