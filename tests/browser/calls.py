"""Browsers with a fake microphone, and what their connections have sent and received."""

import math
import time
import wave
from array import array

from playwright.sync_api import expect

from tests.support.live import until

RATE = 48_000
RECORD = """
  window.connections = [];
  window.sentFrames = [];
  window.microphones = [];
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...given) {
      super(...given);
      connections.push(this);
    }
  };
  // Every fake microphone beeps alike, so it must not be filtered as an echo or as noise.
  const getUserMedia = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  if (getUserMedia) navigator.mediaDevices.getUserMedia = async () => {
    if (window.unplugged) throw new DOMException("", "NotFoundError");
    const stream = await getUserMedia({ audio });
    microphones.push(...stream.getTracks());
    return stream;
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


def flags(folder):
    """Chromium's own beep is so short that the page's readings of the level can all miss it."""
    tone = array("h", (int(8000 * math.sin(step / 16)) for step in range(RATE // 2)))
    with wave.open(str(folder / "beep.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(tone.tobytes() + bytes(RATE))
    return [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={folder / 'beep.wav'}",
        "--use-fake-ui-for-media-stream",
        "--allow-loopback-in-peer-connection",
    ]


def join_call(visitor):
    visitor.click("Voice call")
    visitor.click("Join")
    expect(visitor.button("Mute")).to_be_visible()


def await_voices(visitor, count):
    """Wait until just this many connections bring sound. The fake microphone beeps each second.

    A busy machine drops beeps, so each connection may be heard at a moment of its own.
    """
    since = visitor.page.evaluate(ENERGIES)

    def heard():
        nonlocal since
        now = visitor.page.evaluate(ENERGIES)
        gains = [
            [later - earlier for later, earlier in zip(totals, since.get(key, (0, 0)), strict=True)]
            for key, totals in now.items()
        ]
        voices = sum(energy > 1e-4 for energy, _ in gains)
        if voices > count:
            since = now
        time.sleep(0.2)
        return voices == count and all(seconds > 1.2 for _, seconds in gains)

    try:
        until(heard, seconds=120)
    except AssertionError as error:
        states = visitor.page.evaluate("connections.map((each) => each.connectionState)")
        error.add_note(f"{states}: from {since} to {visitor.page.evaluate(ENERGIES)}")
        raise


def open_connections(visitor):
    return visitor.page.evaluate("connections.filter((c) => c.signalingState != 'closed').length")


def signals_sent(visitor):
    return [frame["d"] for frame in visitor.page.evaluate("sentFrames") if frame["op"] == 66]
