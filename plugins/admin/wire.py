"""What several of the plugin's routes take and give."""

from typing import Annotated

from msgspec import Meta, Struct

from oyunhane.kernel import Host, PartialUser, Snowflake, invalid, is_blank, matching

Reason = Annotated[str, matching(r"[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*"), Meta(max_length=500)]


class PageQuery(Struct, kw_only=True):
    """Lists go in falling order of ID. For the next page, give the last ID as `before`."""

    before: Snowflake | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 50


class SearchQuery(PageQuery):
    query: Annotated[str, matching(r"[^\x00-\x1f]{0,254}")] = ""


def check_reason(reason: str) -> None:
    if is_blank(reason):
        raise invalid("reason", "Expected at least one visible character")


def partial_users(host: Host, *user_ids: str | None) -> dict[str, PartialUser]:
    """Those that still exist, by ID."""
    found = host.accounts.get_many({user_id for user_id in user_ids if user_id})
    return {user_id: user.partial() for user_id, user in found.items()}
