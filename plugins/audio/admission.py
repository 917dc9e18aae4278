"""Who may be in a call, and who may hear whom."""

from collections.abc import Collection

from oyunhane.kernel import Host
from oyunhane.plugins.audio.settings import Settings
from oyunhane.plugins.audio.wire import NOT_ALLOWED, NOT_IN_VOICE


class Admission:
    """Mutes and blocks come from the `moderation` and `talk` services, where there are any."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._settings = settings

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
            self._check_room(user_id, channel_id)
        if self.is_relayed(channel_id) and not self._settings.turn_urls:
            raise NOT_ALLOWED(
                "A call here needs a relay, and this site has none.", reason="no_relay"
            )

    def is_relayed(self, channel_id: str) -> bool:
        """Whether members' addresses are kept from each other. Among strangers they always are."""
        return self._settings.relay_only or self._is_public(channel_id)

    def onlookers(self, channel_id: str, slot: str | None) -> Collection[str]:
        """Those who are told who is in a call."""
        voice = self._host.voice
        if not slot:
            return voice.connected(channel_id)
        table = voice.table_at(channel_id, slot)
        return voice.audience(table) if table else ()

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

    def _is_public(self, channel_id: str) -> bool:
        guild = self._host.guilds.of_channel(channel_id)
        return guild is None or guild.site_owned

    def _check_room(self, user_id: str, channel_id: str) -> None:
        table = self._host.voice.table_of(user_id)
        if self._is_public(channel_id):
            raise NOT_ALLOWED("A public room has calls only at its tables.", reason="public_room")
        if table and table.ranked and table.status == "playing":
            raise NOT_ALLOWED("The players of a ranked game talk apart.", reason="ranked")
