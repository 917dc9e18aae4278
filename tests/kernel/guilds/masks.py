"""The permission bits as clients know them, apart from the kernel's own constants."""

CREATE_INSTANT_INVITE = 1
KICK_MEMBERS = 2
BAN_MEMBERS = 4
ADMINISTRATOR = 8
MANAGE_CHANNELS = 16
MANAGE_GUILD = 32
VIEW_CHANNEL = 1024
CONNECT = 1048576
MOVE_MEMBERS = 16777216
MANAGE_ROLES = 268435456

FORBIDDEN = (403, "MISSING_PERMISSIONS")


def overwrite(room, target_id, *, member=False, allow=0, deny=0, by=None):
    body = {"type": int(member), "allow": str(allow), "deny": str(deny)}
    return (by or room.owner).put(f"{room.path}/permissions/{target_id}", body)
