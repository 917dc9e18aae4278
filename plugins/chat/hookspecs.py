"""The hook through which other plugins follow blocks and mutes."""

from oyunhane.kernel import hookspec


class ChatHooks:
    @hookspec
    def talk_restricted(self, user_id: str) -> None:
        """This account blocked or unblocked someone, or its mute changed. Called on one node."""
