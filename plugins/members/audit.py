"""The audit log of the `admin` plugin, on a site that has it."""

from oyunhane.kernel import Host, User


def audit(
    host: Host,
    actor: User | str | None,
    action: str | None,
    user_id: str | None = None,
    **details: object,
) -> None:
    """With no `action`, a route says that it changed nothing, and needs no entry."""
    if moderation := host.service("moderation"):
        moderation.audit(actor, action, user_id, **details)
