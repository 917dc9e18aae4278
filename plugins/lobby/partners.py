"""Who may name whom as a partner, and how the one who is named learns of it."""

from msgspec.structs import replace

from oyunhane.kernel import ErrorCode, Host, TablePlan, invalid
from oyunhane.plugins.lobby.entries import Entries
from oyunhane.plugins.lobby.pairing import has_pairs
from oyunhane.plugins.lobby.queue import terms_of
from oyunhane.plugins.lobby.wire import PartnerInvitation

NOT_FRIENDS = ErrorCode(403, "NOT_FRIENDS", "Only a friend can be your partner.")


def check_partner(host: Host, user_id: str, partner_id: str, plan: TablePlan) -> None:
    """With no friends on the site any ID will do, so that the answer says nothing of an account."""
    if partner_id == user_id or not has_pairs(plan):
        raise invalid("partner_id", "Expected another account, at a table with partners")
    if (friends := host.service("friends")) and not friends.are_friends(user_id, partner_id):
        raise NOT_FRIENDS()


def invitations(host: Host, entries: Entries, user_id: str) -> list[PartnerInvitation]:
    """Only friends are shown, or a stranger could put their name on anyone's home page."""
    if not (friends := host.service("friends")) or not (naming := entries.naming(user_id)):
        return []
    answered = {(entry.partner_id, entry.pool) for entry in entries.of(user_id)}
    return [
        PartnerInvitation(user.partial(), replace(terms_of(entry.request), partner_id=user.id))
        for entry in naming
        if (entry.user_id, entry.pool) not in answered
        and friends.are_friends(user_id, entry.user_id)
        and (user := host.accounts.get(entry.user_id))
    ]
