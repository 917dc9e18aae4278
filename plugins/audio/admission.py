"""Who may be in a call, and who may hear whom."""

from oyunhane.kernel import Host
from oyunhane.plugins.audio.wire import NOT_ALLOWED, NOT_IN_VOICE

# The `owner_id` of a guild that the site owns, whose rooms are public.
SITE = "0"


class Admission:
    """Mutes and blocks come from the `moderation` and `talk` services, where there are any."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def check(self, user_id: str, channel_id: str, slot: str | None) -> None:
        """Raises unless the account may be in the call of this table, or with None of the room."""
        host = self._host
        guild_id = host.guilds.require_in(user_id, channel_id)
        if user_id not in host.voice.connected(channel_id):
            raise NOT_IN_VOICE()
        if moderation := host.service("moderation"):
            moderation.check_can_talk(user_id)
        if talk := host.service("talk"):
            talk.check_can_talk(guild_id, user_id)
        if slot:
            self._check_table(user_id, channel_id, slot)
        else:
            self._check_room(user_id, guild_id)

    def blocked_by(self, user_id: str) -> frozenset[str]:
        talk = self._host.service("talk")
        return frozenset(talk.blocked_by(user_id) if talk else ())

    def _check_table(self, user_id: str, channel_id: str, slot: str) -> None:
        """In a lobby a reserved position counts, so that a call goes on into a rematch."""
        table = self._host.voice.table_at(channel_id, slot)
        players = [player.id for player in table.humans] if table else []
        reserved = (table.terms.reserved or {}).values() if table and not table.play else ()
        if user_id not in (*players, *reserved):
            raise NOT_ALLOWED("Only a table's players share its call.", reason="not_a_player")

    def _check_room(self, user_id: str, guild_id: str) -> None:
        guild, table = self._host.guilds.find(guild_id), self._host.voice.table_of(user_id)
        if guild is None or guild.owner_id == SITE:
            raise NOT_ALLOWED("A public room has calls only at its tables.", reason="public_room")
        if table and table.ranked and table.status == "playing":
            raise NOT_ALLOWED("The players of a ranked game talk apart.", reason="ranked")
