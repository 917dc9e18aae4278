"""The nginx example, in a real nginx."""

import os
import re
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection

import pytest
import trustme
from websocket import create_connection

from tests.support.live import free_port, needed, until
from tests.system.test_deployment import ROOT, play_example

# Like Debian's, it logs all that the site does not keep out of its logs.
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""
REQUEST_TIMEOUT_SECONDS = 10
# The tests of a frozen node divide the example's timeouts by this.
SPEEDUP = 5
CLIENT_WAITS_SECONDS = 12


class Proxy:
    """nginx with the example's site, in front of the nodes at `node_ports`."""

    def __init__(self, folder, node_ports, speedup):
        self.port, self.trusted = free_port(), str(folder / "ca.pem")
        self.plain_port, self.folder = free_port(), folder
        authority = trustme.CA()
        certificate = authority.issue_cert("127.0.0.1")
        authority.cert_pem.write_to_path(self.trusted)
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        self.tls = ssl.create_default_context(cafile=self.trusted)

        site = (ROOT / "etc" / "nginx.conf").read_text()
        for example, ours in (
            ("listen 443", f"listen 127.0.0.1:{self.port}"),
            ("listen 80", f"listen 127.0.0.1:{self.plain_port}"),
            ("/var/log/nginx", str(folder)),
            ("server 127.0.0.1:8000;", "".join(f"server 127.0.0.1:{n};" for n in node_ports)),
            ("/etc/ssl/oyunhane", str(folder)),
            ("/var/www/html", str(folder)),
            (r"(?<=_timeout )(\d+)s", lambda found: f"{int(found[1]) * 1000 // speedup}ms"),
        ):
            site, found = re.subn(example, ours, site)
            assert found, example
        (folder / "site.conf").write_text(site)
        (folder / "nginx.conf").write_text(NGINX)
        nginx = needed("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        self.process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def close(self):
        self.process.kill()
        self.process.wait()

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def reply(self, method, path, body=None, headers=None, tls=True):
        wait = {"timeout": CLIENT_WAITS_SECONDS}
        secure = HTTPSConnection("127.0.0.1", self.port, context=self.tls, **wait)
        client = secure if tls else HTTPConnection("127.0.0.1", self.plain_port, **wait)
        with closing(client):
            client.request(method, path, body, headers or {})
            return client.getresponse()

    def status(self, *request):
        return self.reply(*request).status

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


@pytest.fixture
def node(make_live):
    return make_live({"server": {"trusted_proxies": ["127.0.0.1"]}})


@pytest.fixture
def make_proxy(tmp_path):
    with ExitStack() as stack:

        def make(*node_ports, speedup=1):
            proxy = stack.enter_context(closing(Proxy(tmp_path, node_ports, speedup)))
            until(proxy.listens)
            return proxy

        yield make


@pytest.fixture
def frozen_first(node, make_proxy):
    """A proxy whose first node is frozen: the system accepts connections, and nothing answers."""
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        yield make_proxy(frozen.getsockname()[1], node.port, speedup=SPEEDUP)


def test_a_game_is_played_through_the_nginx_example(node, make_proxy):
    proxy = make_proxy(node.port)
    # The example finds the socket by discovery, so it too goes through the proxy.
    url = f"https://127.0.0.1:{proxy.port}"
    assert "Result: " in play_example(url, "okey", SSL_CERT_FILE=proxy.trusted)
    # The probe before a handshake must not announce this body, or the node would wait for it.
    assert proxy.status("GET", "/gateway", b"{}", {"Upgrade": "websocket"}) == 426


def test_plain_http_leads_to_the_sites_own_name_and_browsers_are_told_to_keep_to_https(make_proxy):
    proxy = make_proxy(free_port())
    moved = proxy.reply("GET", "/web/site?a=1", headers={"Host": "other.example"}, tls=False)
    assert (moved.status, moved.headers["Location"]) == (
        308,
        "https://games.example.com/web/site?a=1",
    )
    failed = proxy.reply("GET", "/")
    assert (failed.status, failed.headers["Strict-Transport-Security"]) == (502, "max-age=31536000")


def test_plain_http_serves_certbots_challenge(make_proxy):
    proxy, path = make_proxy(free_port()), ".well-known/acme-challenge/proof"
    (proxy.folder / path).parent.mkdir(parents=True)
    (proxy.folder / path).write_text("proof")
    assert proxy.reply("GET", f"/{path}", tls=False).status == 200


@pytest.mark.parametrize("is_up", [True, False])
def test_no_log_holds_a_secret_of_a_path_a_query_or_a_referrer(request, make_proxy, is_up):
    proxy = make_proxy(request.getfixturevalue("node").port if is_up else free_port())
    referrer = {"Referer": "https://games.example.com/?invite=hush"}
    asked = [
        ("/v1/invites/hush", {}),
        ("/v1//%69nvites/hush", {}),
        ("/invites/hush", {}),
        ("/v1/admin/guilds/1/invites/hush", {}),
        ("/v1/guilds/1/invites/hush", {}),
        ("/v1/admin/users?query=hush@example.com", {}),
        ("/gateway?token=hush", {"Upgrade": "websocket"}),
        ("/healthz", referrer),
    ]
    for tls in (False, True):
        replies = [proxy.reply("GET", path, headers=headers, tls=tls) for path, headers in asked]
    until(lambda: proxy.logs().count("/healthz") >= 2)
    assert "hush" not in proxy.logs()
    assert re.search(f"127.0.0.1 .*GET /v1/invites {replies[0].status} ", proxy.logs())
    assert not is_up or f"request={replies[0].headers['X-Request-Id']}" in proxy.logs()


def test_a_read_moves_on_from_a_frozen_node(frozen_first):
    assert frozen_first.status("GET", "/healthz") == 200


def test_a_post_to_a_frozen_node_fails_and_the_next_ones_avoid_it(frozen_first):
    register = "POST", "/v1/auth/register", b'{"username": "ayse"}'
    assert [frozen_first.status(*register) for _ in range(4)] == [504, 200, 200, 200]


def test_a_socket_avoids_a_frozen_node_and_may_be_quiet_for_longer_than_a_request(frozen_first):
    url, tls = f"wss://127.0.0.1:{frozen_first.port}/gateway?v=1", frozen_first.tls
    client = create_connection(url, CLIENT_WAITS_SECONDS, sslopt={"context": tls})
    with closing(client):
        assert '"op":10' in client.recv()
        time.sleep(REQUEST_TIMEOUT_SECONDS / SPEEDUP + 0.5)  # nginx has no fake clock.
        client.send('{"op": 1, "d": null}')
        assert '"op":11' in client.recv()
