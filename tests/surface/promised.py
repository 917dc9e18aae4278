"""What docs/reference.md shows, and so what is promised for good.

A new hook, a new member of the host and a new name in `oyunhane.kernel` are shown unless they are
listed here as internal. A class in `ONLY` shows just the members that are listed for it.
"""

# Seams between the kernel and its built-in plugins, which may change along with those.
INTERNAL = """
    Questions.bot_engines Questions.bot_move Questions.relay Listeners.presence_repaired
    Addresses Relay StoredTables Decision pooled_decision log_to_stderr copy_store
    DOCUMENTED_AS GameAction Route Served SocketRoute TABLE_ACTIONS streamed given OwnUser
    Host.built_in Host.config Host.delete_account Host.guests Host.missed_plugins Host.served
    Host.simulated Host.store_id Node.uptime Presence.newest_node Voice.themes
    Accounts.absorb Accounts.by_emails Accounts.tokens Accounts.remove_password
    Invites.accept Invites.get Invites.made_by Scratch.spend
    Guilds.add_member Guilds.bans Guilds.channel Guilds.count_members Guilds.delete Guilds.edit
    Guilds.edit_member Guilds.guild Guilds.insert Guilds.leave_to_others Guilds.list_members
    Guilds.lock Guilds.member Guilds.of_user Guilds.set_ban Guilds.with_owner
    Attendance.review_pause Summary.of Sandbox.fork Peer.unread expire_through
    CallTimeout find_game limit_calls Transcript.with_entries
"""

ONLY = {
    "Step": """table now rng present free_positions seat seat_bot unseat mark set_venue_data
        schedule unschedule start act end forfeit reopen close""",
    "Table": """venue location id version kind speed ranked status players humans terms player at
        on_turn state play changed_at timing result venue_data deadlines labels held""",
    "Player": "position id bot automatic connected timeouts turns out level",
    "Snapshot": "table view json actions",
    "Update": "snapshot departed closed",
    "GameRecord": """id venue labels kind speed ranked started_at ended_at result ended_by players
        terms settings options sides absent started""",
    "Guild": "id name owner_id channels temporary site_owned",
    "Channel": "id name room_theme lobby_ms pause_ms",
    "ApiError": "status body",
}

# The classes whose constructors are promised.
BUILT = """Attendance Bucket Consumer Content ErrorCode Job Schema Theme Watermark WayIn
    BotLevel Event Export RuleViolation Sandbox Standing Turn TurnClock"""

# Of `oyunhane.kernel.guilds`, these and the constants. The rest is for the plugin `guilds`.
OF_GUILDS = ("Guild", "Channel")


def is_internal(name):
    return name in INTERNAL.split()
