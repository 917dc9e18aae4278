"""A real OpenID Connect provider, and someone who signs in at it without a browser."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import requests

from tests.support.live import PATIENCE, needed
from tests.support.node_packages import node_package

CLUB = "/auth/oidc/providers/club"


class OidcProvider:
    def __init__(self, issuer):
        self.issuer = issuer

    def settings(self, **changes):
        """The `[plugins.oidc]` that has it as `club`."""
        client = {"client_id": "oyunhane", "client_secret": "the secret: of+tests"}
        return {
            "providers": {"club": {"name": "Kulüp", "issuer": self.issuer, **client, **changes}}
        }

    def steer(self, **steering):
        """`now` stops its clock at a time. provider.mjs lists the rest."""
        with _browser() as browser:
            browser.get(f"{self.issuer}/test", params=steering, timeout=PATIENCE)


@contextmanager
def running_provider():
    node_package("oidc-provider")
    command = [needed("node"), Path(__file__).with_suffix(".mjs")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield OidcProvider(next(line for line in process.stdout if line[:4] == "http").strip())
        finally:
            process.kill()


def answer_at(url, **form):
    """Fill in the provider's form. Returns the query with which it sends the browser back."""
    cookies = {}
    with _browser() as browser:
        while not urlsplit(url).path.endswith("/callback"):
            sent = form if "/interaction/" in url else None
            # By hand, since a provider whose clock stands in the past sets expired cookies.
            headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
            reply = browser.get(
                url, params=sent, headers=headers, allow_redirects=False, timeout=PATIENCE
            )
            assert reply.is_redirect, reply.text
            lines = reply.raw.headers.getlist("Set-Cookie")
            cookies |= dict(line.split(";")[0].split("=", 1) for line in lines)
            url = urljoin(url, reply.headers["Location"])
    return dict(parse_qsl(urlsplit(url).query))


def arrival(server, login):
    """The body that finishes a sign-in as this person."""
    departure = server.stranger.post(f"{CLUB}/begin").ok()
    return {**answer_at(departure["url"], login=login), "secret": departure["secret"]}


def ticket(server, login):
    proven = server.stranger.post(f"{CLUB}/finish", arrival(server, login)).ok()
    return {"ticket": proven["ticket"]}


def _browser():
    session = requests.Session()
    session.trust_env = False
    return session
