"""The queue of mails. They wait in the database until a job on any node sends them."""

import logging
from typing import Any

from oyunhane.kernel import ApiError, Bucket, Host, User
from oyunhane.plugins.kits.words import languages_of
from oyunhane.plugins.mail.models import MailRequest
from oyunhane.plugins.mail.settings import Settings
from oyunhane.plugins.mail.smtp import SEND_SECONDS, NotSent, SmtpClient
from oyunhane.plugins.mail.templates import RESET, VERIFY, Composer, Template
from oyunhane.plugins.mail.tokens import Tokens

log = logging.getLogger("oyunhane.mail")

MAX_QUEUED = 1000
RETRY_SECONDS = (5, 30, 300, 1800)
CLAIM_SECONDS = 2 * SEND_SECONDS
HOURLY = Bucket("mail:hourly", 5, 3600)
DAILY = Bucket("mail:daily", 12, 86_400)
# An account can change its address, and each new one would start with fresh limits.
ACCOUNT_DAILY = Bucket("mail:account", 24, 86_400)


class Outbox:
    def __init__(self, host: Host, settings: Settings, tokens: Tokens) -> None:
        self._host = host
        self._tokens = tokens
        self._smtp = SmtpClient(settings)
        self._composer = Composer(settings.sender_address, host.public_url)

    def enqueue(self, template: Template, address: str) -> None:
        """Looks up no account and never refuses, so the caller cannot tell whether one exists."""
        host = self._host
        if MailRequest.select().count(host.database) >= MAX_QUEUED:
            log.warning("mail dropped, as the queue is full purpose=%s", template.purpose)
            return
        MailRequest.insert(
            id=host.rng.randbytes(8).hex(),
            purpose=template.purpose,
            address=address,
            tries=0,
            due_at=host.clock.now(),
        ).execute(host.database)

    def send_due(self) -> None:
        database, clock = self._host.database, self._host.clock
        waiting = MailRequest.select().order_by(MailRequest.due_at, MailRequest.id)
        while request := waiting.where(MailRequest.due_at <= clock.now()).first(database):
            # Postponing claims the request for one node. If that node dies, it is due again.
            if self._postpone(request, CLAIM_SECONDS):
                self._attempt(request)
            clock.pause()

    def drop_without_account(self) -> None:
        """Remove the requests whose address has no account. Requests store no account ID."""
        for request in list(MailRequest.select().execute(self._host.database)):
            if self._host.accounts.by_email(request.address) is None:
                self._remove(request)
            self._host.clock.pause()

    def _attempt(self, request: Any) -> None:
        template = VERIFY if request.purpose == VERIFY.purpose else RESET
        user = self._host.accounts.by_email(request.address)
        if user is None or (template is VERIFY and user.verified):
            self._remove(request)
            return
        about = f"purpose={template.purpose} user={user.id} try={request.tries + 1}"
        health = self._host.service("health")
        try:
            if not (request.tries or self._within_limits(template, user)):
                log.info("mail dropped, as the address or account is over its limit %s", about)
            elif self._send(template, user):
                log.info("mail sent %s", about)
                if health:
                    health.worked("mail")
        except NotSent as error:
            if health:
                health.failed("mail", str(error))
            if not error.final and request.tries < len(RETRY_SECONDS):
                log.warning("mail will be tried again %s cause=%r", about, str(error))
                self._postpone(request, RETRY_SECONDS[request.tries], failures=1)
                return
            log.error("mail given up %s cause=%r", about, str(error))
        self._remove(request)

    def _send(self, template: Template, user: User) -> bool:
        """False if the account has just lost its address, or been deleted."""
        assert user.email
        token, now = self._tokens.issue(template, user), self._host.clock.now()
        if token is None:
            return False
        language = languages_of(self._host).choose(user.settings.get("preferred_language"))
        message = self._composer.compose(template, language, user, token, now)
        self._smtp.send(message, user.email)
        return True

    def _within_limits(self, template: Template, user: User) -> bool:
        """A verified address has its own limit, so similar addresses cannot use up its resets."""
        assert user.email
        inbox = f"verified:{user.email}" if user.verified else _inbox(user.email)
        subject = f"{template.purpose}:{inbox}"
        account = f"{template.purpose}:{user.id}"
        try:
            self._host.limits.spend((HOURLY, subject), (DAILY, subject), (ACCOUNT_DAILY, account))
        except ApiError:
            return False
        return True

    def _remove(self, request: Any) -> None:
        MailRequest.delete().where(MailRequest.id == request.id).execute(self._host.database)

    def _postpone(self, request: Any, seconds: int, failures: int = 0) -> bool:
        """False if another node changed the request first."""
        due_at = self._host.clock.now() + seconds * 1000
        update = MailRequest.update(due_at=due_at, tries=request.tries + failures)
        update = update.where(MailRequest.id == request.id, MailRequest.due_at == request.due_at)
        request.due_at = due_at
        return bool(update.execute(self._host.database))


def _inbox(address: str) -> str:
    """Many providers ignore dots and a `+tag`, so many addresses can reach one inbox."""
    name, _, domain = address.partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
