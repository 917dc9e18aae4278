"""What each screen of the page asks of the server as it opens, apart from files."""

import re
from pathlib import Path

import oyunhane.plugins

PLUGINS = Path(oyunhane.plugins.__file__).parent
STAFF = "/admin/staff"
ROOM = ["op 4, joining voice", "/channels/{channel_id}/table-games"]
TALK = ["/channels/{channel_id}/unread-messages", "/channels/{channel_id}/calls"]
TABLE = "/channels/{channel_id}/table-games/{slot}"
OWN_RATINGS = ["/users/@me", "/users/@me/table-game-ratings"]
GUILD = "/guilds/{guild_id}"

# By the address after `#/`. A bare path is a GET under /v1, and the rest are names in the table.
SCREENS = {
    "": [
        *("GET /", "GET /web/site", "POST /web/tokens", "/users/@me", "op 2, Identify"),
        *("/table-games/games", "/room-themes", "/experiments", "/announcement"),
        *("/lobby/overview", "/lobby/queue", "/users/@me/friends", "/users/@me/ways-in"),
        "/users/@me/agreements",
    ],
    "signin": [],
    "invite": ["/invites/{code}"],
    "lobby": ["GET /callbreak/lobbies"],
    "account": [
        "/users/@me",
        *(f"/users/@me/{part}" for part in ("settings", "blocks", "ways-in")),
    ],
    "room": [*ROOM, *TALK, "/channels/{channel_id}/messages"],
    "room/table": [
        *(*ROOM, *TALK, "GET /web/games/{kind}", TABLE, f"{TABLE}/actions", f"{TABLE}/log"),
        "/channels/{channel_id}/messages?slot=T01",
    ],
    "room/members": [
        GUILD,
        *(f"{GUILD}/{part}" for part in ("roles", "members?limit=1000", "bans", "invites")),
    ],
    "ranking": [*OWN_RATINGS, "/table-games/leaderboards/{game}"],
    "ranking/guild": [*OWN_RATINGS, f"{GUILD}/table-games/leaderboard"],
    "replays": ["/users/@me/table-game-replays"],
    "replays/game": [f"/table-games/replays/{{replay_id}}{part}" for part in ("", "/review")],
    "dice": ["/table-games/rolls", "/users/@me/table-game-rolls"],
    "notifications": ["/users/@me/notifications", "/notifications/options"],
    "tournaments": [
        "/users/@me/tournament-rights",
        *(f"/tournaments?status={status}" for status in ("open", "running", "finished")),
    ],
    "tournaments/one": ["/users/@me/tournament-rights", "/tournaments/{tournament_id}"],
    "live": ["/tournaments/{tournament_id}/public"],
    "friends": ["/users/@me/friends", "/users/@me/recent-players"],
    "profile": ["/users/{user_id}/record", "/users/@me/friends"],
    "NOT_ADMITTED": ["/users/@me/join-request"],
    "join-requests": ["/admin/join-requests"],
    "link": ["POST /v1/auth/link/owner"],
    "members": ["/admin/members?limit=1000"],
    "oidc": ["POST /v1/auth/oidc/providers/{provider}/finish", "POST /v1/auth/oidc/login"],
    "forgot": [],
    "reset": [],
    "verify": ["POST /v1/auth/verify"],
    "new-password": [],
    "admin": [
        *(STAFF, "/admin/overview", "/admin/instance/config", "/admin/limit-config"),
        "/admin/reports",
    ],
    "admin/reports": [STAFF, "/admin/reports?limit=1", "/admin/reports"],
    "admin/accounts": [STAFF, "/admin/users"],
    "admin/accounts/one": [
        STAFF,
        *(f"/admin/users/{{user_id}}{part}" for part in ("", "/standing", "/fair-play")),
    ],
    "admin/sanctions": [STAFF, "/admin/sanctions"],
    "admin/rooms": [STAFF, "/admin/guilds"],
    "admin/rooms/one": [STAFF, "/admin/guilds/{guild_id}", "/admin/open-tables"],
    "admin/tables": [STAFF, "/admin/open-tables"],
    "admin/staff": [STAFF, STAFF],
    "admin/audit": [STAFF, "/admin/audit"],
}


def title(address):
    return f"screen #/{address}"


def requests():
    """The names of the rows that add up to each screen."""
    return {
        title(address): [f"GET /v1{each}" if each[0] == "/" else each for each in asked]
        for address, asked in SCREENS.items()
    }


def declared():
    """The keys of the page's own table of screens, and of each plugin's."""
    for file in (PLUGINS / "web/static/main.js", *PLUGINS.glob("*/static/page.js")):
        table = re.search(r"const (?:screens|SCREENS) = \{(.*?)\};\n", file.read_text(), re.S)
        text = table[1] if table else ""
        key = r'^  (?:async )?"?([\w-]*)"?[:(]' if "\n" in text else r'[ ,]"?([\w-]+)"?: '
        yield from map(title, re.findall(key, text, re.M))
