"""FIDE's Dutch system. As a program, it is given a round, reads a TRF report, and writes JSON."""

import json
import sys
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json


def tables(report: str, round_: int) -> list[list[int]]:
    """Each has the first colour first, and a bye is alone. Empty if no round can be paired.

    Left to count the rounds itself, Gacrux would overlook a last one that had only forfeits.
    """
    options: dict[str, Any] = {"experimental": [], "verbose": 0, "top_color": "w"}
    try:
        brackets = pairing_dutch(_read(report), round_, options).compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return []
    pairs = sorted((pair for each in brackets for pair in each["pairs"]), key=lambda p: p["board"])
    return [[entrant for entrant in (pair["w"], pair["b"]) if entrant] for pair in pairs]


def _read(report: str) -> Any:
    reader = trf2json()
    reader.parse_file(report, verbose=0)
    if reader.get_status():
        raise ValueError(reader.chessjson["status"])
    return reader.get_tournament(1)


if __name__ == "__main__":
    json.dump(tables(sys.stdin.read(), int(sys.argv[1])), sys.stdout)
