"""Which features are on. What an admin has set persists, and outranks the config."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal
from zlib import crc32

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.clock import Clock
from oyunhane.kernel.config import Features
from oyunhane.kernel.decoding import given
from oyunhane.kernel.guilds.channel_routes import check_theme
from oyunhane.kernel.store.cache import Cache
from oyunhane.kernel.store.models import SwitchRow
from oyunhane.kernel.store.seams import Storage
from oyunhane.kernel.voice.themes import DEFAULT_THEME
from oyunhane.kernel.wire.declarations import Bucket, route
from oyunhane.kernel.wire.limits import ADMIN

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


class Positions(Struct, frozen=True):
    voice_room: VoiceRoom
    limit_config: LimitConfig
    ranked: bool


class Switches:
    """`observers` run on the node that made a change, once it is written."""

    def __init__(self, storage: Storage, features: Features, clock: Clock) -> None:
        self.observers: list[Callable[[], object]] = []
        self._database = storage.database
        self._features = features
        self._cache = Cache("switches", self._load, storage, clock)

    @property
    def current(self) -> Positions:
        positions = self._cache.get("")
        assert positions
        return positions

    def games_reach(self, *user_ids: str) -> bool:
        """Whether games are on for all of these accounts. The rollout picks by a stable hash."""
        room = self.current.voice_room
        if not (room.rooms_enabled and room.games_enabled):
            return False
        percent = room.games_rollout_percent
        return percent == 100 or all(crc32(id_.encode()) % 100 < percent for id_ in user_ids)

    def change(self, values: dict[str, Any]) -> None:
        with self._database.atomic():
            for name, value in values.items():
                data = msgspec.json.encode(value).decode()
                row = SwitchRow.insert(name=name, data=data)
                row.on_conflict(conflict_target=[SwitchRow.name], update={"data": data}).execute(
                    self._database
                )
        self._cache.forget("")
        for observer in self.observers:
            observer()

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

    def _load(self, _: str) -> Positions:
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
        return Positions(msgspec.convert(configured | stored, VoiceRoom), limits, bool(ranked))


class Assignment(Struct):
    rooms: bool
    games: bool


class Assignments(Struct):
    voice_room: Assignment


class Experiments(Struct):
    poll_interval_seconds: int
    poll_jitter_percent: int
    assignments: Assignments


class VoiceRoomEdit(Struct):
    rooms_enabled: bool | UnsetType = UNSET
    games_enabled: bool | UnsetType = UNSET
    games_rollout_percent: Percent | UnsetType = UNSET
    default_room_theme: str | UnsetType = UNSET


class InstanceEdit(Struct):
    voice_room: VoiceRoomEdit = msgspec.field(default_factory=VoiceRoomEdit)


class InstanceConfig(Struct):
    voice_room: VoiceRoom


class LimitDocument(Struct):
    limit_config: LimitConfig


class SwitchRoutes:
    def __init__(self, switches: Switches, themes: Collection[str]) -> None:
        self._switches = switches
        self._themes = themes

    @route("GET", "/v1/experiments", Bucket("experiments:read", 30, 10), etag=True)
    def get_experiments(self, user: User) -> Experiments:
        """Whether rooms and games are on for the caller."""
        rooms = self._switches.current.voice_room.rooms_enabled
        return Experiments(
            300, 15, Assignments(Assignment(rooms, self._switches.games_reach(user.id)))
        )

    @route("GET", "/v1/admin/instance/config", ADMIN, credential="admin")
    def get_instance_config(self) -> InstanceConfig:
        """The switches for rooms and games."""
        return InstanceConfig(self._switches.current.voice_room)

    @route("PATCH", "/v1/admin/instance/config", ADMIN, credential="admin")
    def edit_instance_config(self, body: InstanceEdit) -> InstanceConfig:
        """Set some of them. A table ends at once if games no longer reach one of its players."""
        changes = given(body.voice_room)
        check_theme(
            changes.get("default_room_theme"), self._themes, "voice_room.default_room_theme"
        )
        self._switches.change(changes)
        return self.get_instance_config()

    @route("GET", "/v1/admin/limit-config", ADMIN, credential="admin")
    def get_limit_config(self) -> LimitDocument:
        """The switch for ranked tables."""
        return LimitDocument(self._switches.current.limit_config)

    @route("PUT", "/v1/admin/limit-config", ADMIN, credential="admin")
    def set_limit_config(self, body: LimitDocument) -> LimitDocument:
        """Replace the rules. The last that names a key decides it, and the config if none does."""
        self._switches.change({"limit_config": body.limit_config})
        return self.get_limit_config()
