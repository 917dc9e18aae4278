"""Browsers with a fake microphone, and what their connections have sent and received."""

import ctypes
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.live import free_port, needed, until

FLAGS = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--allow-loopback-in-peer-connection",
]
EXAMPLE_CONFIG = Path(__file__).parents[2] / "etc" / "turnserver.conf"
SECRET = "CHANGE-ME"
NEW_NETWORK = 0x40000000

RECORD = """
  window.connections = [];
  window.sentFrames = [];
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...given) {
      super(...given);
      connections.push(this);
    }
  };
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    sentFrames.push(JSON.parse(data));
    send.call(this, data);
  };
"""
ENERGIES = """async () => {
  const open = connections.filter((each) => each.connectionState === "connected");
  const reports = await Promise.all(open.map((each) => each.getStats()));
  const stats = reports.flatMap((report) => [...report.values()]);
  const entry = (each) => [each.ssrc, [each.totalAudioEnergy, each.totalSamplesDuration]];
  return Object.fromEntries(stats.filter(({ type }) => type === "inbound-rtp").map(entry));
}"""


def join_call(visitor):
    visitor.click("Voice call")
    visitor.click("Join")
    expect(visitor.button("Mute")).to_be_visible()


def voices_heard(visitor):
    """How many connections brought sound during their next 1.2 s. The fake microphone beeps."""
    before = visitor.page.evaluate(ENERGIES)

    def later():
        now = visitor.page.evaluate(ENERGIES)
        spans = [now[key][1] - before[key][1] for key in now.keys() & before.keys()]
        return all(seconds > 1.2 for seconds in spans) and [now]

    (after,) = until(later)
    return sum(after[key][0] - before[key][0] > 1e-4 for key in after.keys() & before.keys())


def await_voices(visitor, count):
    until(lambda: voices_heard(visitor) == count, seconds=60)


def open_connections(visitor):
    return visitor.page.evaluate("connections.filter((c) => c.signalingState != 'closed').length")


def signals_sent(visitor):
    return [frame["d"] for frame in visitor.page.evaluate("sentFrames") if frame["op"] == 66]


@contextmanager
def only_loopback():
    """For root, what starts inside has no other network, so a call can use no other address."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as own:
        if os.geteuid() == 0 and libc.unshare(NEW_NETWORK) == 0:
            try:
                subprocess.run([needed("ip"), "link", "set", "lo", "up"], check=True)
                yield
            finally:
                libc.setns(own.fileno(), NEW_NETWORK)
        else:
            yield


@contextmanager
def coturn(folder, *more):
    """coturn on loopback, with the example config and these further lines. Gives its URL."""
    port, config, log = free_port(), folder / "turnserver.conf", folder / "turnserver.log"
    own = ["listening-ip=127.0.0.1", "relay-ip=127.0.0.1", "log-file=stdout", "relay-threads=1"]
    own += [f"pidfile={folder / 'turnserver.pid'}", f"userdb={folder / 'turn.db'}", *more]
    example = EXAMPLE_CONFIG.read_text().replace("listening-port=3478", f"listening-port={port}")
    config.write_text("\n".join([example, *own, ""]))
    with log.open("w") as output:
        process = subprocess.Popen(
            [needed("turnserver"), "-c", config], stdout=output, stderr=output
        )
    try:
        until(lambda: f":{port:04X} " in Path("/proc/thread-self/net/udp").read_text())
        yield f"turn:127.0.0.1:{port}?transport=udp"
    finally:
        process.kill()
        process.wait()
