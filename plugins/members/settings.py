"""`[plugins.members]`."""

from msgspec import Struct


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
