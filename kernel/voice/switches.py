"""Which features are on. What an admin has set persists, and overrides the config."""

from typing import Annotated, Any, Literal
from zlib import crc32

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Features
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.models import SwitchRow
from oyunhane.kernel.store.protocols import Storage
from oyunhane.kernel.voice.themes import DEFAULT_THEME

Percent = Annotated[int, Meta(ge=0, le=100)]


class VoiceRoom(Struct, frozen=True):
    rooms_enabled: bool
    games_enabled: bool
    games_rollout_percent: Percent = 100
    default_room_theme: str = DEFAULT_THEME


class LimitValues(Struct, frozen=True):
    feature_table_game_ranked: Literal[0, 1] | UnsetType = UNSET


class LimitRule(Struct, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=64)]
    limits: LimitValues


class LimitConfig(Struct, frozen=True):
    rules: Annotated[tuple[LimitRule, ...], Meta(max_length=100)]


class SwitchValues(Struct, frozen=True):
    voice_room: VoiceRoom
    limit_config: LimitConfig
    ranked: bool


class Switches:
    def __init__(self, storage: Storage, features: Features, clock: Clock) -> None:
        self._database = storage.database
        self._features = features
        self.cache = Cache("switches", self._load, storage, clock)

    @property
    def current(self) -> SwitchValues:
        values = self.cache.get("")
        assert values
        return values

    def games_reach(self, *user_ids: str) -> bool:
        """Whether games are on for all of these accounts. The rollout picks by a stable hash."""
        room = self.current.voice_room
        if not (room.rooms_enabled and room.games_enabled):
            return False
        percent = room.games_rollout_percent
        return percent == 100 or all(crc32(id_.encode()) % 100 < percent for id_ in user_ids)

    def games_reach_all(self) -> bool:
        return self.games_reach() and self.current.voice_room.games_rollout_percent == 100

    def change(self, values: dict[str, Any]) -> None:
        with self._database.atomic():
            for name, value in values.items():
                data = msgspec.json.encode(value).decode()
                row = SwitchRow.insert(name=name, data=data)
                row.on_conflict(conflict_target=[SwitchRow.name], update={"data": data}).execute(
                    self._database
                )
        self.cache.forget("")

    def describe(self) -> list[str]:
        """A line for each switch, which says so where an admin's setting outranks the config."""
        now, lines = self.current, []
        room = now.voice_room
        for name, on in (
            ("rooms", room.rooms_enabled),
            ("games", room.games_enabled),
            ("ranked", now.ranked),
        ):
            differs = on != getattr(self._features, name)
            source = ", set through the Admin API, which outranks [features]" if differs else ""
            lines.append(f"switch {name}: {'on' if on else 'off'}{source}")
        return [*lines, f"switch rollout: {room.games_rollout_percent}% of accounts"]

    def _load(self, _: str) -> SwitchValues:
        features = self._features
        rows = SwitchRow.select().tuples().execute(self._database)
        stored = {name: msgspec.json.decode(data) for name, data in rows}
        configured = {"rooms_enabled": features.rooms, "games_enabled": features.games}
        default = LimitRule("default", LimitValues(1 if features.ranked else 0))
        limits = LimitConfig((default,))
        if "limit_config" in stored:
            limits = msgspec.convert(stored["limit_config"], LimitConfig)
        values = [rule.limits.feature_table_game_ranked for rule in (default, *limits.rules)]
        ranked = [value for value in values if value is not UNSET][-1]
        return SwitchValues(msgspec.convert(configured | stored, VoiceRoom), limits, bool(ranked))
