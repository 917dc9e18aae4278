"""Signalling for a relayed call, which names no address but a relay's.

Nothing is passed on as it came. Each line is matched against a form that has no room for an
address, or is written anew, and the rest is left out.
"""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from oyunhane.kernel import invalid, matching
from oyunhane.plugins.audio.wire import CallSignal

NOWHERE = "IN IP4 0.0.0.0"
WORD = r"[\w{}+/-]+"
# The foundation is a hash of addresses, and `raddr` is the sender's own address.
RELAY_CANDIDATE = re.compile(
    r"candidate:\S+ ([12] udp \d+ [\da-f.:]+ (\d{1,5}) typ relay)(?: .*)?", re.ASCII | re.IGNORECASE
)
WITHOUT_ORIGIN = r"candidate:\2 \1 raddr 0.0.0.0 rport 0"
LINES = [
    (re.compile(form, re.ASCII), written)
    for form, written in {
        r"o=\S+ (\d+ \d+) IN IP[46] .+": rf"o=- \1 {NOWHERE}",
        r"s=.+": "s=-",
        r"c=IN IP[46] .+": f"c={NOWHERE}",
        rf"m=(\w+) 0((?: {WORD})+)": r"m=\1 0\2",
        rf"m=(\w+) \d+((?: {WORD})+)": r"m=\1 9\2",
        r"a=ssrc:(\d{1,10}) cname:.+": r"a=ssrc:\1 cname:\1",
        r"v=0|t=0 0": r"\g<0>",
        r"a=(sendrecv|sendonly|recvonly|inactive|rtcp-mux|rtcp-rsize|end-of-candidates)": r"\g<0>",
        rf"a=(group|mid|msid|setup|rtpmap|rtcp-fb):{WORD}( {WORD})*": r"\g<0>",
        rf"a=ice-(ufrag|pwd|options):{WORD}( {WORD})*": r"\g<0>",
        r"a=fmtp:\d+ [\w/=; -]+": r"\g<0>",
        r"a=fingerprint:sha-\d+ [\dA-Fa-f]{2}(:[\dA-Fa-f]{2}){19,}": r"\g<0>",
        r"a=extmap:\d+(/\w+)? urn:ietf:params:rtp-hdrext:(sdes:)?[a-z-]+": r"\g<0>",
    }.items()
]


class Candidate(Struct, rename={"media_id": "sdpMid", "media_index": "sdpMLineIndex"}):
    """What a browser needs of an `RTCIceCandidate`."""

    candidate: str
    media_id: Annotated[str, matching(WORD)] | None = None
    media_index: Annotated[int, Meta(ge=0, le=65_535)] | None = None


def without_addresses(signal: CallSignal) -> CallSignal | None:
    """None for a candidate that is not a relay's."""
    if signal.type != "candidate":
        lines = filter(None, map(_line, signal.data.splitlines()))
        return replace(signal, data="".join(f"{line}\r\n" for line in lines))
    try:
        given = msgspec.json.decode(signal.data, type=Candidate)
    except msgspec.DecodeError as error:
        raise invalid("data", f"Expected an RTCIceCandidate as JSON: {error}") from None
    if text := _candidate(given.candidate):
        return replace(signal, data=msgspec.json.encode(replace(given, candidate=text)).decode())
    return None


def _line(line: str) -> str | None:
    if line.startswith("a=") and (candidate := _candidate(line[2:])):
        return f"a={candidate}"
    for form, written in LINES:
        if found := form.fullmatch(line):
            return found.expand(written)
    return None


def _candidate(text: str) -> str | None:
    found = RELAY_CANDIDATE.fullmatch(text)
    return found.expand(WITHOUT_ORIGIN) if found else None
