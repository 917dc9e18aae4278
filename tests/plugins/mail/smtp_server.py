"""A real SMTP server on loopback, and what tests read from its mails."""

import re
import ssl
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.live import free_port

LOGIN = {"username": "games", "password": "smtp secret"}
PASSWORD = "old password"


class Received:
    def __init__(self, session, envelope, encrypted):
        self.sender, self.to, self.raw = envelope.mail_from, envelope.rcpt_tos, envelope.content
        self.message = message_from_bytes(self.raw, policy=policy.default)
        self.encrypted, self.signed_in = encrypted, bool(session.authenticated)
        # From the raw bytes, as a script would read them. Turkish has to be decoded first.
        self.text = self.message.get_content()
        source = self.raw.decode() if self.text.isascii() else self.text
        [self.token] = re.findall(r"(?m)^([0-9a-f]{48})\r?$", source)
        [self.link] = re.findall(r"(?m)^(http\S+)\r?$", source)


class SmtpServer:
    """`refusal` is what it answers to each recipient. `logins` has all that it was offered."""

    def __init__(self, security="none", certificate=None, port=None):
        self.mails, self.logins, self.recipients, self.refusal = [], [], [], None
        self.settings = {"host": "127.0.0.1", "port": port or free_port(), "security": security}
        tls = None
        if certificate:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(tls)
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.settings["port"],
            server_hostname="smtp.test",
            ssl_context=tls if security == "tls" else None,
            tls_context=tls if security == "starttls" else None,
            authenticator=self._authenticate,
            auth_require_tls=False,
        )
        self._controller.start()

    def close(self):
        self._controller.stop()

    def take(self):
        """The only mail that has come since the last was taken."""
        [mail], self.mails = self.mails, []
        return mail

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.recipients.append(address)
        if self.refusal:
            return f"{self.refusal} <{address}> refused"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.mails.append(Received(session, envelope, encrypted))
        return "250 OK"

    def _authenticate(self, server, session, envelope, mechanism, given):
        login = {"username": given.login.decode(), "password": given.password.decode()}
        self.logins.append(login)
        return AuthResult(success=login == LOGIN, handled=False)


def forgot(server, email):
    return server.stranger.post("/auth/forgot", {"email": email})


def verify(server, token):
    return server.stranger.post("/auth/verify", {"token": token})


def reset(server, token, password="new password"):
    return server.stranger.post("/auth/reset", {"token": token, "password": password})


def is_verified(person):
    return person.get("/users/@me").ok()["verified"]
