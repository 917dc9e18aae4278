"""The texts of the two mails, and how one becomes a message."""

from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid

from msgspec import Struct

# Lines as long as SMTP allows, so that a link is not folded.
POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


class Template(Struct, frozen=True):
    """`purpose` also names the page that the link opens. The token lasts for `hours`."""

    purpose: str
    hours: int
    subject: str
    text: str


VERIFY = Template(
    "verify",
    24,
    "Confirm your email address",
    """\
Open this link to confirm the address of the account {username}:

{link}

If your app asks for a token, give it this one:

{token}

It works once, within 24 hours. If the account is not yours, ignore this message.
""",
)
RESET = Template(
    "reset",
    1,
    "Reset your password",
    """\
Open this link to choose a new password for the account {username}:

{link}

If your app asks for a token, give it this one:

{token}

It works once, within an hour. If you did not ask for it, ignore this message,
and your password stays as it is.
""",
)


class Composer(Struct, frozen=True):
    """Fills in a template, with this server's sender and URL."""

    sender: Address
    public_url: str

    def compose(
        self, template: Template, to: str, username: str, token: str, now: int
    ) -> EmailMessage:
        """The mail gives the username, since a display name could hold text meant for phishing."""
        message = EmailMessage(POLICY)
        message["From"] = self.sender
        message["To"] = to
        message["Subject"] = template.subject
        message["Date"] = datetime.fromtimestamp(now / 1000, UTC)
        message["Message-ID"] = make_msgid(domain=self.sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        link = f"{self.public_url}/#/{template.purpose}/{token}"
        message.set_content(template.text.format(username=username, link=link, token=token))
        return message
