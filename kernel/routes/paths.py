"""The paths that several route modules share, and the refusals that any route under one has."""

from oyunhane.kernel.errors import FEATURE_DISABLED, UNKNOWN_TABLE
from oyunhane.kernel.guilds.guild import MISSING_PERMISSIONS, UNKNOWN_CHANNEL, UNKNOWN_GUILD
from oyunhane.kernel.voice.connections import NOT_VOICE

GUILD = "/v1/guilds/{guild_id}"
GUILD_ERRORS = (UNKNOWN_GUILD, MISSING_PERMISSIONS)
CHANNEL = "/v1/channels/{channel_id}"
CHANNEL_ERRORS = (UNKNOWN_CHANNEL, MISSING_PERMISSIONS)
TABLES = CHANNEL + "/table-games"
TABLE = TABLES + "/{slot}"
ACCESS_ERRORS = (*CHANNEL_ERRORS, FEATURE_DISABLED, NOT_VOICE)
TABLE_ERRORS = (*ACCESS_ERRORS, UNKNOWN_TABLE)
