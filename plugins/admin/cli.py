"""`oyunhane admin`."""

from contextlib import AbstractContextManager

import click
import msgspec

from oyunhane.kernel import ApiError, Host, StartError, User, folded
from oyunhane.plugins.admin.audit import COMMAND, Audit
from oyunhane.plugins.admin.reports import ReportQuery, Reports
from oyunhane.plugins.admin.staff import Role, Staff


def admin_command(opening: AbstractContextManager[Host]) -> click.Group:
    @click.group()
    def admin() -> None:
        """Appoint and dismiss staff, and read reports. The server may be running."""

    @admin.command()
    @click.argument("account")
    @click.option("--moderator", is_flag=True, help="Make them a moderator, and not an admin.")
    def grant(account: str, moderator: bool) -> None:
        """Make ACCOUNT, an ID or a verified email, an admin."""
        who = appoint(account, "moderator" if moderator else "admin")
        click.echo(f"{who} is now {'a moderator' if moderator else 'an admin'}")

    @admin.command()
    @click.argument("account")
    def revoke(account: str) -> None:
        """Take ACCOUNT, an ID or a verified email, off the staff."""
        click.echo(f"{appoint(account, None)} is no longer on the staff")

    @admin.command()
    @click.option("--before", metavar="ID", help="List those that are older than this report.")
    def reports(before: str | None) -> None:
        """List the newest open reports as JSON, with those about admins."""
        with opening as host:
            page = _reports(host).list_reports(None, ReportQuery(before=before))
        click.echo(msgspec.json.format(msgspec.json.encode(page)))

    @admin.command()
    @click.argument("report_id")
    def resolve(report_id: str) -> None:
        """Close the open report that has this ID."""
        with opening as host:
            try:
                _reports(host).resolve(COMMAND, report_id, "")
            except ApiError:
                raise StartError(f"no open report has the ID {report_id!r}") from None
        click.echo(f"report {report_id} is resolved")

    def appoint(account: str, role: Role | None) -> str:
        with opening as host:
            user = _find(host, account)
            Staff(host, Audit(host)).appoint(COMMAND, user.id, role)
        email = f", {user.email}" if user.email else ""
        return f"{user.username}#{user.discriminator} (ID {user.id}{email})"

    return admin


def _reports(host: Host) -> Reports:
    audit = Audit(host)
    return Reports(host, Staff(host, audit), audit)


def _find(host: Host, account: str) -> User:
    """Anyone can register with any email, so only a verified one says who its account is."""
    wanted = folded(account.strip())
    user = host.accounts.by_email(wanted) if "@" in account else host.accounts.get(wanted)
    if user is None:
        raise StartError(f"no account has the ID or email {account!r}")
    if "@" in account and not user.verified:
        raise StartError(
            f"{account!r} is not verified, so anyone may have registered it; "
            "give the ID that its owner sees on their account page"
        )
    return user
