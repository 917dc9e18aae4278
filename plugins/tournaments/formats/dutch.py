"""FIDE's Dutch system. As a program, it reads a TRF report and writes the next round as JSON."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from py4swiss.engines.common import PairingError
from py4swiss.engines.dutch import Engine
from py4swiss.trf import TrfParser


def tables(report: str) -> list[list[int]]:
    """Each has the first colour first, and a bye is alone. Empty if no round can be paired."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.trf")
        path.write_text(report, encoding="utf-8")
        parsed = TrfParser.parse(path, strict=True)
    try:
        pairings = Engine.generate_pairings(parsed)
    except PairingError:
        return []
    return [[entrant for entrant in (each.white, each.black) if entrant] for each in pairings]


if __name__ == "__main__":
    json.dump(tables(sys.stdin.read()), sys.stdout)
