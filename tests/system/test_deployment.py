"""The product as an operator gets it: from a wheel, and behind the nginx example."""

import os
import shutil
import socket
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import trustme
from packaging.requirements import Requirement

from tests.support.live import free_port, needed, run, until

ROOT = Path(__file__).parents[2]
GAMES = ["okey", "okey101", "chess", "dama", "dama_normal", "tavla", "callbreak"]
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""


def play_example(url, game, **env):
    command = [sys.executable, ROOT / "examples" / "play.py", "--url", url, "--game", game]
    played = subprocess.run(
        command, env=os.environ | env, capture_output=True, text=True, timeout=120
    )
    assert played.returncode == 0, played.stderr
    return played.stdout


def link_requirements(name, extras, folder):
    """Put in `folder` what installing this distribution would bring, and no other library."""
    for wanted in map(Requirement, distribution(name).requires or ()):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            installed = distribution(wanted.name)
            for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                if not (folder / top).exists():
                    (folder / top).symlink_to(installed.locate_file(top))
            link_requirements(wanted.name, wanted.extras, folder)


def test_a_wheel_serves_outside_the_checkout_with_a_scaffolded_game(make_live, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("kernel", "plugins"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    assert run("new-game", "noughts", cwd=tmp_path).returncode == 0
    pip = "-m pip install --quiet --no-deps --no-index --no-build-isolation --target".split()  # noqa: SIM905
    subprocess.run([sys.executable, *pip, site, source, tmp_path / "noughts"], check=True)
    for name in ("kernel", "plugins"):
        built, written = (
            {path.relative_to(top) for path in top.rglob("*.*") if path.suffix != ".pyc"}
            for top in (site / "oyunhane" / name, source / name)
        )
        assert built == written

    # With -S neither the checkout nor the tools for development are within reach.
    link_requirements("oyunhane", (), site)
    plugins = [*GAMES, "noughts", "ranking", "replays", "web"]
    live = make_live(
        {"plugins": {"enabled": plugins}, "tables": {"bot_delay_ms": 0}},
        command=[sys.executable, "-S", site / "bin" / "oyunhane"],
        env={"PYTHONPATH": str(site)},
    )
    assert live.request("GET", "/").status == 200
    assert "r n b q k b n r" in (printed := play_example(live.url, "chess"))
    assert "Result: " in printed

    room = live.room()
    table, person = room.table(), room.owner
    table.open(person, "noughts").ok()
    person.put(f"{table.path}/bots/3").ok()
    while not table.result():
        legal = table.legal(person)
        if legal["actions"]:
            table.act(person, legal["actions"][0], legal["version"]).ok()
    assert table.result()["kind"] in ("win", "draw")


def test_a_game_is_played_through_the_nginx_example(make_live, tmp_path):
    nginx = needed("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    live, port, authority = (
        make_live({"server": {"trusted_proxies": ["127.0.0.1"]}}),
        free_port(),
        trustme.CA(),
    )
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    site = (ROOT / "etc" / "nginx.conf").read_text()
    for example, ours in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8000", f"127.0.0.1:{live.port}"),
        ("/etc/ssl/oyunhane", str(tmp_path)),
    ):
        assert example in site
        site = site.replace(example, ours)
    (tmp_path / "site.conf").write_text(site)
    (tmp_path / "nginx.conf").write_text(NGINX)

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until(listens)
            # The example finds the socket by discovery, so it too goes through the proxy.
            url, trusted = f"https://127.0.0.1:{port}", str(tmp_path / "ca.pem")
            assert "Result: " in play_example(url, "okey", SSL_CERT_FILE=trusted)
        finally:
            proxy.kill()
