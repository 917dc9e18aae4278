"""The two letters, as messages."""

from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid

from msgspec import Struct

# Lines as long as SMTP allows, so that a link is not folded.
POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


class Letter(Struct, frozen=True):
    """`purpose` is also the page that its link opens, and its token lasts for `hours`."""

    purpose: str
    hours: int
    subject: str
    text: str


VERIFY = Letter(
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
RESET = Letter(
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


class Stationery(Struct, frozen=True):
    """What every letter from this server shares."""

    sender: Address
    public_url: str

    def write(self, letter: Letter, to: str, username: str, token: str, now: int) -> EmailMessage:
        """A username is only letters, digits and underscores. A display name could be a lure."""
        message = EmailMessage(POLICY)
        message["From"] = self.sender
        message["To"] = to
        message["Subject"] = letter.subject
        message["Date"] = datetime.fromtimestamp(now / 1000, UTC)
        message["Message-ID"] = make_msgid(domain=self.sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        link = f"{self.public_url}/#/{letter.purpose}/{token}"
        message.set_content(letter.text.format(username=username, link=link, token=token))
        return message
