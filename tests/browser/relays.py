"""The real coturn, behind a NAT, in network namespaces that lead nowhere else.

browsers and site ---- router, which translates ---- coturn
198.51.100.2           203.0.113.7                   10.0.0.4
"""

import ctypes
import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.live import needed, until

EXAMPLE_CONFIG = Path(__file__).parents[2] / "etc" / "turnserver.conf"
SECRET = "5b0c1f7e9a3d4c6b8e2f"
BROWSERS, PUBLIC, PRIVATE = "198.51.100.2", "203.0.113.7", "10.0.0.4"
NEW_NETWORK = 0x40000000
NAT = f"""table ip nat {{
    chain in {{
        type nat hook prerouting priority -100; iif outer ip daddr {PUBLIC} dnat {PRIVATE};
    }}
    chain out {{ type nat hook postrouting priority 100; oif outer snat {PUBLIC}; }}
}}"""
NO_UDP = """table ip strict {
    chain through { type filter hook forward priority 0; ip protocol udp drop; }
}"""


@contextmanager
def own_network():
    """What this thread starts in the block has no other network. Gives False if that is refused."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as own:
        if libc.unshare(NEW_NETWORK) != 0:
            yield False
            return
        try:
            ip("link set lo up")
            yield True
        finally:
            libc.setns(own.fileno(), NEW_NETWORK)


def ip(*commands, at=()):
    subprocess.run([*at, needed("ip"), "-b", "-"], input="\n".join(commands).encode(), check=True)


@contextmanager
def machine():
    """Gives the ID of a process in a new network, and the prefix that runs a command there."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; exec cat"], **pipes) as holder:
        assert holder.stdout.readline()
        yield holder.pid, ["nsenter", "--net", f"--target={holder.pid}"]


class Network:
    """Make it inside `own_network`, and before a browser starts."""

    def __init__(self, stack):
        (router, self.router), (self.relay_pid, self.relay) = (
            stack.enter_context(machine()) for _ in range(2)
        )
        ip(f"link add wire type veth peer outer netns {router}")
        ip(f"link add inner type veth peer wire netns {self.relay_pid}", at=self.router)
        for at, link, address, *gateway in (
            (self.router, "outer", "198.51.100.1"),
            (self.router, "inner", "10.0.0.1"),
            (self.relay, "wire", PRIVATE, "10.0.0.1"),
            ((), "wire", BROWSERS, "198.51.100.1"),
        ):
            up = ["link set lo up", f"link set {link} addrgenmode none", f"link set {link} up"]
            routes = [f"route add default via {each}" for each in gateway]
            ip(*up, f"address add {address}/24 dev {link}", *routes, at=at)
        subprocess.run(
            [*self.router, "sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward"], check=True
        )
        self._filter(NAT)

    def _filter(self, rules):
        subprocess.run([*self.router, needed("nft"), "-f", "-"], input=rules.encode(), check=True)

    @contextmanager
    def without_udp(self):
        self._filter(NO_UDP)
        try:
            yield
        finally:
            self._filter("delete table ip strict")

    @contextmanager
    def coturn(self, folder, *, uncomment=("external-ip", "static-auth-secret"), more=()):
        """With the example, of whose commented lines an operator has filled in these."""
        example = EXAMPLE_CONFIG.read_text().replace("CHANGE-ME", SECRET)
        example = re.sub(f"(?m)^# (?=({'|'.join(uncomment)})=)", "", example)
        own = ["log-file=stdout", "relay-threads=1", *more]
        own += [f"pidfile={folder / 'turnserver.pid'}", f"userdb={folder / 'turn.db'}"]
        config = folder / "turnserver.conf"
        config.write_text("\n".join([example, *own, ""]))
        with (folder / "turnserver.log").open("w") as log:
            command = [*self.relay, needed("turnserver"), "-c", config]
            process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            sockets = [Path(f"/proc/{self.relay_pid}/net/{kind}") for kind in ("udp", "tcp")]
            until(lambda: all(f":{3478:04X} 00000000:" in each.read_text() for each in sockets))
            yield
        finally:
            process.kill()
            process.wait()


@contextmanager
def hosts():
    """Gives the `Network`, or None for a user who may make no namespace."""
    with own_network() as is_own, ExitStack() as stack:
        yield Network(stack) if is_own else None


def required(network):
    if network is None:
        refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        refuse("this test makes network namespaces, which needs root")
    return network
