"""Reading the switches, and setting them through the Admin API."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from oyunhane.kernel.accounts.user import User
from oyunhane.kernel.decoding import given
from oyunhane.kernel.errors import invalid
from oyunhane.kernel.voice.moderation import Moderation
from oyunhane.kernel.voice.switches import LimitConfig, Percent, Switches, VoiceRoom
from oyunhane.kernel.wire.declarations import Bucket, route
from oyunhane.kernel.wire.limits import ADMIN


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
    def __init__(self, switches: Switches, moderation: Moderation, themes: Collection[str]) -> None:
        self._switches = switches
        self._moderation = moderation
        self._themes = themes

    @route("GET", "/v1/experiments", Bucket("experiments:read", 30, 10), etag=True)
    def get_experiments(self, user: User) -> Experiments:
        """Whether rooms and games are on for the caller."""
        rooms = self._switches.current.voice_room.rooms_enabled
        return Experiments(
            300, 15, Assignments(Assignment(rooms, self._switches.games_reach(user.id)))
        )

    @route("GET", "/v1/admin/instance/config", ADMIN, credential="admin", role="admin")
    def get_instance_config(self) -> InstanceConfig:
        """The switches for rooms and games."""
        return InstanceConfig(self._switches.current.voice_room)

    @route("PATCH", "/v1/admin/instance/config", ADMIN, credential="admin", role="admin")
    def edit_instance_config(self, body: InstanceEdit) -> InstanceConfig:
        """Set some of them. A table ends at once if games no longer reach one of its players."""
        changes = given(body.voice_room)
        if body.voice_room.default_room_theme not in (UNSET, *self._themes):
            raise invalid(
                "voice_room.default_room_theme", f"Expected one of {', '.join(self._themes)}"
            )
        self._change(changes)
        return self.get_instance_config()

    @route("GET", "/v1/admin/limit-config", ADMIN, credential="admin", role="admin")
    def get_limit_config(self) -> LimitDocument:
        """The switch for ranked tables."""
        return LimitDocument(self._switches.current.limit_config)

    @route("PUT", "/v1/admin/limit-config", ADMIN, credential="admin", role="admin")
    def set_limit_config(self, body: LimitDocument) -> LimitDocument:
        """Replace the rules. The last that names a key decides it, and the config if none does."""
        self._change({"limit_config": body.limit_config})
        return self.get_limit_config()

    def _change(self, values: dict[str, Any]) -> None:
        self._switches.change(values)
        self._moderation.apply_switches()
