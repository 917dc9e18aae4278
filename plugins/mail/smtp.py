"""Sending one message to the SMTP server."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.message import EmailMessage

import gevent

from oyunhane.kernel import StartError
from oyunhane.plugins.mail.settings import Settings

SEND_SECONDS = 30


class NotSent(Exception):
    """`cause` is safe to log. `final` means that another try would not help."""

    def __init__(self, cause: str, *, final: bool = False) -> None:
        super().__init__(cause)
        self.final = final


class SmtpClient:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._security = settings.chosen_security
        self._sender = settings.sender_address
        # Made once, before serving: reading the trusted certificates blocks the loop.
        self._tls = None if self._security == "none" else _verifying_context(settings.ca_file)

    def send(self, message: EmailMessage, to: str) -> None:
        """Raises `NotSent` with the server's reply code only, as its text can quote the address."""
        try:
            # A socket's timeout is for each read, so it would not stop a server that sends slowly.
            with gevent.Timeout(SEND_SECONDS, TimeoutError(f"not done in {SEND_SECONDS} s")):
                self._transmit(message, to)
        except smtplib.SMTPRecipientsRefused as error:
            [(code, _)] = error.recipients.values()
            raise NotSent(f"{type(error).__name__}: {code}", final=code >= 500) from None
        except smtplib.SMTPResponseException as error:
            raise NotSent(f"{type(error).__name__}: {error.smtp_code}") from None
        except OSError as error:
            raise NotSent(f"{type(error).__name__}: {error}") from None

    def _transmit(self, message: EmailMessage, to: str) -> None:
        settings = self._settings
        server = (settings.host, settings.chosen_port, self._sender.domain)
        with closing(
            smtplib.SMTP_SSL(*server, context=self._tls)
            if self._security == "tls"
            else smtplib.SMTP(*server)
        ) as smtp:
            if self._security == "starttls":
                smtp.starttls(context=self._tls)
            if settings.username:
                smtp.login(settings.username, settings.password)
            smtp.sendmail(self._sender.addr_spec, [to], message.as_bytes())
            with suppress(OSError):  # The server has the message, so it must not be sent again.
                smtp.quit()


def _verifying_context(ca_file: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise StartError(f"plugins.mail.ca_file: cannot read {ca_file}: {error.strerror}") from None
