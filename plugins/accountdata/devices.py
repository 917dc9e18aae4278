"""Where an account is signed in. A device is one of its tokens."""

from typing import Annotated

from msgspec import Struct

from oyunhane.kernel import Bucket, ErrorCode, Host, Request, User, matching, route, timestamp

UNKNOWN_DEVICE = ErrorCode(404, "UNKNOWN_DEVICE", "This device is not signed in.")
DEVICES = Bucket("user:devices", 120, 60)

DeviceId = Annotated[str, matching("[0-9a-f]{64}", "the ID of a device")]


class Device(Struct):
    """`user_agent` is the header with which it signed in, if that is known."""

    id: str
    created_at: str
    user_agent: str | None


class DeviceList(Struct):
    """Newest first. `current` is the ID of the one that asks."""

    devices: list[Device]
    current: str


def devices(host: Host, user_id: str) -> list[Device]:
    return [
        Device(token.id, timestamp(token.created_at), token.user_agent)
        for token in host.accounts.tokens(user_id)
    ]


class DeviceRoutes:
    def __init__(self, host: Host) -> None:
        self._host = host

    @route("GET", "/v1/users/@me/devices", DEVICES)
    def list_devices(self, user: User, request: Request) -> DeviceList:
        """The caller's live tokens."""
        current = self._host.accounts.token_id(request.header("Authorization") or "")
        return DeviceList(devices(self._host, user.id)[::-1], current)

    @route("DELETE", "/v1/users/@me/devices/{device_id}", DEVICES, errors=[UNKNOWN_DEVICE])
    def remove_device(self, user: User, device_id: DeviceId) -> None:
        """Revoke a token of the caller's, and close its sockets."""
        if not self._host.accounts.revoke(user.id, device_id):
            raise UNKNOWN_DEVICE()
