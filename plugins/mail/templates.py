"""The texts of the two mails, and how one becomes a message."""

from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid

from msgspec import Struct

from oyunhane.kernel import User
from oyunhane.plugins.kits.words import Language, Word

# The longest line that quoted-printable text, or a header with an encoded word, may have.
POLICY = SMTP.clone(max_line_length=76, cte_type="7bit")


class Template(Struct, frozen=True):
    """`purpose` also names the page that the link opens. The token lasts for `hours`."""

    purpose: str
    hours: int
    subject: Word
    text: Word


VERIFY_EN = """\
Open this link to confirm the address of the account {username}:

{link}

If your app asks for a token, give it this one:

{token}

It works once, within {hours} hours. If the account is not yours, ignore this message.
"""
VERIFY_TR = """\
{username} hesabının adresini doğrulamak için bu bağlantıyı aç:

{link}

Uygulaman bir kod isterse bunu yaz:

{token}

{hours} saat içinde bir kez kullanılabilir. Hesap senin değilse bu iletiyi yok say.
"""
RESET_EN = """\
Open this link to choose a new password for the account {username}:

{link}

If your app asks for a token, give it this one:

{token}

It works once, within an hour. If you did not ask for it, ignore this message,
and your password stays as it is.
"""
RESET_TR = """\
{username} hesabına yeni bir şifre seçmek için bu bağlantıyı aç:

{link}

Uygulaman bir kod isterse bunu yaz:

{token}

Bir saat içinde bir kez kullanılabilir. Bunu sen istemediysen bu iletiyi yok say;
şifren değişmez.
"""
VERIFY = Template(
    "verify",
    24,
    Word("mail", "mail.verify.subject", "Confirm your email address", "E-posta adresini doğrula"),
    Word("mail", "mail.verify.text", VERIFY_EN, VERIFY_TR),
)
RESET = Template(
    "reset",
    1,
    Word("mail", "mail.reset.subject", "Reset your password", "Şifreni sıfırla"),
    Word("mail", "mail.reset.text", RESET_EN, RESET_TR),
)


class Composer(Struct, frozen=True):
    """Fills in a template, with this server's sender and URL."""

    sender: Address
    public_url: str

    def compose(
        self, template: Template, language: Language, user: User, token: str, now: int
    ) -> EmailMessage:
        """The mail gives the username, since a display name could hold text meant for phishing."""
        message = EmailMessage(POLICY)
        message["From"] = self.sender
        message["To"] = user.email
        message["Subject"] = language.say(template.subject)
        message["Date"] = datetime.fromtimestamp(now / 1000, UTC)
        message["Message-ID"] = make_msgid(domain=self.sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        link = f"{self.public_url}/#/{template.purpose}/{token}"
        text = language.say(
            template.text, username=user.username, link=link, token=token, hours=template.hours
        )
        # ASCII goes as it is, so that a link stays on one line.
        message.set_content(text, cte="7bit" if text.isascii() else "quoted-printable")
        return message
